#include "game/app/menus/garage.h"

#include <stdlib.h>

#include "common/text.h"
#include "game/sim/car_limits.h"

#define HUNDRED_KMH_MPS (100 / 3.6f)
#define GRAVITY_MPS2 9.81f

static CarFigures figures_of(const Car *car) {
    enum { STEPS = 28 };
    const float step_mps = HUNDRED_KMH_MPS / STEPS;
    CarPhysics physics = car_physics(car);
    CarFigures figures = {physics.top_speed_mps};
    bool gets_there = true;
    for (int i = 0; i < STEPS; i++) {
        float speed_mps = ((float)i + 0.5f) * step_mps;
        CarLimits limits = car_limits(car, &physics, NULL, speed_mps);
        gets_there &= limits.accelerate > 0;
        figures.zero_to_100_s =
            gets_there ? figures.zero_to_100_s + step_mps / limits.accelerate : 0;
        figures.braking_m += speed_mps * step_mps / maxf(limits.brake, 0.1f);
        figures.cornering_g = limits.corner / GRAVITY_MPS2;
    }
    return figures;
}

static int compare_assets(const Asset *a, const Asset *b, float a_rank, float b_rank) {
    return (b->shipped - a->shipped) ?: compare_floats(&a_rank, &b_rank) ?: strcmp(a->name, b->name);
}

static int compare_cars(const void *a, const void *b) {
    const Car *first = ((const CarEntry *)a)->car, *second = ((const CarEntry *)b)->car;
    return compare_assets(&first->asset, &second->asset, first->cost, second->cost);
}

static int compare_tracks(const void *a, const void *b) {
    return compare_assets(&((const TrackEntry *)a)->track->asset,
                          &((const TrackEntry *)b)->track->asset, 0, 0);
}

/* A player's file hides ours of the same name. */
static bool is_hidden(const Assets *assets, const Asset *asset) {
    return assets_find(assets, asset->kind, asset->name) != asset;
}

void garage_fill(Garage *garage, const Assets *assets) {
    garage_free(garage);
    AssetList tracks = assets_of_kind(assets, &TRACK_KIND),
              cars = assets_of_kind(assets, &CAR_KIND);
    for (int i = 0; i < tracks.count; i++) {
        const Track *track = (const Track *)tracks.items[i];
        if (!is_hidden(assets, &track->asset))
            *GROWING_PUSH(garage->tracks) = (TrackEntry){track, course_stake_out(track)};
    }
    for (int i = 0; i < cars.count; i++) {
        const Car *car = (const Car *)cars.items[i];
        if (!is_hidden(assets, &car->asset))
            *GROWING_PUSH(garage->cars) = (CarEntry){car, figures_of(car)};
    }
    qsort(garage->tracks.items, garage->tracks.count, sizeof(TrackEntry), compare_tracks);
    qsort(garage->cars.items, garage->cars.count, sizeof(CarEntry), compare_cars);
    garage->records = records_list(assets);
}

void garage_free(Garage *garage) {
    for (size_t i = 0; i < garage->tracks.count; i++)
        course_free(&garage->tracks.items[i].outline);
    free(garage->tracks.items);
    free(garage->cars.items);
    records_free(&garage->records);
    figure_free(&garage->figure);
    *garage = (Garage){0};
}

static const void *named_or_usual(const App *app, const AssetKind *kind, const char *name,
                                  const char *usual) {
    const Assets *assets = app->data->assets;
    return assets_find(assets, kind, name) ?: assets_find(assets, kind, usual) ?: assets_of_kind(assets, kind).items[0];
}

const Track *chosen_track(const App *app) {
    return named_or_usual(app, &TRACK_KIND, app->settings.last_track, RACE_OPTIONS_DEFAULT.track);
}

const Car *chosen_car(const App *app) {
    return named_or_usual(app, &CAR_KIND, app->settings.last_car, RACE_OPTIONS_DEFAULT.car);
}

int garage_track_index(const Garage *garage, const App *app) {
    int index = (int)garage->tracks.count - 1;
    for (const Track *track = chosen_track(app);
         index > 0 && garage->tracks.items[index].track != track;)
        index--;
    return index;
}

int garage_car_index(const Garage *garage, const App *app) {
    int index = (int)garage->cars.count - 1;
    for (const Car *car = chosen_car(app); index > 0 && garage->cars.items[index].car != car;)
        index--;
    return index;
}

void garage_choose_track(const Garage *garage, App *app, int index) {
    int count = (int)garage->tracks.count;
    const Track *track = garage->tracks.items[(index + count) % count].track;
    text_store(app->settings.last_track, sizeof app->settings.last_track, track->asset.name);
    app_preview_track(app, track);
}

void garage_choose_car(const Garage *garage, App *app, int index) {
    int count = (int)garage->cars.count;
    text_store(app->settings.last_car, sizeof app->settings.last_car,
               garage->cars.items[(index + count) % count].car->asset.name);
}

const Board *chosen_board(const App *app, const Track *track) {
    Mode mode = app->settings.last_mode == PLAY_RACE ? MODE_RACE : MODE_TRIAL;
    AssetList boards = assets_of_kind(app->data->assets, &BOARD_KIND);
    for (int i = 0; i < boards.count; i++) {
        const Board *board = (const Board *)boards.items[i];
        if (board->track.target == track && board->mode == (int32_t)mode)
            return board;
    }
    return NULL;
}

int garage_best_ms(const Garage *garage, const Board *board, const Car *car) {
    const SavedRace *best = board ? records_best_on(&garage->records, board, car) : NULL;
    return best ? best->time_ms : 0;
}
