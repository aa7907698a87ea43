#include "game/sim/kart/pickup.h"

#include "game/sim/components/look.h"
#include "game/sim/components/transform.h"
#include "game/sim/kart/hazard.h"

enum { OPENING_TICKS = TICKS_PER_SECOND, LONGEST_NAP_TICKS = TICKS_PER_SECOND };

#define FASTEST_KART_MPS 70.0f
#define GROWING_BACK_S 0.3f

static const Field TUNING_FIELDS[] = {
    FIELD(PickupTuning, radius_m, FIELD_FLOAT, "A kart within this takes it", 0.2, 20,
          .fallback = {1}),
    FIELD(PickupTuning, rest_s, FIELD_FLOAT, "Before it can be taken again", 0, 300),
    FIELD(PickupTuning, items, FIELD_LIST, "It gives one of these, weighted by the kart's position",
          0, 64, .item = ITEM(Ref, FIELD_REF, .required = true, .kind = "powers")),
    FIELD(PickupTuning, part, FIELD_REF, "Wheels that it fits to the kart", .overrides = true,
          .kind = "kart_parts"),
    FIELD(PickupTuning, boost, FIELD_STRUCT, "That it gives", .schema = &BOOST_SCHEMA),
    FIELD(PickupTuning, sets_off, FIELD_REF, "The nearest hazard of this type", .kind = "entities"),
    FIELD(PickupTuning, vanishes, FIELD_BOOL, "It is not seen while it rests", .cosmetic = true),
    FIELD(PickupTuning, effect, FIELD_REF, "Plays as it is taken", .kind = "effects"),
    {0},
};
const Schema PICKUP_TUNING = {"pickup", sizeof(PickupTuning), TUNING_FIELDS};

static const Field STATE_FIELDS[] = {
    FIELD(Pickup, ready_tick, FIELD_INT, .max = 2e9),
    FIELD(Pickup, next_look_tick, FIELD_INT, .max = 2e9),
    {0},
};
const Schema PICKUP_STATE = {"pickup", sizeof(Pickup), STATE_FIELDS};

bool pickup_check(const EntityType *type, Error *err) {
    const PickupTuning *tuning = type->tuning[PICKUP];
    const KartPart *part = tuning ? tuning->part.target : NULL;
    const EntityType *hazard = tuning ? tuning->sets_off.target : NULL;
    if (part && part->slot != SLOT_WHEELS)
        return error_set(err, "components.pickup.part is \"%s\", expected wheels",
                         part->asset.name);
    return !hazard || hazard->tuning[HAZARD] ||
           error_set(err, "components.pickup.sets_off is \"%s\", expected a type with a hazard",
                     hazard->asset.name);
}

const Power *pickup_draw_item(const PickupTuning *tuning, int position, int count, Random *random) {
    float backness = count > 1 ? (float)(position - 1) / (float)(count - 1) : 0.5f, total = 0;
    const Power *drawn = NULL;
    for (int i = 0; i < tuning->items.count; i++) {
        float weight = power_weight(tuning->items.items[i].target, backness);
        total += weight;
        if (random_unit(random) * total < weight)
            drawn = tuning->items.items[i].target;
    }
    return drawn;
}

static void give_item(const PickupTuning *tuning, const Karter *karter) {
    Race *race = karter->race;
    Kart *kart = karter->kart;
    const Power *item =
        pickup_draw_item(tuning, karter->racer->position, race->setup.car_count, &race->sim.random);
    if (!item)
        return;
    kart->item = ref_to(item);
    kart->item_uses = item->uses;
    kart->opening_ticks = OPENING_TICKS;
    kart_note(karter, KART_GOT_ITEM);
}

/* Returns whether it did anything. A crate breaks even for a kart whose hands are full. */
static bool hand_over(const PickupTuning *tuning, Vec3 position, const Karter *karter) {
    Kart *kart = karter->kart;
    const KartPart *part = tuning->part.target;
    bool taken = tuning->items.count > 0;
    if (taken && !kart->item.target)
        give_item(tuning, karter);
    if (part && part != kart_part(kart, SLOT_WHEELS)) {
        kart_fit_part(kart, part);
        kart_note(karter, KART_SWAPPED_WHEELS);
        taken = true;
    }
    if (kart->air_ticks == 0 || kart->hopped) {
        kart_boost(karter, tuning->boost);
        taken |=
            tuning->sets_off.target && hazard_set_off(karter, tuning->sets_off.target, position);
    }
    return taken;
}

