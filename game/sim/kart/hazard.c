#include "game/sim/kart/hazard.h"

#include "game/sim/components/look.h"
#include "game/sim/components/transform.h"

#define COMING_OUT_S 0.3f
#define GOING_BACK_S 0.8f

static const Field TUNING_FIELDS[] = {
    FIELD(HazardTuning, size_m, FIELD_FLOAT, "Of the box that it fills, standing on its origin",
          0.5, 60, .fallback = {6, 3, 4}),
    FIELD(HazardTuning, warning_s, FIELD_FLOAT, "From the switch until it strikes", 0.5, 10,
          .fallback = {1}),
    FIELD(HazardTuning, active_s, FIELD_FLOAT, "It strikes for this long", 0.1, 20,
          .fallback = {2}),
    FIELD(HazardTuning, rest_s, FIELD_FLOAT, "Then it cannot be set off for this long", 1, 300,
          .fallback = {5}),
    FIELD(HazardTuning, hit, FIELD_STRUCT, "What it does to a kart", .schema = &KART_HIT_SCHEMA),
    FIELD(HazardTuning, stowed_at, FIELD_FLOAT, "Where its model waits, from where it strikes",
          -100, 100, .cosmetic = true),
    FIELD(HazardTuning, frame, FIELD_REF, "A model that stays put while its own moves",
          .cosmetic = true, .kind = "models"),
    FIELD(HazardTuning, warning_effect, FIELD_REF, "Plays as it is set off", .kind = "effects"),
    FIELD(HazardTuning, effect, FIELD_REF, "Plays as it strikes", .kind = "effects"),
    {0},
};
const Schema HAZARD_TUNING = {"hazard", sizeof(HazardTuning), TUNING_FIELDS};

static const Field STATE_FIELDS[] = {
    FIELD(Hazard, phase, FIELD_INT, .max = HAZARD_RESTING),
    FIELD(Hazard, ticks, FIELD_INT, .max = 2e9),
    FIELD(Hazard, owner, FIELD_INT, .max = MAX_CARS - 1),
    {0},
};
const Schema HAZARD_STATE = {"hazard", sizeof(Hazard), STATE_FIELDS};

static void play(Race *race, const Ref *effect, Pose pose) {
    effects_play(&race->sim.effects, effect->target, pose, (Vec3){0}, race->sim.tick);
}

bool hazard_set_off(const Karter *by, const EntityType *type, Vec3 near) {
    Table *const *tables = world_occupied_tables(by->race->sim.world);
    while (*tables && (*tables)->type != type)
        tables++;
    if (!*tables)
        return false;
    const Transform *transforms = (*tables)->columns[TRANSFORM];
    int nearest = 0;
    for (int row = 1; row < (*tables)->count; row++)
        if (vec3_distance(transforms[row].pose.position, near) <
            vec3_distance(transforms[nearest].pose.position, near))
            nearest = row;
    Hazard *hazard = (Hazard *)(*tables)->columns[HAZARD] + nearest;
    if (hazard->phase != HAZARD_READY)
        return false;
    *hazard = (Hazard){HAZARD_WARNING, .owner = by->number};
    const HazardTuning *tuning = type->tuning[HAZARD];
    play(by->race, &tuning->warning_effect, transforms[nearest].pose);
    return true;
}

float hazard_extent(const Hazard *hazard, const HazardTuning *tuning) {
    float seconds = (float)hazard->ticks * TICK_S;
    if (hazard->phase == HAZARD_WARNING) {
        float share = rampf(tuning->warning_s - COMING_OUT_S, tuning->warning_s, seconds);
        return share * share;
    }
    if (hazard->phase == HAZARD_RESTING)
        return 1 - smooth_rampf(0, GOING_BACK_S, seconds);
    return hazard->phase == HAZARD_ACTIVE;
}

static void move_on(Race *race, Hazard *hazard, const HazardTuning *tuning, Pose pose) {
    const float lengths_s[] = {[HAZARD_WARNING] = tuning->warning_s,
                               [HAZARD_ACTIVE] = tuning->active_s,
                               [HAZARD_RESTING] = tuning->rest_s};
    if (hazard->phase == HAZARD_READY || ++hazard->ticks < ticks_in(lengths_s[hazard->phase]))
        return;
    hazard->phase = hazard->phase == HAZARD_RESTING ? HAZARD_READY : hazard->phase + 1;
    hazard->ticks = 0;
    if (hazard->phase == HAZARD_ACTIVE)
        play(race, &tuning->effect, pose);
}

static void menace(const Hazard *hazard, const HazardTuning *tuning, Pose pose,
                   const Karter *karter) {
    bool active = hazard->phase == HAZARD_ACTIVE;
    Vec3 size = tuning->size_m, local = pose_to_local(pose, karter->pose.position);
    kart_threaten_if_in_the_way(
        karter, (Threat){THREAT_HAZARD, pose.position, .radius_m = maxf(size.x, size.y) / 2,
                         .in_s = active ? 0 : tuning->warning_s - (float)hazard->ticks * TICK_S});
    if (active && fabsf(local.x) < size.x / 2 + KART_RADIUS_M / 2 &&
        fabsf(local.y) < size.y / 2 + KART_RADIUS_M && local.z > -1 && local.z < size.z)
        kart_attack(karter, tuning->hit, hazard->owner);
}

static void update_table(const Table *table, const Pack *pack) {
    const HazardTuning *tuning = table->type->tuning[HAZARD];
    const Transform *transforms = table->columns[TRANSFORM];
    Hazard *hazards = table->columns[HAZARD];
    Look *looks = table->columns[LOOK];
    for (int row = 0; row < table->count; row++) {
        Hazard *hazard = &hazards[row];
        move_on(pack->karts[0].race, hazard, tuning, transforms[row].pose);
        if (looks)
            looks[row].offset = vec3_scale(tuning->stowed_at, 1 - hazard_extent(hazard, tuning));
        bool dangerous = hazard->phase == HAZARD_WARNING || hazard->phase == HAZARD_ACTIVE;
        for (int i = 0; dangerous && i < pack->count; i++)
            if (i != hazard->owner)
                menace(hazard, tuning, transforms[row].pose, &pack->karts[i]);
    }
}

void hazards_update(const Pack *pack) {
    for (Table *const *tables = world_occupied_tables(pack->karts[0].race->sim.world); *tables;
         tables++)
        if ((*tables)->columns[HAZARD])
            update_table(*tables, pack);
}
