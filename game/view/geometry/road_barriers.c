/* The barriers, in each of their looks. To a car they are all the same wall. */
#include "game/view/geometry/road_span.h"

#define STEEL ((Color){0.56f, 0.6f, 0.7f, 1})
#define TIMBER ((Color){0.42f, 0.24f, 0.12f, 1})
#define SNOW ((Color){0.93f, 0.95f, 1, 1})
#define LEAF ((Color){0.07f, 0.24f, 0.05f, 1})
#define NAVY ((Color){0.03f, 0.06f, 0.2f, 1})

/* A corner of a cross-section, which runs up the front, over the top and down the back. */
typedef struct {
    float outwards_m, up_m, shade;
} Corner;

typedef struct {
    Corner corners[4];
    float lumps; /* the share by which its height wanders */
} Profile;

static const Profile WALL = {
    {{0, 0, 0.65f}, {0.1f, 0.95f, 1}, {0.45f, 0.95f, 1}, {0.5f, 0, 0.65f}}};
static const Profile DRY_STONE = {
    {{0, 0, 0.55f}, {0.08f, 0.85f, 1}, {0.5f, 0.85f, 1.1f}, {0.58f, 0, 0.55f}}, 0.14f};
static const Profile SNOW_BANK = {
    {{0, 0, 0.66f}, {0.45f, 0.8f, 0.92f}, {1.2f, 1.15f, 1}, {2.6f, 0, 0.9f}}, 0.5f};
static const Profile GUARD_RAIL = {
    {{0.1f, 0.36f, 0.55f}, {0, 0.6f, 1}, {0.1f, 0.84f, 0.9f}, {0.1f, 0.36f, 0.6f}}};

static BarrierLook look_at(const Span *span, int index) {
    return road_plan_at(span->plan, index)->sides[span->side].barrier;
}

static Rail profile_rail(const Span *span, const Profile *profile, int corner, Color color) {
    Corner at = profile->corners[corner];
    Rail rail = span_behind_barrier(span, at.outwards_m, 0, color_scale(color, at.shade));
    for (int end = 0; end < 2; end++)
        rail.at[end] = vec3_step(
            rail.at[end], span_upwards(span, end),
            at.up_m * (1 + profile->lumps * (span_noise(span, end, 1, corner + 8) - 0.5f)));
    return rail;
}

static void close_end(const Span *span, const Rail *rails, int end, Color color) {
    bool reversed = (span->side == LEFT) == (end == 1);
    Vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[reversed ? 3 - i : i] = rails[i].at[end];
    road_add_face(span->mesh, corners, 4, (Finish){color});
}

static void add_profile(const Span *span, const Profile *profile, Color color, float gloss) {
    Rail rails[4];
    for (int i = 0; i < 4; i++)
        rails[i] = profile_rail(span, profile, i, color);
    Finish finish = {.gloss = gloss};
    span_add_strip(span, rails[2], rails[3], finish);
    if (span->detail == ROAD_FAR) {
        span_add_strip(span, rails[0], rails[2], finish);
        return;
    }
    span_add_strip(span, rails[0], rails[1], finish);
    span_add_strip(span, rails[1], rails[2], finish);
    BarrierLook look = look_at(span, span->index);
    if (look_at(span, span->index - 1) != look ||
        course_station(span->course, span->index - 1)->open[span->side])
        close_end(span, rails, 0, color);
    if (look_at(span, span->index + span->length) != look || span->ends[1]->open[span->side])
        close_end(span, rails, 1, color);
}

/* Two faces that meet towards the road, which is all that a passing driver sees of a post. */
static void add_stake(const Span *span, float outwards_m, float width_m, Range up_m,
                      Finish finish) {
    Vec3 tip = span_behind_barrier(span, outwards_m, 0, SOOT).at[0];
    Vec3 back = vec3_step(tip, span_outwards(span, 0), width_m);
    float sideways_m = side_sign(span->side) * width_m / 2;
    const Vec3 feet[] = {vec3_step(back, span->ends[0]->forward, -sideways_m), tip,
                         vec3_step(back, span->ends[0]->forward, sideways_m)};
    for (int i = 0; i < 2; i++) {
        const Vec3 corners[] = {
            vec3_step(feet[i], VEC3_UP, up_m.min), vec3_step(feet[i + 1], VEC3_UP, up_m.min),
            vec3_step(feet[i + 1], VEC3_UP, up_m.max), vec3_step(feet[i], VEC3_UP, up_m.max)};
        road_add_face(span->mesh, corners, 4, finish);
    }
}

