#include "game/sim/components/look.h"

#include "common/unused.h"
#include "game/engine/defs/effect.h"
#include "game/engine/random.h"
#include "game/sim/components/children.h"
#include "game/sim/components/livery.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/units.h"

#define COLOR_ITEM ITEM(Color, FIELD_COLOR, .fallback = {1, 1, 1, 1})

static const Field LOOK_TUNING_FIELDS[] = {
    FIELD(LookTuning, model, FIELD_REF, "A car's file or a socket can replace it", .required = true,
          .kind = "models"),
    FIELD(LookTuning, colors, FIELD_LIST,
          "Each entity takes one as its main paint. With none, a part takes its parent's. On a "
          "vehicle they are for the rivals",
          0, 32, .item = COLOR_ITEM),
    FIELD(LookTuning, secondary, FIELD_COLOR, "Its secondary paint", .fallback = {1, 1, 1, 1}),
    FIELD(LookTuning, scale, FIELD_FLOAT, "Of the model", 0.001, 1000, .fallback = {1}),
    {0},
};
const Schema LOOK_TUNING = {"look", sizeof(LookTuning), LOOK_TUNING_FIELDS};

static const Field LOOK_FIELDS[] = {
    FIELD(Look, model, FIELD_REF, .required = true, .cosmetic = true, .kind = "models"),
    FIELD(Look, main, FIELD_COLOR, .cosmetic = true),
    FIELD(Look, secondary, FIELD_COLOR, .cosmetic = true),
    FIELD(Look, offset, FIELD_FLOAT, .cosmetic = true),
    FIELD(Look, scale, FIELD_FLOAT, .cosmetic = true),
    {0},
};
const Schema LOOK_STATE = {"look", sizeof(Look), LOOK_FIELDS};

static bool check_track(const void *value, Error *err) {
    const AnimatorTrack *track = value;
    return !track->joint[0] != !track->morph[0] || error_set(err, "expected a joint or a morph");
}

static const Field TRACK_FIELDS[] = {
    FIELD(AnimatorTrack, joint, FIELD_TEXT, "The joint that it turns; or else"),
    FIELD(AnimatorTrack, morph, FIELD_TEXT, "The morph that it weights"),
    FIELD(AnimatorTrack, spin_degps, FIELD_FLOAT, "Turns a joint round and round", -7200, 7200),
    FIELD(AnimatorTrack, swing, FIELD_FLOAT, "To and fro between two angles in degrees, or weights",
          -360, 360),
    FIELD(AnimatorTrack, period_s, FIELD_FLOAT, "Of the swing", 0.02, 600, .fallback = {1}),
    FIELD(AnimatorTrack, phase, FIELD_FLOAT, "Puts it this share of a period ahead", 0, 1),
    FIELD(AnimatorTrack, blink, FIELD_RANGE, "Reveals a hidden joint for this part of each period",
          0, 1),
    {0},
};
const Schema ANIMATOR_TRACK_SCHEMA = {"animator track", sizeof(AnimatorTrack), TRACK_FIELDS,
                                      .check = check_track};

static const Field ANIMATOR_TUNING_FIELDS[] = {
    FIELD(AnimatorTuning, tracks, FIELD_LIST, "All play at once", 1, 16, .required = true,
          .item = ITEM_STRUCT(AnimatorTrack, ANIMATOR_TRACK_SCHEMA)),
    {0},
};
const Schema ANIMATOR_TUNING = {"animator", sizeof(AnimatorTuning), ANIMATOR_TUNING_FIELDS};

static const Field ANIMATOR_FIELDS[] = {
    FIELD(Animator, ticks, FIELD_INT, .max = 2e9, .cosmetic = true),
    {0},
};
const Schema ANIMATOR_STATE = {"animator", sizeof(Animator), ANIMATOR_FIELDS};

