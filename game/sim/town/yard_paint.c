/* The paint on yards and forecourts: parking bays, loading boxes, rings and chequers. */
#include "game/sim/town/site_mesh.h"

/* Markings are filed in chunks by their middles, and lamps light them by their corners. */
#define PIECE_M 5.0f
#define UNDER_M 0.012f

enum { RING_PIECES = 32, MOST_SQUARES_ACROSS = 32 };

typedef struct {
    Site *site;
    Frame frame;
    Color color;
} Brush;

static Vec3 point_of(Frame frame, float x, float y) {
    return frame_moved(frame, -y, x).at;
}

static void add_marking(const Brush *brush, const Vec2 corners[4]) {
    Marking *marking = SITE_ADD(brush->site, markings, marking_count);
    marking->color = brush->color;
    for (int i = 0; i < 4; i++)
        marking->corners[i] = point_of(brush->frame, corners[i].x, corners[i].y);
}

/* Cuts the box into cells, and paints all of them or every other. */
static void paint_cells(const Brush *brush, Vec2 least, Vec2 size_m, float cell_m, bool chequered) {
    int columns = (int)minf(ceilf(size_m.x / cell_m), MOST_SQUARES_ACROSS);
    int rows = (int)minf(ceilf(size_m.y / cell_m), MOST_SQUARES_ACROSS);
    Vec2 cell = {size_m.x / (float)columns, size_m.y / (float)rows};
    for (int row = 0; row < rows; row++)
        for (int column = chequered ? row % 2 : 0; column < columns; column += 1 + chequered) {
            Vec2 from = {least.x + cell.x * (float)column, least.y + cell.y * (float)row};
            Vec2 to = {least.x + cell.x * (float)(column + 1), least.y + cell.y * (float)(row + 1)};
            add_marking(brush, (Vec2[]){from, {to.x, from.y}, to, {from.x, to.y}});
        }
}

static void paint_frame(const Brush *brush, Vec2 half_m, float line_m) {
    for (int side = 0; side < 2; side++) {
        paint_cells(brush, (Vec2){-half_m.x, side ? half_m.y - line_m : -half_m.y},
                    (Vec2){2 * half_m.x, line_m}, PIECE_M, false);
        paint_cells(brush, (Vec2){side ? half_m.x - line_m : -half_m.x, -half_m.y},
                    (Vec2){line_m, 2 * half_m.y}, PIECE_M, false);
    }
}

static Vec2 on_oval(Vec2 half_m, float inside_m, int piece) {
    float rad = 2 * PI * (float)(piece % RING_PIECES) / RING_PIECES;
    return (Vec2){(half_m.x - inside_m) * cosf(rad), (half_m.y - inside_m) * sinf(rad)};
}

static void paint_ring(const Brush *brush, Vec2 half_m, float line_m) {
    for (int i = 0; i < RING_PIECES; i++)
        add_marking(brush, (Vec2[]){on_oval(half_m, line_m, i), on_oval(half_m, 0, i),
                                    on_oval(half_m, 0, i + 1), on_oval(half_m, line_m, i + 1)});
}

static void paint_patch(const Brush *brush, const PaintPlan *patch) {
    Vec2 half_m = {patch->size_m.x / 2, patch->size_m.y / 2};
    float line_m = minf(patch->line_m, minf(half_m.x, half_m.y));
    bool chequered = patch->shape == PAINTED_CHEQUER;
    if (patch->shape == PAINTED_FRAME)
        paint_frame(brush, half_m, line_m);
    else if (patch->shape == PAINTED_RING)
        paint_ring(brush, half_m, line_m);
    else
        paint_cells(brush, (Vec2){-half_m.x, -half_m.y}, patch->size_m,
                    chequered ? line_m : PIECE_M, chequered);
}

static void paint_patches(Site *site, Frame origin, Paintwork patches) {
    for (const PaintPlan *patch = patches.items; patch != patches.items + patches.count; patch++)
        for (int copy = 0; copy < patch->count; copy++) {
            Vec3 at = point_of(origin, patch->at.x + patch->step_m.x * (float)copy,
                               patch->at.y + patch->step_m.y * (float)copy);
            Vec3 forward =
                quat_rotate(quat_around(VEC3_UP, patch->turn_deg * DEGREES), origin.forward);
            Frame frame = frame_facing(raised(at, patch->under ? -UNDER_M : 0), forward);
            paint_patch(&(Brush){site, frame, patch->color}, patch);
        }
}

void site_paint_yards(Site *site) {
    const TownPlan *plan = site->plan;
    for (int i = 0; i < plan->yards.count; i++)
        paint_patches(site, site->yards.items[i].plot.frame, plan->yards.items[i].paint);
    for (int i = 0; i < plan->places.count; i++)
        paint_patches(site, site->place_frames[i], plan->places.items[i].paint);
}
