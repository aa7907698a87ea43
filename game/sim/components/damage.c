#include "game/sim/components/damage.h"

#include "game/sim/units.h"

static const Field FLAP_FIELDS[] = {
    FIELD(Flap, state, FIELD_ENUM, .names = NAMES("shut", "loose", "torn_off")),
    FIELD(Flap, angle_rad, FIELD_FLOAT, .max = 2),
    FIELD(Flap, swing_radps, FIELD_FLOAT, .min = -100, .max = 100),
    FIELD(Flap, strain, FIELD_FLOAT, .max = 1),
    {0},
};
static const Schema FLAP_SCHEMA = {"flap", sizeof(Flap), FLAP_FIELDS};

/* Only health changes how the car drives. */
static const Field FIELDS[] = {
    FIELD(Damage, health, FIELD_FLOAT, .max = 1, .fallback = {1}),
    FIELD(Damage, dents, FIELD_ARRAY, .cosmetic = true, .item = ITEM(float, FIELD_FLOAT, 0, 1)),
    FIELD(Damage, flaps, FIELD_ARRAY, .cosmetic = true, .item = ITEM_STRUCT(Flap, FLAP_SCHEMA)),
    {0},
};
const Schema DAMAGE_SCHEMA = {"damage", sizeof(Damage), FIELDS};

/* Hits are measured by the speed that they take from the car in one tick. */
#define HARMLESS_MPS 2.0f
#define HARMLESS_FROM_BELOW_MPS 8.0f
#define CRUSHING_MPS 20.0f
#define HEALTH_PER_CRUSH 0.36f
/* A metre of scraping, pressed on with the car's own weight, dents this deep. */
#define DENT_PER_SCRAPED_M 0.004f

#define LATCH_STRAIN 0.3f
#define AJAR_RAD 0.07f

/* Closed, a flap lies along `lies` from its hinge, and it opens towards `opens`. */
static const struct {
    Vec3 lies, opens;
    float length_m;
    float strain_from[PANEL_COUNT];
} HINGES[FLAP_COUNT] = {
    [FLAP_LEFT_DOOR] = {{0, 1, 0},
                        {1, 0, 0},
                        1.1f,
                        {[PANEL_LEFT] = 1.6f,
                         [PANEL_FRONT_LEFT] = 0.4f,
                         [PANEL_REAR_LEFT] = 0.4f,
                         [PANEL_ROOF] = 0.8f}},
    [FLAP_RIGHT_DOOR] = {{0, 1, 0},
                         {-1, 0, 0},
                         1.1f,
                         {[PANEL_RIGHT] = 1.6f,
                          [PANEL_FRONT_RIGHT] = 0.4f,
                          [PANEL_REAR_RIGHT] = 0.4f,
                          [PANEL_ROOF] = 0.8f}},
    [FLAP_BONNET] = {{0, -1, 0},
                     {0, 0, 1},
                     1.2f,
                     {[PANEL_FRONT] = 0.9f, [PANEL_FRONT_LEFT] = 0.6f, [PANEL_FRONT_RIGHT] = 0.6f}},
    [FLAP_BOOT] = {{0, 1, 0},
                   {0, 0, 1},
                   0.7f,
                   {[PANEL_REAR] = 1.4f, [PANEL_REAR_LEFT] = 0.7f, [PANEL_REAR_RIGHT] = 0.7f}},
};

/* Shares a hit out between the face that took it and the nearest corner. `place` runs from -1 to 1
 * across the hull, and `from` points at whatever hit it. */
static void share_hit(Vec3 place, Vec3 from, float shares[PANEL_COUNT]) {
    if (fabsf(from.z) > 0.7f) {
        shares[PANEL_ROOF] = from.z > 0;
        return;
    }
    bool on_end = fabsf(from.y) > fabsf(from.x);
    Panel face =
        on_end ? (from.y < 0 ? PANEL_FRONT : PANEL_REAR) : (from.x > 0 ? PANEL_LEFT : PANEL_RIGHT);
    Panel corner = place.y < 0 ? (place.x > 0 ? PANEL_FRONT_LEFT : PANEL_FRONT_RIGHT)
                               : (place.x > 0 ? PANEL_REAR_LEFT : PANEL_REAR_RIGHT);
    /* Even a square hit on a wall is reported at one corner of the hull, so its slant counts too.
     */
    float slant = rampf(0.02f, 0.3f, minf(fabsf(from.x), fabsf(from.y)));
    shares[corner] = rampf(0.35f, 0.7f, fabsf(on_end ? place.x : place.y)) * lerpf(0.3f, 1, slant);
    shares[face] = 1 - 0.6f * shares[corner];
}

