/* Markings that lie on the road: the start line, the grid, gates, the centre line and ramps. */
#include "game/sim/race/setup.h"
#include "game/view/geometry/road_span.h"

#define PAINT_LIFT_M 0.025f
#define PAINT_MARGIN_M 0.3f

/* Each corner is a distance from the start line and an offset, anticlockwise from above. */
static void paint_shape(const Span *span, const Vec2 *corners, Color color) {
    Vec3 points[4];
    for (int i = 0; i < 4; i++) {
        Station station = course_at(span->course, corners[i].x);
        points[i] = vec3_step(station_point(&station, corners[i].y), station.up, PAINT_LIFT_M);
    }
    road_add_face(span->mesh, points, 4, (Finish){color, .glow = 0.06f});
}

static void paint(const Span *span, Range along_m, Range across_m, Color color) {
    const Vec2 corners[] = {{along_m.min, across_m.max},
                            {along_m.min, across_m.min},
                            {along_m.max, across_m.min},
                            {along_m.max, across_m.max}};
    paint_shape(span, corners, color);
}

static float span_start_m(const Span *span) {
    return (float)span->index * span->course->spacing_m;
}

/* A row of blocks from edge to edge, in two colours by turns. */
static void paint_blocks(const Span *span, Range along_m, int count, Color even, Color odd) {
    float half_m = span->ends[0]->half_width_m - PAINT_MARGIN_M,
          block_m = 2 * half_m / (float)count;
    for (int i = 0; i < count; i++) {
        float from_m = (float)i * block_m - half_m;
        paint(span, along_m, (Range){from_m, from_m + block_m}, i % 2 ? odd : even);
    }
}

static void paint_start_line(const Span *span) {
    const float SQUARE_M = 0.75f;
    const Color colors[] = {SOOT, span->track->line};
    int columns = (int)(2 * span->ends[0]->half_width_m / SQUARE_M);
    for (int row = 0; row < 3; row++)
        paint_blocks(span, (Range){(float)row * SQUARE_M, (float)(row + 1) * SQUARE_M}, columns,
                     colors[row % 2], colors[1 - row % 2]);
}

static void paint_grid_box(const Span *span, float along_m, float across_m) {
    const float NOSE_M = 3, HALF_M = 1.35f, LINE_M = 0.2f, SIDE_M = 1.6f;
    float front_m = along_m + NOSE_M;
    paint(span, (Range){front_m, front_m + LINE_M}, (Range){across_m - HALF_M, across_m + HALF_M},
          span->track->line);
    const float sides_m[] = {across_m - HALF_M, across_m + HALF_M - LINE_M};
    for (int i = 0; i < 2; i++)
        paint(span, (Range){front_m - SIDE_M, front_m}, (Range){sides_m[i], sides_m[i] + LINE_M},
              span->track->line);
}

static void paint_grid(const Span *span) {
    for (int slot = 0; slot < MAX_CARS; slot++) {
        Vec3 at = course_grid_slot(span->course, slot, MAX_CARS).position;
        if (course_follow(span->course, span->index, at) != span->index)
            continue;
        Vec3 away = vec3_sub(at, span->ends[0]->center);
        paint_grid_box(span, span_start_m(span) + vec3_dot(away, span->ends[0]->forward),
                       vec3_dot(away, span->ends[0]->left));
    }
}

static void paint_arrows(const Span *span, Range along_m) {
    const float HALF_M = 1.5f;
    float depth_m = (along_m.max - along_m.min) / 2;
    for (int lane = -1; lane <= 1; lane++) {
        float middle_m = (float)lane * 0.62f * span->ends[0]->half_width_m;
        Vec2 notch = {along_m.min + depth_m, middle_m}, tip = {along_m.max, middle_m};
        float left_m = middle_m + HALF_M, right_m = middle_m - HALF_M;
        paint_shape(span, (Vec2[]){{along_m.min, left_m}, notch, tip, {notch.x, left_m}},
                    WARNING_YELLOW);
        paint_shape(span, (Vec2[]){notch, {along_m.min, right_m}, {notch.x, right_m}, tip},
                    WARNING_YELLOW);
    }
}

static bool is_gate(const Span *span) {
    for (int gate = 1; !span->plan->route && gate < span->track->gates; gate++)
        if (course_gate_station(span->course, gate) == span->index)
            return true;
    return false;
}

void road_add_paint(const Span *span) {
    const Station *station = span->ends[0];
    Range along_m = {span_start_m(span), span_start_m(span) + span->course->spacing_m};
    if (span->index == 0)
        paint_start_line(span);
    else if (station->jump == JUMP_RAMP && span->ends[1]->jump == JUMP_GAP)
        paint_blocks(span, along_m, 11, WARNING_YELLOW, SOOT);
    else if (station->jump == JUMP_RAMP && span->index % 2)
        paint_arrows(span, along_m);
    else if (!material_is_paved(station->surface) || station->in_junction ||
             station->jump == JUMP_RAMP)
        return;
    else if (along_m.max > span->course->length_m - GRID_LENGTH_M)
        paint_grid(span);
    else if (is_gate(span))
        paint_blocks(span, (Range){along_m.min, along_m.min + 1.2f}, 1,
                     color_lerp(station->surface->color, span->track->line, 0.25f), SOOT);
    else if (span->index % 4 == 2)
        paint(span, along_m, (Range){-0.09f, 0.09f}, span->track->line);
}
