#include "game/app/replays/playback.h"

#include <stdlib.h>

#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"

enum {
    LEAST_KEY_TICKS = TICKS_PER_SECOND / 5,
    MOST_KEYS = 1500,                     /* which bounds the memory of an hour's race */
    COOLING_TICKS = 3 * TICKS_PER_SECOND, /* shown after the finish */
};

typedef struct {
    BodyMotion motion;
    Vehicle vehicle;
    Racer racer;
} CarKey;

struct Playback {
    PlaybackDef def;
    Race *shown, *scout;
    int last_tick;
    /* Until the first leap, `shown` is the very race that was recorded. After it Bullet's hidden
     * state and the props differ, so the cars are put right at every key. */
    bool leapt;
    int key_ticks, key_count;
    CarKey *keys; /* by key, then by car */
    /* For playing from poses. */
    CarKey on_the_grid;
    int32_t *splits_ms;
};

static Race *new_race(const PlaybackDef *def, bool unseen) {
    return race_new(&(RaceDef){def->assets, def->course, def->setup, .unseen = unseen});
}

static CarKey key_of(const Race *race, int number) {
    const Body *body = world_state(race->world, race->cars[number], BODY);
    return (CarKey){{race_car_pose(race, number), body->velocity_mps, body->spin_radps},
                    *(Vehicle *)world_state(race->world, race->cars[number], VEHICLE),
                    *race_racer(race, number)};
}

static CarKey *keys_at(const Playback *playback, int index) {
    return &playback->keys[(size_t)index * playback->def.setup->car_count];
}

static void note_key(Playback *playback) {
    CarKey *keys = keys_at(playback, playback->key_count++);
    for (int number = 0; number < playback->def.setup->car_count; number++)
        keys[number] = key_of(playback->scout, number);
}

static void apply_key(Playback *playback, int index) {
    Race *race = playback->shown;
    for (int number = 0; number < race->setup.car_count; number++) {
        const CarKey *key = &keys_at(playback, index)[number];
        body_place(race->world, race->cars[number], &key->motion);
        racer_set_ghostly(race->world, race->cars[number], key->racer.ghostly);
        *(Vehicle *)world_state(race->world, race->cars[number], VEHICLE) = key->vehicle;
        *race_racer(race, number) = key->racer;
    }
}

static float time_ms_at(int tick) {
    return (float)(tick - COUNTDOWN_TICKS) * 1000 * TICK_S;
}

/* The track may have changed since, so the car passes through walls and is never rescued. */
static void place_by_poses(Playback *playback) {
    Race *race = playback->shown;
    const GhostLap *poses = playback->def.poses;
    Entity car = race->cars[0];
    Pose pose = ghost_lap_at(poses, time_ms_at(race->tick)).pose;
    body_place(race->world, car,
               &(BodyMotion){pose, ghost_lap_velocity_mps(poses, time_ms_at(race->tick))});
    const Body *body = world_state(race->world, car, BODY);
    physics_set_collides_with(race->physics, body->handle, GROUP_PROPS);
    Vehicle *vehicle = world_state(race->world, car, VEHICLE);
    vehicle->damage = playback->on_the_grid.vehicle.damage;
    Racer *racer = race_racer(race, 0);
    *racer = playback->on_the_grid.racer;
    racer_relocate(racer, race, course_nearest(race->course, pose.position), pose.position);
}

static void step(const PlaybackDef *def, Race *race) {
    Input input = race->tick < def->input_count ? def->inputs[race->tick] : (Input){0};
    input.buttons &= def->poses ? ~BUTTON_RESPAWN : ~0;
    race_step(race, race->tick < def->input_count ? &input : NULL);
}

static void step_shown(Playback *playback) {
    int tick = playback->shown->tick;
    if (playback->def.poses)
        place_by_poses(playback);
    else if (playback->leapt && tick % playback->key_ticks == 0)
        apply_key(playback, tick / playback->key_ticks);
    step(&playback->def, playback->shown);
}

Playback *playback_new(const PlaybackDef *def) {
    Playback *playback = memory_zeroed(1, sizeof *playback);
    playback->def = *def;
    playback->shown = new_race(def, false);
    if (def->poses) {
        playback->last_tick = COUNTDOWN_TICKS + def->poses->time_ms * TICKS_PER_SECOND / 1000;
        playback->on_the_grid = key_of(playback->shown, 0);
        playback->splits_ms = ghost_lap_splits(def->poses, def->course, def->setup->laps);
        return playback;
    }
    playback->last_tick = def->input_count + COOLING_TICKS;
    playback->key_ticks = LEAST_KEY_TICKS * (1 + playback->last_tick / LEAST_KEY_TICKS / MOST_KEYS);
    playback->keys = memory_zeroed((size_t)(playback->last_tick / playback->key_ticks + 1) *
                                       def->setup->car_count,
                                   sizeof(CarKey));
    playback->scout = new_race(def, true);
    note_key(playback);
    return playback;
}

void playback_free(Playback **handle) {
    AUTO_FREE Playback *playback = STEAL(*handle);
    if (!playback)
        return;
    race_free(&playback->shown);
    race_free(&playback->scout);
    free(playback->keys);
    free(playback->splits_ms);
}

int playback_tick(const Playback *playback) {
    return playback->shown->tick;
}

int playback_last_tick(const Playback *playback) {
    return playback->last_tick;
}

int playback_ready_tick(const Playback *playback) {
    return playback->scout ? playback->scout->tick : playback->last_tick;
}

bool playback_scout(Playback *playback) {
    for (int i = 0; i < TICKS_PER_SECOND && playback->scout; i++) {
        step(&playback->def, playback->scout);
        if (playback->scout->tick % playback->key_ticks == 0)
            note_key(playback);
        if (playback->scout->tick == playback->last_tick)
            race_free(&playback->scout);
    }
    return playback->scout != NULL;
}

void playback_seek(Playback *playback, int tick) {
    int ready_tick = playback_ready_tick(playback);
    tick = tick < 0 ? 0 : tick > ready_tick ? ready_tick : tick;
    /* A new race has its props standing again. */
    if (tick < playback->shown->tick) {
        race_free(&playback->shown);
        playback->shown = new_race(&playback->def, false);
        playback->leapt = false;
    }
    /* It lands short, since only a step moves the wheels and the other parts. */
    int stride = playback->def.poses ? 1 : playback->key_ticks;
    int landing = (tick - 1) / stride * stride;
    if (landing > playback->shown->tick) {
        playback->shown->tick = landing;
        playback->leapt = true;
    }
    while (playback->shown->tick < tick)
        step_shown(playback);
}

static void show_progress_by_splits(const Playback *playback, Snapshot *snapshot) {
    Racer *racer = &snapshot->cars[0].racer;
    *racer = (Racer){.station = racer->station,
                     .distance_m = racer->distance_m,
                     .offset_m = racer->offset_m,
                     .position = 1};
    while (playback->splits_ms && racer->gates_passed < playback->shown->gate_count - 1 &&
           playback->splits_ms[racer->gates_passed] <= snapshot->time_ms)
        racer->gates_passed++;
}

void playback_advance(Playback *playback, int ticks, Snapshot *snapshot) {
    snapshot_begin(snapshot);
    for (; ticks > 0 && playback->shown->tick < playback->last_tick; ticks--) {
        if (playback->shown->tick >= playback_ready_tick(playback))
            playback_scout(playback);
        step_shown(playback);
        snapshot_note_tick(snapshot, playback->shown);
    }
    snapshot_take(snapshot, playback->shown, false);
    if (playback->def.poses)
        show_progress_by_splits(playback, snapshot);
}