static const Field EMITTER_FIELDS[] = {
    FIELD(EmitterTuning, effect, FIELD_REF, "What it gives off", .required = true,
          .kind = "effects"),
    FIELD(EmitterTuning, signal, FIELD_ENUM,
          "What sets its strength, from the car that it is or rides on. \"engine\" also sets the "
          "pitch of its sounds, which is 1 at 3,000 rpm",
          .names = NAMES("always", "throttle", "engine", "speed", "nitro", "damage")),
    {0},
};
const Schema EMITTER_TUNING = {"emitter", sizeof(EmitterTuning), EMITTER_FIELDS};

Vec3 look_bend(const Look *look, Vec3 point) {
    const Model *model = look->model.target;
    Vec3 bent = point;
    for (int m = 0; model && m < model->morphs.count; m++)
        bent = vec3_step(bent, morph_offset(&model->morphs.items[m], point), look->morphs[m]);
    return bent;
}

bool look_check(const EntityType *type, Error *err) {
    const EmitterTuning *emitter = type->tuning[EMITTER];
    if (emitter && !effect_check_harmless(&emitter->effect, "components.emitter.effect", err))
        return false;
    const AnimatorTuning *animator = type->tuning[ANIMATOR];
    for (int i = 0; animator && i < animator->tracks.count; i++) {
        const AnimatorTrack *track = &animator->tracks.items[i];
        const Model *model = ((const LookTuning *)type->tuning[LOOK])->model.target;
        if (model_find_joint(model, track->joint) < 0 && model_find_morph(model, track->morph) < 0)
            return error_set(err,
                             "components.animator.tracks[%d]: the model \"%s\" has no %s \"%s\"", i,
                             model->asset.name, track->joint[0] ? "joint" : "morph",
                             track->joint[0] ? track->joint : track->morph);
    }
    return true;
}

uint32_t entity_whim(Entity entity) {
    return random_next(&(Random){(uint64_t)entity.index << 32 | (uint32_t)entity.generation});
}

/* Stretches the model so that its wheel sockets land on the car's wheels. */
static void fit_to_wheels(Look *look, const Vehicle *vehicle) {
    const Model *model = look->model.target;
    const Car *car = vehicle_car(vehicle);
    Vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    float radius_m = 0;
    for (int i = 0; i < model->sockets.count; i++) {
        const Socket *socket = &model->sockets.items[i];
        for (int side = 0; socket->radius > 0 && side <= socket->mirror; side++) {
            low = vec3_min(low, socket_position(socket, side));
            high = vec3_max(high, socket_position(socket, side));
            radius_m = socket->radius;
        }
    }
    if (!(high.x - low.x > 0.01f && high.y - low.y > 0.01f))
        return;
    Vec3 car_low = car->wheels.items[0].mount, car_high = car_low;
    for (int i = 1; i < car->wheels.count; i++) {
        car_low = vec3_min(car_low, car->wheels.items[i].mount);
        car_high = vec3_max(car_high, car->wheels.items[i].mount);
    }
    look->scale = (Vec3){(car_high.x - car_low.x) / (high.x - low.x),
                         (car_high.y - car_low.y) / (high.y - low.y),
                         vehicle->physics.wheel_radius_m / radius_m};
    Vec3 hubs = vec3_lerp(car_low, car_high, 0.5f);
    hubs.z = vehicle->physics.ground_z + vehicle->physics.wheel_radius_m;
    look->offset = vec3_sub(hubs, vec3_mul(vec3_lerp(low, high, 0.5f), look->scale));
}

Color livery_paint(const LookTuning *tuning, const Car *car, int number) {
    const Model *model = car->model.target ?: tuning->model.target;
    bool liveried = number > 0 && tuning->colors.count > 0 && !model->uniform;
    return liveried ? tuning->colors.items[(number - 1) % tuning->colors.count] : car->colors.main;
}

static void dress_as_car(Look *look, const LookTuning *tuning, const Vehicle *vehicle, int number) {
    const Car *car = vehicle_car(vehicle);
    if (car->model.target)
        look->model = car->model;
    look->main = livery_paint(tuning, car, number);
    look->secondary = car->colors.secondary;
    fit_to_wheels(look, vehicle);
}

