#include "game/app/replays/playback.h"

#include <assert.h>
#include <stdlib.h>

#include "game/engine/ecs/codec.h"
#include "game/sim/components/body.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/race/checkpoint.h"

enum {
    LEAST_KEY_TICKS = TICKS_PER_SECOND / 5,
    MOST_KEYS = 1500,                     /* which bounds the memory of an hour's race */
    COOLING_TICKS = 3 * TICKS_PER_SECOND, /* shown after the finish */
    KEYS_TO_A_SCENE = 10,
    SPARED_TICKS = 2,
};

#define CLINGS_BELOW_Z 0.8f

typedef struct {
    Buffer cars;
    Buffer scene; /* in every few keys: all the props and weapons too, for a seek to land on */
} Key;

struct Playback {
    PlaybackDef def;
    Race *shown, *scout;
    int last_tick;
    /* Until the first leap, `shown` is the very race that was recorded. After it Bullet's hidden
     * state differs, so the cars are put right at every key. */
    bool leapt;
    int key_ticks, key_count;
    Selection selections[2]; /* too many fields for one */
    Key *keys;
    /* For playing from poses. */
    Racer racer_on_the_grid;
    Damage undamaged;
    int32_t *splits_ms;
};

static RaceDef race_def(const PlaybackDef *def) {
    return (RaceDef){def->assets, def->course, def->setup};
}

static Race *new_race(const PlaybackDef *def) {
    RaceDef race = race_def(def);
    return race_new(&race);
}

static void note_key(Playback *playback) {
    const Race *race = playback->scout;
    Key *key = &playback->keys[playback->key_count];
    if (playback->key_count++ % KEYS_TO_A_SCENE == 0)
        checkpoint_save(race, &key->scene);
    for (int number = 0; number < race->setup.car_count; number++)
        for (size_t i = 0; i < COUNT_OF(playback->selections); i++)
            entity_encode_selected(race->sim.world, race->cars[number], &playback->selections[i],
                                   &key->cars);
}

/* If a car's state is refused, the rest drive on from where they are until the next key. */
static void apply_key(Playback *playback, const Buffer *key) {
    Race *race = playback->shown;
    Reader reader = {(const uint8_t *)key->data, key->size};
    Error refusal;
    for (int number = 0; number < race->setup.car_count; number++)
        for (size_t i = 0; i < COUNT_OF(playback->selections); i++)
            if (!entity_decode_selected(race->sim.world, race->sim.assets, &reader,
                                        race->cars[number], &playback->selections[i], &refusal))
                return;
}

static float time_ms_at(int tick) {
    return (float)(tick - COUNTDOWN_TICKS) * 1000 * TICK_S;
}

/* Its wheels at this moment are not known, so no ground may sink it or shake it off. */
static void steady_kart(Kart *kart, Pose pose) {
    Vec3 up = quat_rotate(pose.rotation, VEC3_UP);
    kart->cling_ticks = up.z < CLINGS_BELOW_Z ? SPARED_TICKS : 0;
    kart->up = kart->cling_ticks ? up : VEC3_UP;
    kart->charm_ticks[CHARM_ALL_TERRAIN] = kart->charm_ticks[CHARM_PHASE] = SPARED_TICKS;
}

/* The track may have changed since, so the car passes through walls and is never rescued. */
static void place_by_poses(Playback *playback) {
    Race *race = playback->shown;
    const GhostLap *poses = playback->def.poses;
    Entity car = race->cars[0];
    Pose pose = ghost_lap_at(poses, time_ms_at(race->sim.tick)).pose;
    body_place(race->sim.world, car,
               &(BodyMotion){pose, ghost_lap_velocity_mps(poses, time_ms_at(race->sim.tick))});
    const Body *body = world_state(race->sim.world, car, BODY);
    physics_set_collides_with(race->sim.physics, body->handle, GROUP_PROPS);
    Vehicle *vehicle = world_state(race->sim.world, car, VEHICLE);
    vehicle->damage = playback->undamaged;
    Racer *racer = race_racer(race, 0);
    *racer = playback->racer_on_the_grid;
    RoutePlace place = nearest_place(race->course, pose.position);
    racer_relocate(racer, race, route_station_at(race->course, place, 0), pose.position);
    racer->route = place.route;
    racer->route_station = place.station;
    Kart *kart = world_state(race->sim.world, car, KART);
    if (kart)
        steady_kart(kart, pose);
}

static void step(const PlaybackDef *def, Race *race) {
    Input input = race->sim.tick < def->input_count ? def->inputs[race->sim.tick] : (Input){0};
    input.buttons &= def->poses ? ~(BUTTON_RESPAWN | BUTTON_ITEM | BUTTON_ABILITY) : ~0;
    race_step(race, race->sim.tick < def->input_count ? &input : NULL);
}

static void step_shown(Playback *playback) {
    int tick = playback->shown->sim.tick;
    if (playback->def.poses)
        place_by_poses(playback);
    else if (playback->leapt && tick % playback->key_ticks == 0)
        apply_key(playback, &playback->keys[tick / playback->key_ticks].cars);
    step(&playback->def, playback->shown);
    Kart *kart = world_state(playback->shown->sim.world, playback->shown->cars[0], KART);
    if (kart && playback->def.poses)
        kart->charm_ticks[CHARM_ALL_TERRAIN] = kart->charm_ticks[CHARM_PHASE] = 0;
}

