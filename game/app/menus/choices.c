#include "game/app/menus/choices.h"

#include <stdlib.h>

#include "common/text.h"
#include "game/sim/car/car_limits.h"

#define HUNDRED_KMH_MPS (100 / KMH_PER_MPS)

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
    const Track *first = ((const TrackEntry *)a)->track, *second = ((const TrackEntry *)b)->track;
    /* Street races come after circuits. */
    return compare_assets(&first->asset, &second->asset, first->town.target ? 1.0f : 0.0f,
                          second->town.target ? 1.0f : 0.0f);
}

/* A player's file hides ours of the same name. */
static bool is_hidden(const Assets *assets, const Asset *asset) {
    return assets_find(assets, asset->kind, asset->name) != asset;
}

void choices_fill(Choices *choices, const Assets *assets, Mode mode) {
    choices_free(choices);
    AssetList tracks = assets_of_kind(assets, mode_kinds(mode).track),
              cars = assets_of_kind(assets, mode_kinds(mode).car);
    for (int i = 0; i < tracks.count; i++) {
        const Track *track = (const Track *)tracks.items[i];
        if (!is_hidden(assets, &track->asset))
            *GROWING_PUSH(choices->tracks) = (TrackEntry){
                track, (track->branches.count ? course_survey : course_stake_out)(track)};
    }
    for (int i = 0; i < cars.count; i++) {
        const Car *car = (const Car *)cars.items[i];
        if (!is_hidden(assets, &car->asset))
            *GROWING_PUSH(choices->cars) =
                (CarEntry){car, character_of(car) ? (CarFigures){0} : figures_of(car)};
    }
    AssetList parts = assets_of_kind(assets, &KART_PART_KIND);
    for (int i = 0; i < parts.count; i++) {
        const KartPart *part = (const KartPart *)parts.items[i];
        if (!is_hidden(assets, &part->asset))
            *GROWING_PUSH(choices->parts[part->slot]) = part;
    }
    qsort(choices->tracks.items, choices->tracks.count, sizeof(TrackEntry), compare_tracks);
    qsort(choices->cars.items, choices->cars.count, sizeof(CarEntry), compare_cars);
    choices->records = records_list(assets);
}

void choices_free(Choices *choices) {
    for (size_t i = 0; i < choices->tracks.count; i++)
        course_free(&choices->tracks.items[i].outline);
    free(choices->tracks.items);
    free(choices->cars.items);
    for (int slot = 0; slot < KART_SLOTS; slot++)
        free(choices->parts[slot].items);
    records_free(&choices->records);
    figure_free(&choices->figure);
    *choices = (Choices){0};
}

static const void *named_or_first(const App *app, const AssetKind *kind, const char *name) {
    return assets_find(app->data->assets, kind, name)
               ?: assets_of_kind(app->data->assets, kind).items[0];
}

Mode chosen_mode(const App *app) {
    if (app->settings.last_mode == PLAY_TRIAL)
        return MODE_TRIAL;
    return app->settings.last_karts ? MODE_KART : MODE_RACE;
}

const Track *chosen_track(const App *app) {
    const Settings *settings = &app->settings;
    Mode mode = chosen_mode(app);
    return named_or_first(app, mode_kinds(mode).track,
                          mode == MODE_KART ? settings->last_kart_track : settings->last_track);
}

const Car *chosen_car_for(const App *app, Mode mode) {
    const Settings *settings = &app->settings;
    return named_or_first(app, mode_kinds(mode).car,
                          mode == MODE_KART ? settings->last_character : settings->last_car);
}

const Car *chosen_car(const App *app) {
    return chosen_car_for(app, chosen_mode(app));
}

KartBuild chosen_kart(const App *app) {
    KartBuild build;
    Error gone;
    bool found = kart_build_parse(app->data->assets, app->settings.last_kart, false, &build, &gone);
    return found ? build : (KartBuild){0};
}

int choices_track_index(const Choices *choices, const App *app) {
    int index = (int)choices->tracks.count - 1;
    for (const Track *track = chosen_track(app);
         index > 0 && choices->tracks.items[index].track != track;)
        index--;
    return index;
}

int choices_car_index(const Choices *choices, const App *app) {
    int index = (int)choices->cars.count - 1;
    for (const Car *car = chosen_car(app); index > 0 && choices->cars.items[index].car != car;)
        index--;
    return index;
}

void choices_take_track(const Choices *choices, App *app, int index) {
    int count = (int)choices->tracks.count;
    const Track *track = choices->tracks.items[(index + count) % count].track;
    Settings *settings = &app->settings;
    text_store(chosen_mode(app) == MODE_KART ? settings->last_kart_track : settings->last_track,
               NAME_BYTES, track->asset.name);
    app_preview_track(app, track);
}

void choices_take_car(const Choices *choices, App *app, int index) {
    int count = (int)choices->cars.count;
    const Car *car = choices->cars.items[(index + count) % count].car;
    text_store(character_of(car) ? app->settings.last_character : app->settings.last_car,
               NAME_BYTES, car->asset.name);
}

void choices_step_part(const Choices *choices, App *app, const KartPart *part, int step) {
    const KartPart *const *parts = choices->parts[part->slot].items;
    int count = (int)choices->parts[part->slot].count, index = 0;
    while (index < count - 1 && !text_equal(parts[index]->asset.name, part->asset.name))
        index++;
    KartBuild build = chosen_kart(app);
    build.parts[part->slot] = parts[(index + step + count) % count];
    text_store(app->settings.last_kart, sizeof app->settings.last_kart,
               kart_build_text(&build).text);
}

const Board *chosen_board(const App *app, const Track *track) {
    Mode mode = chosen_mode(app);
    AssetList boards = assets_of_kind(app->data->assets, mode_kinds(mode).board);
    for (int i = 0; i < boards.count; i++) {
        const Board *board = (const Board *)boards.items[i];
        if (board->track.target == track && board->mode == (int32_t)mode)
            return board;
    }
    return NULL;
}

int choices_best_ms(const Choices *choices, const Board *board, const Car *car) {
    const SavedRace *best = board ? records_best_on(&choices->records, board, car) : NULL;
    return best ? best->time_ms : 0;
}
