#include "game/view/hud/pin_spread.h"

#include "game/engine/level.h"

enum { RINGS = 8, WAYS = 12 };

static float share_of_radius(const MapPin *pin) {
    return pin->icon ? 1 : 0.5f;
}

/* The first of those before it that it would cover there, or -1. */
static int first_covered(const MapPin *pins, int index, Vec3 at, float radius_m,
                         const Vec3 *drawn_at) {
    for (int i = 0; i < index; i++)
        if (level_within(drawn_at[i], at,
                         radius_m * (share_of_radius(&pins[i]) + share_of_radius(&pins[index]))))
            return i;
    return -1;
}

/* The nearest that is free, and for choice on its own side of the pin that it meets. */
static Vec3 free_spot(const MapPin *pins, int index, float radius_m, const Vec3 *drawn_at) {
    Vec3 own = pins[index].at;
    int met = first_covered(pins, index, own, radius_m, drawn_at);
    if (met < 0)
        return own;
    float away_rad = heading_along(vec3_sub(own, drawn_at[met]));
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int way = 0; way < WAYS; way++) {
            int turns = way % 2 ? (way + 1) / 2 : -way / 2;
            Vec3 at = vec3_step(own, heading_ahead(away_rad + 2 * PI * (float)turns / WAYS),
                                radius_m * (float)ring / 2);
            if (first_covered(pins, index, at, radius_m, drawn_at) < 0)
                return at;
        }
    }
    return own;
}

void pins_spread(const MapPin *pins, int count, float radius_m, Vec3 *drawn_at) {
    for (int i = 0; i < count; i++)
        drawn_at[i] = free_spot(pins, i, radius_m, drawn_at);
}