static bool has_post(const Span *span, int every) {
    return span->detail == ROAD_NEAR && span->index % every == 0;
}

static void add_plank(const Span *span, float outwards_m, Range up_m, Finish finish) {
    Rail low = span_behind_barrier(span, outwards_m, up_m.min, color_scale(finish.color, 0.8f));
    Rail high = span_behind_barrier(span, outwards_m, up_m.max, finish.color);
    span_add_strip(span, low, high, finish);
    span_add_strip(span, high, low, finish);
}

static bool is_outside_of_corner(const Span *span) {
    return span->ends[0]->rolled ||
           (span->ends[0]->kerb && side_sign(span->side) * span->ends[0]->curvature < 0);
}

static void add_wall(const Span *span) {
    const Track *track = span->track;
    bool own_material = track->barrier_look == BARRIER_USUAL || track->barrier_look == BARRIER_WALL;
    Color color = own_material ? ((const Material *)track->barrier.target)->color : CONCRETE;
    if (span->index / (span->detail == ROAD_NEAR ? 2 : span->length) % 2)
        color = is_outside_of_corner(span) ? track->stripe : color_scale(color, 0.8f);
    add_profile(span, &WALL, color, 0);
}

static void add_armco(const Span *span) {
    add_profile(span, &GUARD_RAIL, color_scale(STEEL, span->index / 2 % 2 ? 1 : 0.88f), 0.3f);
    if (has_post(span, 2))
        add_stake(span, 0.11f, 0.2f, (Range){0, 0.92f}, (Finish){color_scale(STEEL, 0.4f)});
    if (has_post(span, 8))
        add_stake(span, 0.1f, 0.22f, (Range){0.92f, 1.1f},
                  (Finish){span->track->stripe, .glow = 0.5f});
}

/* The half of a stack that faces the road. */
static void add_tyre_stack(const Span *span, Vec3 from, Vec3 to, Color paint) {
    const float TYRE_M = 0.45f, DEPTH_M = 0.4f;
    Vec3 out = span_outwards(span, 0);
    const Vec3 feet[] = {vec3_step(from, out, DEPTH_M), vec3_lerp(from, to, 0.27f),
                         vec3_lerp(from, to, 0.73f), vec3_step(to, out, DEPTH_M)};
    Rail rims[3][3];
    for (int face = 0; face < 3; face++) {
        for (int level = 0; level < 3; level++) {
            Color color = level == 2 ? paint : color_scale(SOOT, level ? 3 : 1);
            rims[face][level] = (Rail){{vec3_step(feet[face], VEC3_UP, TYRE_M * (float)level),
                                        vec3_step(feet[face + 1], VEC3_UP, TYRE_M * (float)level)},
                                       {color, color}};
        }
        span_add_strip(span, rims[face][0], rims[face][1], (Finish){0});
        rims[face][1].color[0] = rims[face][1].color[1] = color_scale(paint, 0.5f);
        span_add_strip(span, rims[face][1], rims[face][2], (Finish){0});
    }
    span_add_strip(span, rims[1][2], (Rail){{rims[0][2].at[0], rims[2][2].at[1]}, {SOOT, SOOT}},
                   (Finish){0});
}

static void add_tyres(const Span *span) {
    enum { STACKS = 3 };
    static const Profile BACKING = {
        {{0.4f, 0, 0.1f}, {0.4f, 0.95f, 0.7f}, {0.58f, 0.95f, 1}, {0.58f, 0, 0.65f}}};
    Color paint = span->index / span->length % 2 ? span->track->stripe : CHALK;
    add_profile(span, &BACKING, span->detail == ROAD_NEAR ? CONCRETE : paint, 0);
    Rail foot = span_behind_barrier(span, 0, 0, SOOT);
    for (int i = 0; i < STACKS && span->detail == ROAD_NEAR; i++)
        add_tyre_stack(span, vec3_lerp(foot.at[0], foot.at[1], (float)i / STACKS),
                       vec3_lerp(foot.at[0], foot.at[1], (float)(i + 1) / STACKS), paint);
}

