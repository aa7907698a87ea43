#include "game/sim/kart/signs.h"

#include "game/sim/components/children.h"
#include "game/sim/components/transform.h"
#include "game/sim/kart/hazard.h"
#include "game/sim/kart/pickup.h"
#include "game/sim/kart/weapon.h"

#define HELD_ITEM_AT ((Vec3){0, 1.35f, 0.45f})
#define HELD_ITEM_SCALE 0.42f
#define OFFERED_WHEEL_SCALE 2.6f

static const Color WHITE = {1, 1, 1, 1};

static float strength_of(const Kart *kart, KartSign sign) {
    if (sign >= SIGN_CHARMED)
        return kart->charm_ticks[sign - SIGN_CHARMED] > 0;
    if (sign >= SIGN_DRIFTING)
        return kart->drift && kart->air_ticks == 0 &&
               kart->drift_level == (int)sign - SIGN_DRIFTING;
    if (sign == SIGN_BOOSTING)
        return kart->boost_ticks > 0;
    if (sign == SIGN_SLIPSTREAM)
        return kart->slipstream;
    return kart->stun != STUN_NONE && kart->stun != STUN_SINK;
}

static void add_model(Snapshot *snapshot, const Model *model, const Transform *transform,
                      Pose local, float scale) {
    if (model)
        *GROWING_PUSH(snapshot->drawables) = (Drawable){model,
                                                        pose_compose(transform->previous, local),
                                                        pose_compose(transform->pose, local),
                                                        .scale = vec3_scale(VEC3_ONE, scale),
                                                        .main = WHITE,
                                                        .secondary = WHITE};
}

static Quat twirl(const Sim *sim) {
    enum { TICKS_A_TURN = 3 * TICKS_PER_SECOND };
    return quat_around(VEC3_UP, 2 * PI * (float)(sim->tick % TICKS_A_TURN) / TICKS_A_TURN);
}

static void add_kart(Snapshot *snapshot, const Sim *sim, const Table *table, int row,
                     int first_use) {
    const KartTuning *tuning = table->type->tuning[KART];
    const Kart *kart = (const Kart *)table->columns[KART] + row;
    const Vehicle *vehicle = (const Vehicle *)table->columns[VEHICLE] + row;
    const Body *body = (const Body *)table->columns[BODY] + row;
    const Transform *transform = (const Transform *)table->columns[TRANSFORM] + row;
    Pose road = {{0, 0, vehicle->physics.ground_z}, QUAT_IDENTITY};
    for (KartSign sign = 0; sign < KART_SIGN_COUNT; sign++)
        snapshot_keep_running(
            snapshot,
            (EffectSource){effect_key(table->entities[row], first_use + (int)sign),
                           tuning->signs[sign].target, NULL, pose_compose(transform->pose, road),
                           body->velocity_mps, strength_of(kart, sign), 1});
    const Power *item = kart->item.target;
    if (item && kart->opening_ticks == 0)
        add_model(snapshot, item->model.target, transform,
                  (Pose){vec3_add(road.position, HELD_ITEM_AT), twirl(sim)}, HELD_ITEM_SCALE);
}

void signs_add(Snapshot *snapshot, const Sim *sim, const Table *table, int first_use) {
    const HazardTuning *hazard = table->type->tuning[HAZARD];
    const PickupTuning *pickup = table->type->tuning[PICKUP];
    const KartPart *wheels = pickup ? pickup->part.target : NULL;
    const Transform *transforms = table->columns[TRANSFORM];
    for (int row = 0; row < table->count; row++) {
        if (table->components & HAS(KART))
            add_kart(snapshot, sim, table, row, first_use);
        if (hazard)
            add_model(snapshot, hazard->frame.target, &transforms[row], POSE_IDENTITY, 1);
        if (wheels)
            add_model(snapshot, wheels->model.target, &transforms[row],
                      (Pose){{0, 0, 1}, twirl(sim)}, OFFERED_WHEEL_SCALE);
    }
}

Vec3 signs_up(const World *world, Entity entity) {
    const Kart *kart = world_state(world, attachment_root(world, entity), KART);
    const Weapon *weapon = world_state(world, entity, WEAPON);
    if (kart)
        return kart->up;
    return weapon ? weapon->up : VEC3_UP;
}