Playback *playback_new(const PlaybackDef *def) {
    Playback *playback = memory_zeroed(1, sizeof *playback);
    playback->def = *def;
    playback->shown = new_race(def);
    if (def->poses) {
        playback->last_tick = COUNTDOWN_TICKS + def->poses->time_ms * TICKS_PER_SECOND / 1000;
        const Race *race = playback->shown;
        playback->racer_on_the_grid = *race_racer(race, 0);
        playback->undamaged =
            ((Vehicle *)world_state(race->sim.world, race->cars[0], VEHICLE))->damage;
        playback->splits_ms = ghost_lap_splits(def->poses, def->course, def->setup->laps);
        return playback;
    }
    playback->last_tick = def->input_count + COOLING_TICKS;
    playback->key_ticks = LEAST_KEY_TICKS * (1 + playback->last_tick / LEAST_KEY_TICKS / MOST_KEYS);
    playback->keys = memory_zeroed(playback->last_tick / playback->key_ticks + 1, sizeof(Key));
    Error err;
    const WorldDef *world = world_def(playback->shown->sim.world);
    bool known =
        selection_make(world, NAMES("kart", "pilot"), &playback->selections[0], &err) &&
        selection_make(world, NAMES("transform", "body", "racer", "controls", "vehicle", "driver"),
                       &playback->selections[1], &err);
    assert(known);
    playback->scout = new_race(def);
    note_key(playback);
    return playback;
}

void playback_free(Playback **handle) {
    AUTO_FREE Playback *playback = STEAL(*handle);
    if (!playback)
        return;
    race_free(&playback->shown);
    race_free(&playback->scout);
    for (int key = 0; key < playback->key_count; key++) {
        buffer_free(&playback->keys[key].cars);
        buffer_free(&playback->keys[key].scene);
    }
    free(playback->keys);
    free(playback->splits_ms);
}

int playback_tick(const Playback *playback) {
    return playback->shown->sim.tick;
}

int playback_last_tick(const Playback *playback) {
    return playback->last_tick;
}

int playback_ready_tick(const Playback *playback) {
    return playback->scout ? playback->scout->sim.tick : playback->last_tick;
}

bool playback_scout(Playback *playback) {
    for (int i = 0; i < TICKS_PER_SECOND && playback->scout; i++) {
        step(&playback->def, playback->scout);
        if (playback->scout->sim.tick % playback->key_ticks == 0)
            note_key(playback);
        if (playback->scout->sim.tick == playback->last_tick)
            race_free(&playback->scout);
    }
    return playback->scout != NULL;
}

/* Where there is no scene to be had, a new race stands in, and the next key places its cars. */
static void land_on(Playback *playback, int tick) {
    RaceDef def = race_def(&playback->def);
    Error refusal;
    race_free(&playback->shown);
    if (playback->def.poses || tick == 0 ||
        !checkpoint_restore(&def, &playback->keys[tick / playback->key_ticks].scene,
                            &playback->shown, &refusal))
        playback->shown = race_new(&def);
    playback->shown->sim.tick = tick;
    playback->leapt = tick > 0;
}

void playback_seek(Playback *playback, int tick) {
    int ready_tick = playback_ready_tick(playback);
    tick = tick < 0 ? 0 : tick > ready_tick ? ready_tick : tick;
    /* It lands short, since only a step moves the wheels and the other parts. */
    int stride = playback->def.poses ? 1 : playback->key_ticks * KEYS_TO_A_SCENE;
    int landing = tick > 0 ? (tick - 1) / stride * stride : 0;
    if (tick < playback->shown->sim.tick || landing > playback->shown->sim.tick)
        land_on(playback, landing);
    while (playback->shown->sim.tick < tick)
        step_shown(playback);
}

static void show_progress_by_splits(const Playback *playback, Snapshot *snapshot) {
    Racer *racer = &snapshot->cars[0].racer;
    *racer = (Racer){.station = racer->station,
                     .route = racer->route,
                     .route_station = racer->route_station,
                     .distance_m = racer->distance_m,
                     .offset_m = racer->offset_m,
                     .position = 1};
    while (playback->splits_ms && racer->gates_passed < playback->shown->gate_count - 1 &&
           playback->splits_ms[racer->gates_passed] <= snapshot->time_ms)
        racer->gates_passed++;
}

void playback_advance(Playback *playback, int ticks, Snapshot *snapshot) {
    snapshot_begin(snapshot);
    for (; ticks > 0 && playback->shown->sim.tick < playback->last_tick; ticks--) {
        if (playback->shown->sim.tick >= playback_ready_tick(playback))
            playback_scout(playback);
        step_shown(playback);
        snapshot_note_tick(snapshot, playback->shown);
    }
    snapshot_take(snapshot, playback->shown, false);
    if (playback->def.poses)
        show_progress_by_splits(playback, snapshot);
}