/* One blow bursts the latch at most, so that a flap is seen to swing before it goes. */
static void strain_flap(Flap *flap, float strain) {
    if (flap->state == FLAP_TORN_OFF)
        return;
    flap->strain = minf(flap->strain + strain, flap->state == FLAP_SHUT ? 0.7f : 1);
    if (flap->strain == 1) {
        flap->state = FLAP_TORN_OFF;
        flap->swing_radps = 0;
    } else if (flap->state == FLAP_SHUT && flap->strain >= LATCH_STRAIN) {
        flap->state = FLAP_LOOSE;
        flap->swing_radps = 4;
    }
}

void damage_take_hit(Damage *damage, const Car *car, const Hit *hit) {
    float stopped_mps = hit->impulse_ns / car->mass_kg;
    float harmless_mps = hit->from.z < -0.7f ? HARMLESS_FROM_BELOW_MPS : HARMLESS_MPS;
    float crush = maxf(0, stopped_mps - harmless_mps) / CRUSHING_MPS / car->toughness;
    float scrape = DENT_PER_SCRAPED_M * hit->slide_mps * minf(stopped_mps, HARMLESS_MPS) /
                   GRAVITY_MPS2 / car->toughness;
    damage->health = maxf(0, damage->health - HEALTH_PER_CRUSH * crush);
    float shares[PANEL_COUNT] = {0};
    share_hit(hit->place, hit->from, shares);
    for (int panel = 0; panel < PANEL_COUNT; panel++)
        damage->dents[panel] =
            minf(1, damage->dents[panel] + shares[panel] * (1.5f * crush + scrape));
    for (int flap = 0; flap < FLAP_COUNT; flap++) {
        float share = 0;
        for (int panel = 0; panel < PANEL_COUNT; panel++)
            share += shares[panel] * HINGES[flap].strain_from[panel];
        strain_flap(&damage->flaps[flap], share * (crush + scrape));
    }
}

/* A flat plate on a hinge. Air that meets its face pushes it, and air that runs over it lifts it.
 */
static void swing_flap(Flap *flap, int name, Vec3 felt_mps2, Vec3 wind_mps) {
    const float FACE_PER_M = 0.035f, LIFT_PER_M = 0.005f, FRICTION_PER_S = 1.2f, BOUNCE = 0.4f;
    Vec3 sweep = vec3_step(vec3_scale(HINGES[name].opens, cosf(flap->angle_rad)), HINGES[name].lies,
                           -sinf(flap->angle_rad));
    float wind_speed_mps = vec3_length(wind_mps);
    float air_mps2 =
        wind_speed_mps * (FACE_PER_M * vec3_dot(wind_mps, sweep) + LIFT_PER_M * wind_speed_mps);
    float radps2 = 1.5f * (vec3_dot(felt_mps2, sweep) + air_mps2) / HINGES[name].length_m;
    flap->swing_radps =
        clampf(flap->swing_radps + (radps2 - FRICTION_PER_S * flap->swing_radps) * TICK_S, -20, 20);
    float angle_rad = flap->angle_rad + flap->swing_radps * TICK_S;
    flap->angle_rad = clampf(angle_rad, AJAR_RAD, FLAP_WIDEST_RAD);
    if ((angle_rad - flap->angle_rad) * flap->swing_radps <= 0)
        return;
    /* The hinge wears as it is slammed wide open, and while a gale holds it there. */
    float strain = 0.012f * maxf(0, flap->swing_radps - 2) + 0.008f * maxf(0, air_mps2) * TICK_S;
    flap->swing_radps *= -BOUNCE;
    if (angle_rad > FLAP_WIDEST_RAD)
        strain_flap(flap, strain);
}

void damage_swing_flaps(Damage *damage, Vec3 felt_mps2, Vec3 wind_mps) {
    for (int name = 0; name < FLAP_COUNT; name++)
        if (damage->flaps[name].state == FLAP_LOOSE)
            swing_flap(&damage->flaps[name], name, felt_mps2, wind_mps);
}