static void add_fence(const Span *span) {
    Finish weathered = {color_scale(TIMBER, 0.8f + 0.7f * span_noise(span, 0, 1, span->side))};
    add_plank(span, 0, (Range){0.78f, 1}, weathered);
    if (span->detail == ROAD_NEAR)
        add_plank(span, 0, (Range){0.32f, 0.52f}, weathered);
    if (has_post(span, 2))
        add_stake(span, 0.01f, 0.26f, (Range){0, 1.25f}, (Finish){color_scale(TIMBER, 0.6f)});
}

/* White on white needs poles to show where the road goes. */
static void add_snow_bank(const Span *span) {
    add_profile(span, &SNOW_BANK, SNOW, 0);
    if (span->index % 8 == 0 || has_post(span, 4))
        add_stake(span, 0.4f, 0.16f, (Range){0.4f, 2.5f},
                  (Finish){span->track->stripe, .glow = 0.3f});
}

static void add_stone_wall(const Span *span) {
    float shade = 0.75f + 0.45f * span_noise(span, 0, 1, span->side);
    add_profile(span, &DRY_STONE, color_scale(road_stone_color(span->track), shade), 0);
    if (has_post(span, 4))
        road_add_post(span->mesh, span_behind_barrier(span, 0.29f, -0.1f, SOOT).at[0],
                      span->ends[0]->forward, (Vec3){0.6f, 0.62f, 1.3f}, CHALK);
}

static void add_street_wall(const Span *span) {
    const Color hoardings[] = {CONCRETE, NAVY, CONCRETE, span->track->stripe};
    int block = is_outside_of_corner(span) ? span->index / span->length | 1 : span->index / 8;
    add_profile(span, &WALL, hoardings[block % 4], 0);
    if (span->detail == ROAD_FAR || isfinite(span->ends[0]->headroom_m))
        return;
    Finish steel = {color_scale(STEEL, 0.5f)};
    span_add_strip(span, span_behind_barrier(span, 0.2f, 2.9f, steel.color),
                   span_behind_barrier(span, 0.2f, 3, steel.color), steel);
    if (has_post(span, 4))
        add_stake(span, 0.2f, 0.14f, (Range){0.95f, 3}, steel);
    /* A lit strip, which draws the road ahead at night. */
    span_add_strip(span, span_behind_barrier(span, 0.06f, 0.78f, span->track->line),
                   span_behind_barrier(span, 0.07f, 0.88f, span->track->line),
                   (Finish){.glow = 0.7f});
}

static void add_hedge(const Span *span) {
    static const Profile HEDGE = {
        {{0, 0, 0.35f}, {0.15f, 1.3f, 0.9f}, {1.3f, 1.4f, 1.25f}, {1.5f, 0, 0.4f}}, 0.25f};
    add_profile(span, &HEDGE, color_scale(LEAF, 0.8f + 0.4f * span_noise(span, 0, 1, span->side)),
                0);
}

static void add_floats(const Span *span) {
    static const Profile BOOM = {
        {{0, -0.1f, 0.7f}, {0.2f, 0.55f, 1}, {0.7f, 0.55f, 1}, {0.9f, -0.1f, 0.7f}}};
    add_profile(span, &BOOM, span->index / span->length % 2 ? span->track->stripe : CHALK, 0.4f);
    if (has_post(span, 4))
        add_stake(span, 0.3f, 0.3f, (Range){0.5f, 2}, (Finish){WARNING_YELLOW, .glow = 0.3f});
}

void road_add_barrier(const Span *span) {
    static void (*const ADD[])(const Span *) = {
        [BARRIER_WALL] = add_wall,          [BARRIER_ARMCO] = add_armco,
        [BARRIER_TYRES] = add_tyres,        [BARRIER_FENCE] = add_fence,
        [BARRIER_SNOW] = add_snow_bank,     [BARRIER_STONE] = add_stone_wall,
        [BARRIER_STREET] = add_street_wall, [BARRIER_HEDGE] = add_hedge,
        [BARRIER_FLOATS] = add_floats,
    };
    ADD[look_at(span, span->index)](span);
}
