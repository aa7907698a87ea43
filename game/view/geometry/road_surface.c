/* What wheels roll on, from the racing line out to the barrier. */
#include "game/view/geometry/road_span.h"

#define EDGE_LINE_M 0.25f

/* A line that follows the racing line at a distance, and how much wear darkens it. */
typedef struct {
    float outwards_m, darkening;
} Groove;

static const Groove RUBBER[] = {{0, 0.5f}, {2.6f, 0}};
static const Groove RUTS[] = {{0, -0.04f}, {0.85f, 0.34f}, {2, 0}};

static Color mottled(const Span *span, int end, Color color, float amount, int layer) {
    return color_scale(color, 1 + amount * (span_noise(span, end, 2, layer) - 0.5f));
}

static Color surface_color(const Span *span, int end, int layer) {
    const Station *station = span->ends[end];
    if (station->in_junction)
        return station->surface->color;
    float in_hollow = rampf(0, -1, station->lift_m);
    return mottled(span, end, color_scale(station->surface->color, 1 - 0.4f * in_hollow),
                   material_is_paved(station->surface) ? 0.07f : 0.16f, layer);
}

static Rail groove_rail(const Span *span, Groove groove) {
    Rail rail;
    for (int end = 0; end < 2; end++) {
        const Station *station = span->ends[end];
        float limit_m = station->half_width_m - 2 * EDGE_LINE_M;
        float offset_m = 0.85f * station->line_offset_m + side_sign(span->side) * groove.outwards_m;
        float wear = road_plan_at(span->plan, span->index + end * span->length)->wear;
        rail.at[end] = span_point(span, end, clampf(offset_m, -limit_m, limit_m));
        rail.color[end] =
            color_scale(surface_color(span, end, groove.outwards_m > 0 ? 1 + span->side : 0),
                        1 - groove.darkening * wear);
    }
    return rail;
}

static Rail edge_rail(const Span *span, float outwards_m, float shade) {
    Rail rail;
    for (int end = 0; end < 2; end++) {
        const Station *station = span->ends[end];
        rail.at[end] =
            span_point(span, end, side_sign(span->side) * (station->half_width_m + outwards_m));
        rail.color[end] = color_scale(surface_color(span, end, 3 + span->side), shade);
    }
    return rail;
}

static Rail painted(Rail rail, Color color) {
    return (Rail){{rail.at[0], rail.at[1]}, {color, color}};
}

static void add_roadway(const Span *span, Rail edge) {
    const Material *surface = span->ends[0]->surface;
    bool paved = material_is_paved(surface);
    const Groove *grooves = paved ? RUBBER : RUTS;
    size_t count = paved ? COUNT_OF(RUBBER) : COUNT_OF(RUTS);
    Rail inner = groove_rail(span, span->detail == ROAD_NEAR ? grooves[0] : (Groove){0, 0.18f});
    for (size_t i = 1; i < count && span->detail == ROAD_NEAR; i++) {
        Rail outer = groove_rail(span, grooves[i]);
        span_add_ground(span, inner, outer, surface);
        inner = outer;
    }
    span_add_ground(span, inner, edge, surface);
}

static void add_kerb(const Span *span) {
    Color plain = ((const Material *)span->track->kerb.target)->color, stripe = span->track->stripe;
    Rail inner = edge_rail(span, 0, 1), outer = edge_rail(span, KERB_WIDTH_M, 1);
    int blocks = span->detail == ROAD_NEAR ? 2 : 1;
    for (int block = 0; block < blocks; block++) {
        Color color = blocks == 1 ? color_lerp(stripe, plain, 0.25f) : block ? plain : stripe;
        Rail near = painted(inner, color), far = painted(outer, color_scale(color, 0.8f));
        for (int end = 0; end < 2; end++) {
            float share = (float)(block + end) / (float)blocks;
            near.at[end] = vec3_lerp(inner.at[0], inner.at[1], share);
            far.at[end] = vec3_lerp(outer.at[0], outer.at[1], share);
        }
        span_add_strip(span, near, far, (Finish){.glow = 0.06f});
    }
}

static void add_paved_road(const Span *span) {
    const Station *station = span->ends[0];
    bool kerb = station->kerb && material_is_paved(span->track->kerb.target);
    if (span->detail == ROAD_FAR) {
        add_roadway(span, edge_rail(span, kerb ? 0 : KERB_WIDTH_M, 1.1f));
    } else {
        Rail line = edge_rail(span, -EDGE_LINE_M, 1.08f), edge = edge_rail(span, 0, 1.1f);
        add_roadway(span, line);
        span_add_strip(span, painted(line, span->track->line), painted(edge, span->track->line),
                       (Finish){.glow = 0.06f});
        if (!kerb)
            span_add_ground(span, edge, edge_rail(span, KERB_WIDTH_M, 1.25f), station->surface);
    }
    if (kerb)
        add_kerb(span);
}

/* With no line to mark the edge, a ridge of what the cars have thrown aside does. */
static void add_loose_road(const Span *span) {
    bool near = span->detail == ROAD_NEAR;
    Rail ridge = edge_rail(span, KERB_WIDTH_M, 0.74f), edge = edge_rail(span, 0.2f, 1.05f);
    add_roadway(span, near ? edge : edge_rail(span, KERB_WIDTH_M, 0.95f));
    if (near)
        span_add_ground(span, edge, ridge, span->ends[0]->surface);
}

static void add_runoff(const Span *span) {
    const Material *runoff = span->ends[0]->runoff;
    Rail inner = edge_rail(span, KERB_WIDTH_M, 1), outer = span_behind_barrier(span, 0, 0, SOOT);
    /* Bands across it flick past, and give the sense of speed. */
    float band = span->detail == ROAD_FAR ? 0.96f : span->index / 4 % 2 ? 1 : 0.92f;
    bool natural = runoff == span->track->runoff.target && !material_is_paved(runoff);
    for (int end = 0; end < 2; end++) {
        Color color = color_lerp(runoff->color, span->track->land.low, natural ? 0.55f : 0);
        inner.color[end] = mottled(span, end, color_scale(color, band), 0.12f, 5);
        outer.color[end] = mottled(span, end, color_scale(color, band * 0.82f), 0.12f, 6);
    }
    span_add_ground(span, inner, outer, runoff);
}

/* Deep in the middle, and pale where it shoals. */
static void add_waterway(const Span *span) {
    Rail middle = groove_rail(span, (Groove){0, 0.3f}), edge = edge_rail(span, KERB_WIDTH_M, 1.15f);
    span_add_ground(span, middle, edge, span->ends[0]->surface);
}

void road_add_surface(const Span *span) {
    if (span->ends[0]->surface->water)
        add_waterway(span);
    else if (material_is_paved(span->ends[0]->surface))
        add_paved_road(span);
    else
        add_loose_road(span);
    add_runoff(span);
}