static void offer(Pickup *pickup, const PickupTuning *tuning, Pose pose, const Pack *pack) {
    Race *race = pack->karts[0].race;
    float reach_m = tuning->radius_m + KART_RADIUS_M, nearest_m2 = INFINITY;
    /* Each tick starts with another kart, so that no number wins every tie. */
    for (int i = 0; i < pack->count && race->sim.tick >= pickup->ready_tick; i++) {
        const Karter *karter = &pack->karts[(i + race->sim.tick) % pack->count];
        Vec3 away = vec3_sub(karter->pose.position, pose.position);
        float distance_m2 = vec3_dot(away, away);
        nearest_m2 = minf(nearest_m2, distance_m2);
        if (distance_m2 > reach_m * reach_m || !hand_over(tuning, pose.position, karter))
            continue;
        pickup->ready_tick = race->sim.tick + ticks_in(tuning->rest_s);
        effects_play(&race->sim.effects, tuning->effect.target, pose, karter->body->velocity_mps,
                     race->sim.tick);
    }
    /* A kart that respawns nearby is held for longer than the longest nap. */
    float nap_s = (sqrtf(nearest_m2) - reach_m) / FASTEST_KART_MPS;
    pickup->next_look_tick =
        race->sim.tick + (int32_t)clampf(nap_s * TICKS_PER_SECOND, 0, LONGEST_NAP_TICKS);
}

static void update_table(const Table *table, const Pack *pack) {
    const PickupTuning *tuning = table->type->tuning[PICKUP];
    const Transform *transforms = table->columns[TRANSFORM];
    Pickup *pickups = table->columns[PICKUP];
    int tick = pack->karts[0].race->sim.tick;
    for (int row = 0; row < table->count; row++)
        if (tick >= pickups[row].next_look_tick && tick >= pickups[row].ready_tick)
            offer(&pickups[row], tuning, transforms[row].pose, pack);
}

void pickups_show(const Sim *sim) {
    for (Table *const *tables = world_occupied_tables(sim->world); *tables; tables++) {
        const PickupTuning *tuning = (*tables)->type->tuning[PICKUP];
        const LookTuning *look = (*tables)->type->tuning[LOOK];
        const Pickup *pickups = (*tables)->columns[PICKUP];
        Look *looks = (*tables)->columns[LOOK];
        for (int row = 0; tuning && look && tuning->vanishes && row < (*tables)->count; row++) {
            float until_ready_s = (float)(pickups[row].ready_tick - sim->tick) * TICK_S;
            looks[row].scale = vec3_scale(
                VEC3_ONE, look->scale * clampf(1 - until_ready_s / GROWING_BACK_S, 0.001f, 1));
        }
    }
}

/* What is in it is the server's to draw. If the server finds that it was missed, it is soon back.
 */
static void foresee_breaking(Pickup *pickup, const PickupTuning *tuning, Pose pose,
                             const Karter *karter) {
    const float UNCONFIRMED_S = 0.8f;
    Sim *sim = &karter->race->sim;
    pickup->ready_tick = sim->tick + ticks_in(minf(tuning->rest_s, UNCONFIRMED_S));
    effects_play(&sim->effects, tuning->effect.target, pose, karter->body->velocity_mps, sim->tick);
}

void pickups_foresee(const Karter *karter) {
    const Sim *sim = &karter->race->sim;
    for (Table *const *tables = world_occupied_tables(sim->world); *tables; tables++) {
        const PickupTuning *tuning = (*tables)->type->tuning[PICKUP];
        if (!tuning || tuning->sets_off.target)
            continue;
        const Transform *transforms = (*tables)->columns[TRANSFORM];
        Pickup *pickups = (*tables)->columns[PICKUP];
        for (int row = 0; row < (*tables)->count; row++) {
            Vec3 position = transforms[row].pose.position;
            if (sim->tick < pickups[row].ready_tick ||
                vec3_distance(position, karter->pose.position) > tuning->radius_m + KART_RADIUS_M)
                continue;
            if (tuning->items.count > 0)
                foresee_breaking(&pickups[row], tuning, transforms[row].pose, karter);
            else
                hand_over(tuning, position, karter);
        }
    }
}

void pickups_update(const Pack *pack) {
    for (Table *const *tables = world_occupied_tables(pack->karts[0].race->sim.world); *tables;
         tables++)
        if ((*tables)->columns[PICKUP])
            update_table(*tables, pack);
    if (!pack->karts[0].race->sim.unseen)
        pickups_show(&pack->karts[0].race->sim);
}
