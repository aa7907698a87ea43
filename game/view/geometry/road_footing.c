/* What holds the road up: a shelf and a bank, or a bridge's deck and piers. */
#include "game/view/geometry/road_span.h"

/* The road is built before the land, so these reach down further than any land will lie. */
#define PIER_DEPTH_M 60.0f
#define RETAINING_WALL_M 25.0f

static Color masonry_color(const Span *span) {
    bool stone = span->ends[0]->barrier_look == BARRIER_STONE;
    return stone ? road_stone_color(span->track) : color_scale(CONCRETE, 0.75f);
}

static const StationPlan *plan_at_end(const Span *span, int end) {
    return road_plan_at(span->plan, span->index + end * span->length);
}

static Rail verge_rail(const Span *span, float at_most_m, float up_m, Color color) {
    Rail rail = span_behind_barrier(span, 0, up_m, color);
    for (int end = 0; end < 2; end++)
        rail.at[end] =
            vec3_step(rail.at[end], span_outwards(span, end),
                      minf(at_most_m, plan_at_end(span, end)->sides[span->side].verge_m));
    return rail;
}

static Rail lowered(Rail rail, float down_m, Color color) {
    return (Rail){
        {vec3_step(rail.at[0], VEC3_UP, -down_m), vec3_step(rail.at[1], VEC3_UP, -down_m)},
        {color, color}};
}

/* The wall under a bridge's end, from the middle of the road out to this side. */
static void add_abutment(const Span *span, Rail edge, int end) {
    Color color = masonry_color(span);
    Rail top = {{edge.at[end], span->ends[end]->center}};
    if (end == 0)
        top = (Rail){{top.at[1], top.at[0]}};
    span_add_strip(span, lowered(top, 0.05f, color_scale(color, 0.6f)),
                   lowered(top, RETAINING_WALL_M, color), (Finish){0});
}

void road_add_verge(const Span *span) {
    const float FULL_M = SHELF_WIDTH_M + BANK_WIDTH_M;
    const Material *runoff = span->ends[0]->runoff;
    Color low = runoff->water ? runoff->color : span->track->land.low;
    Finish finish = {.paint = runoff->water ? PAINT_WATER : PAINT_NONE};
    Rail shelf = verge_rail(span, SHELF_WIDTH_M, 0, low), foot = verge_rail(span, FULL_M, 0, low);
    span_add_strip(span, span_behind_barrier(span, 0, 0, color_scale(low, 0.8f)), shelf, finish);
    float least_m = FULL_M;
    for (int end = 0; end < 2; end++) {
        float verge_m = plan_at_end(span, end)->sides[span->side].verge_m;
        foot.at[end].z -= BANK_DROP_M * rampf(SHELF_WIDTH_M, FULL_M, verge_m);
        least_m = minf(least_m, verge_m);
        if (span->ends[end]->bridge)
            add_abutment(span, foot, end);
    }
    span_add_strip(span, shelf, foot, finish);
    if (least_m < FULL_M && !runoff->water)
        span_add_strip(span, lowered(foot, 0, masonry_color(span)),
                       lowered(foot, RETAINING_WALL_M, masonry_color(span)), (Finish){0});
}

static void add_pier(const Span *span) {
    const Station *station = span->ends[0];
    float reach_m = station->barrier_m[span->side];
    bool solid = station->barrier_look == BARRIER_STONE;
    Vec3 top = station_point(station, side_sign(span->side) * reach_m * (solid ? 0.5f : 0.7f));
    float top_z = minf(station_barrier(station, LEFT).z, station_barrier(station, RIGHT).z) - 0.4f;
    road_add_post(span->mesh, (Vec3){top.x, top.y, top_z - PIER_DEPTH_M}, station->forward,
                  (Vec3){solid ? 1.6f * PIER_WIDTH_M : PIER_WIDTH_M,
                         solid ? reach_m + 2 : PIER_WIDTH_M, PIER_DEPTH_M},
                  color_scale(masonry_color(span), 0.85f));
}

/* A road that rolls hangs in hoops. This is the half of one on the span's side, with its leg. */
static void add_hoop(const Span *span) {
    enum { SEGMENTS = 7 };
    static const Vec2 SECTION[] = {{-0.4f, 0}, {0.4f, 0}, {0.4f, 0.8f}, {-0.4f, 0.8f}};
    const Station *station = span->ends[0];
    float radius_m = maxf(station->barrier_m[LEFT], station->barrier_m[RIGHT]) + 0.6f;
    Vec3 out = vec3_scale(vec3_unit(vec3_cross(VEC3_UP, station->forward)), side_sign(span->side));
    Vec3 along = vec3_scale(station->forward, -side_sign(span->side)), rings[SEGMENTS + 1][4];
    for (int i = 0; i <= SEGMENTS; i++) {
        float angle_rad = PI * (float)i / SEGMENTS;
        Vec3 spoke = vec3_step(vec3_scale(out, sinf(angle_rad)), VEC3_UP, -cosf(angle_rad));
        for (int c = 0; c < 4; c++)
            rings[i][c] = vec3_step(vec3_step(station->center, along, SECTION[c].x), spoke,
                                    radius_m + SECTION[c].y);
        for (int c = 0; c < 4 && i > 0; c++) {
            int next = (c + 1) % 4;
            road_add_face(
                span->mesh,
                (Vec3[]){rings[i - 1][next], rings[i - 1][c], rings[i][c], rings[i][next]}, 4,
                (Finish){i % 2 ? span->track->stripe : CHALK, .glow = 0.25f});
        }
    }
    Vec3 hip = vec3_step(station->center, out, radius_m + 0.8f);
    road_add_post(span->mesh, vec3_step(hip, VEC3_UP, -PIER_DEPTH_M), station->forward,
                  (Vec3){1.1f, 1.1f, PIER_DEPTH_M}, masonry_color(span));
}

void road_add_bridge(const Span *span) {
    /* The back of a wall ride is seen from all round the track. */
    Color banded = span->index / 4 % 2 ? CHALK : color_lerp(span->track->stripe, CHALK, 0.15f);
    Color color = span->ends[0]->rolled ? banded : masonry_color(span),
          shaded = color_scale(color, 0.55f);
    Rail ledge = verge_rail(span, SHELF_WIDTH_M, 0, color);
    Rail soffit = lowered(ledge, 0, color_scale(color, 0.8f)), keel = {.color = {shaded, shaded}};
    for (int end = 0; end < 2; end++) {
        Vec3 down = vec3_scale(span_upwards(span, end), -plan_at_end(span, end)->deck_m);
        soffit.at[end] = vec3_add(soffit.at[end], down);
        keel.at[end] = vec3_add(span->ends[end]->center, down);
    }
    span_add_strip(span, span_behind_barrier(span, 0, 0, color), ledge, (Finish){0});
    span_add_strip(span, ledge, soffit, (Finish){0});
    span_add_strip(span, soffit, keel, (Finish){0});
    if (plan_at_end(span, 0)->pier && span->ends[0]->rolled)
        add_hoop(span);
    else if (plan_at_end(span, 0)->pier)
        add_pier(span);
}