static void dress_as_part(Look *look, const LookTuning *tuning, const Look *parent,
                          const Spawn *spawn) {
    const Socket *socket = spawn->details;
    if (socket->model.target && socket->entity.target == spawn->type)
        look->model = socket->model;
    if (tuning->colors.count == 0) {
        look->main = parent->main;
        look->secondary = parent->secondary;
    }
    look->scale = vec3_mul(look->scale, parent->scale);
    if (spawn->variant)
        look->scale.x = -look->scale.x;
}

void look_start(World *world, Entity entity, const Spawn *spawn) {
    const LookTuning *tuning = world_tuning(world, entity, LOOK);
    const Vehicle *vehicle = world_state(world, entity, VEHICLE);
    const Look *parent = world_state(world, spawn->parent, LOOK);
    Look *look = world_state(world, entity, LOOK);
    *look = (Look){tuning->model,
                   {1, 1, 1, 1},
                   tuning->secondary,
                   .scale = vec3_scale(VEC3_ONE, tuning->scale)};
    if (tuning->colors.count)
        look->main = tuning->colors.items[entity_whim(entity) % tuning->colors.count];
    if (vehicle && vehicle_car(vehicle))
        dress_as_car(look, tuning, vehicle, spawn->variant);
    else if (parent && spawn->details)
        dress_as_part(look, tuning, parent, spawn);
}

void look_restored(World *world, Entity entity) {
    const Vehicle *vehicle = world_state(world, entity, VEHICLE);
    if (vehicle && vehicle_car(vehicle))
        fit_to_wheels(world_state(world, entity, LOOK), vehicle);
}

void animator_start(World *world, Entity entity, const Spawn *spawn UNUSED) {
    /* Out of step with its neighbours, so that a row of flags does not wave as one. */
    ((Animator *)world_state(world, entity, ANIMATOR))->ticks =
        (int32_t)(entity_whim(entity) % (60 * TICKS_PER_SECOND));
}

/* Mixes the track into the look: `kept` of what is there, and `weight` of the track. */
static void play_track(const AnimatorTrack *track, double seconds, float kept, float weight,
                       Look *look) {
    float cycle = (float)fmod(seconds / track->period_s + track->phase, 1);
    float swing = lerpf(track->swing.x, track->swing.y, 0.5f - 0.5f * cosf(2 * PI * cycle));
    float angle_rad = (swing + (float)fmod(seconds * track->spin_degps, 360)) * DEGREES;
    const Model *model = look->model.target;
    int joint = track->joint[0] ? model_find_joint(model, track->joint) : -1;
    int morph = track->morph[0] ? model_find_morph(model, track->morph) : -1;
    if (joint >= 0)
        look->joints_rad[joint] = kept * look->joints_rad[joint] + weight * angle_rad;
    if (joint >= 0 && fabsf(weight) >= 0.5f && cycle >= track->blink.min &&
        cycle < track->blink.max)
        look->showing.revealed |= JOINT_BIT(joint);
    if (morph >= 0)
        look->morphs[morph] = kept * look->morphs[morph] + weight * swing;
}

void animator_add_track(const AnimatorTrack *track, double seconds, float weight, Look *look) {
    play_track(track, seconds, 1, weight, look);
}

void animator_system(const Rows *rows) {
    const AnimatorTuning *tuning = rows->type->tuning[ANIMATOR];
    Animator *animators = rows->columns[ANIMATOR];
    Look *looks = rows->columns[LOOK];
    for (int i = 0; i < rows->count; i++) {
        double seconds = (double)++animators[i].ticks / TICKS_PER_SECOND;
        looks[i].showing.revealed = 0;
        for (int t = 0; t < tuning->tracks.count; t++)
            play_track(&tuning->tracks.items[t], seconds, 0, 1, &looks[i]);
    }
}
