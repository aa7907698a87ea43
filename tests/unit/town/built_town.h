/* Port Kerbside, built once for a group of tests. */
#pragma once

#include "tests/support/unit.h"

#include "game/sim/town/curves.h"
#include "tests/support/scene.h"

static Assets *assets;
static Town *town;
static Physics *physics;

static int build_town(void **state __attribute__((unused))) {
    assets = scene_assets(NULL);
    town = town_new(assets_find(assets, &TOWN_KIND, "kerbside"));
    physics = physics_new(town->ground, (Vec3){0});
    return 0;
}

static int free_town(void **state __attribute__((unused))) {
    physics_free(&physics);
    town_free(&town);
    assets_free(&assets);
    return 0;
}

#define assert_at(condition, at)                                                                   \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("%s, at %.1f, %.1f, %.2f", #condition, (at).x, (at).y, (at).z);               \
    } while (0)

static inline Ray cast(Vec3 from, Vec3 to) {
    Ray ray = {from, to};
    physics_cast(physics, &ray, 1, GROUP_GROUND);
    return ray;
}

/* From above a person's head, so that anything standing there is met first. */
static inline float ground_above_m(Vec3 at) {
    Ray ray = cast(raised(at, 2.5f), raised(at, -1.5f));
    assert_at(ray.hit && ray.normal.z > 0.85f, at);
    return 2.5f - 4 * ray.fraction;
}
