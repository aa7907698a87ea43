/* Braking boards, chevrons and warnings of jumps. They are all triangles, so they are as sharp at
 * the lowest preset as at the highest. */
#include "game/view/geometry/road_span.h"

#define SIGN_GLOW 0.35f
/* Signs are drawn below at their true size, which is too small to read at racing speed. */
#define ENLARGED 1.3f
/* Keeps each layer clear of the one behind, as far off as signs are read. */
#define LAYER_M 0.03f

/* A board's plane, as a driver sees it. */
typedef struct {
    Mesh *mesh;
    Vec3 middle, right, facing;
} Board;

static void draw(const Board *board, const Vec2 *corners, int count, int layer, Color color) {
    Vec3 points[4];
    for (int i = 0; i < count; i++) {
        points[i] = vec3_step(board->middle, board->facing, (float)layer * LAYER_M);
        points[i] = vec3_step(points[i], board->right, ENLARGED * corners[i].x);
        points[i].z += ENLARGED * corners[i].y;
    }
    road_add_face(board->mesh, points, count, (Finish){color, .glow = SIGN_GLOW});
}

static void draw_box(const Board *board, Vec2 low, Vec2 high, int layer, Color color) {
    draw(board, (Vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4, layer, color);
}

/* Stands a blank board on `foot`, turned to a car `seen_from` stations before it. */
static Board put_up_at(const Span *span, Vec3 foot, Vec2 half_m, float up_m, int seen_from,
                       Color color) {
    up_m *= ENLARGED;
    Vec3 driver = course_station(span->course, span->index - seen_from)->center;
    Vec3 facing = vec3_unit(vec3_on_plane(vec3_sub(driver, foot), VEC3_UP));
    Board board = {span->mesh, vec3_step(foot, VEC3_UP, up_m), vec3_cross(VEC3_UP, facing), facing};
    draw_box(&board, (Vec2){-half_m.x, -half_m.y}, half_m, 0, color);
    draw_box(&board, (Vec2){half_m.x, -half_m.y}, (Vec2){-half_m.x, half_m.y}, 0,
             color_scale(CONCRETE, 0.2f));
    if (span->detail == ROAD_NEAR)
        road_add_post(span->mesh, vec3_step(vec3_step(foot, facing, -0.1f), VEC3_UP, -0.5f), facing,
                      (Vec3){0.14f, 0.14f, up_m + 0.5f}, color_scale(CONCRETE, 0.25f));
    return board;
}

static Board put_up(const Span *span, Vec2 half_m, float up_m, int seen_from, Color color) {
    Vec3 foot = span_behind_barrier(span, 0.6f + ENLARGED * half_m.x, 0, SOOT).at[0];
    return put_up_at(span, foot, half_m, up_m, seen_from, color);
}

/* A block of ink with notches cut from it in the board's colour. Returns its width. */
static float draw_digit(const Board *board, float left_m, char digit) {
    const float STROKE_M = 0.2f, WIDTH_M = 0.62f, HALF_M = 0.52f;
    float right_m = left_m + (digit == '1' ? STROKE_M : WIDTH_M), inner_m = HALF_M - STROKE_M;
    draw_box(board, (Vec2){left_m, -HALF_M}, (Vec2){right_m, HALF_M}, 1, SOOT);
    if (digit == '0')
        draw_box(board, (Vec2){left_m + STROKE_M, -inner_m}, (Vec2){right_m - STROKE_M, inner_m}, 2,
                 CHALK);
    if (digit == '5') {
        draw_box(board, (Vec2){left_m + STROKE_M, STROKE_M / 2}, (Vec2){right_m + 0.03f, inner_m},
                 2, CHALK);
        draw_box(board, (Vec2){left_m - 0.03f, -inner_m}, (Vec2){right_m - STROKE_M, -STROKE_M / 2},
                 2, CHALK);
    }
    return right_m - left_m;
}

static void add_braking_board(const Span *span, const char *digits) {
    const Vec2 HALF_M = {1.15f, 0.85f};
    Board board = put_up(span, HALF_M, 2.2f, 20, CHALK);
    draw_box(&board, (Vec2){-HALF_M.x, 0.68f}, HALF_M, 1, span->track->stripe);
    for (float left_m = digits[0] == '1' ? -0.88f : -0.7f; *digits; digits++)
        left_m += draw_digit(&board, left_m, *digits) + 0.16f;
}

/* It points right if `direction` is 1, and left if it is -1. */
static void draw_chevron(const Board *board, float middle_m, float direction, Color behind) {
    const float HALF_M = 0.55f, STROKE_M = 0.46f;
    Color ink = behind.r + 2 * behind.g + behind.b > 1.6f ? SOOT : CHALK;
    float left_m = middle_m - STROKE_M / 2, lean_m = direction * 0.28f;
    const Vec2 spine[] = {
        {left_m - lean_m, -HALF_M}, {left_m + lean_m, 0}, {left_m - lean_m, HALF_M}};
    for (int i = 0; i < 2; i++) {
        Vec2 low = spine[i], high = spine[i + 1];
        draw(board, (Vec2[]){low, {low.x + STROKE_M, low.y}, {high.x + STROKE_M, high.y}, high}, 4,
             2, ink);
    }
}

/* It stands on the outside, and points across the road. */
static void add_chevron(const Span *span) {
    Board board = put_up(span, (Vec2){0.75f, 0.75f}, 2, 12, span->track->stripe);
    draw_chevron(&board, 0, side_sign(span->side), span->track->stripe);
}

/* Each half has the colour of the road that it points to. */
void road_add_fork_sign(const Span *span, const Junction *junction) {
    const Fork *fork = &span->plan->main->forks[span->plan->route - 1];
    Color colors[2];
    colors[junction->side] =
        span->course->stations[(fork->first + fork->route_last) / 2].surface->color;
    colors[1 - junction->side] =
        span->plan->main->stations[(fork->first + fork->last) / 2].surface->color;
    Vec3 foot = vec3_lerp(junction->corners[LEFT], junction->corners[RIGHT], 0.5f);
    Board board = put_up_at(span, foot, (Vec2){1.7f, 0.85f}, 3.6f, 16, CHALK);
    for (int side = LEFT; side <= RIGHT; side++) {
        float middle_m = -side_sign(side) * 0.82f;
        draw_box(&board, (Vec2){middle_m - 0.76f, -0.73f}, (Vec2){middle_m + 0.76f, 0.73f}, 1,
                 colors[side]);
        draw_chevron(&board, middle_m, -side_sign(side), colors[side]);
    }
}

static void add_jump_warning(const Span *span) {
    Board board = put_up(span, (Vec2){1, 0.85f}, 2.3f, 20, WARNING_YELLOW);
    draw(&board, (Vec2[]){{-0.8f, -0.6f}, {0.1f, -0.6f}, {0.1f, -0.1f}}, 3, 1, SOOT);
    draw(&board, (Vec2[]){{-0.2f, 0}, {0.45f, 0.32f}, {0.36f, 0.48f}, {-0.29f, 0.16f}}, 4, 1, SOOT);
    draw(&board, (Vec2[]){{0.53f, 0.17f}, {0.82f, 0.61f}, {0.28f, 0.63f}}, 3, 1, SOOT);
}

/* A tall banner beside the lip, to show where it is from beyond a crest. */
static void add_take_off_banner(const Span *span) {
    const float HALF_M = 0.45f;
    Board board = put_up(span, (Vec2){HALF_M, 1.7f}, 3.1f, 20, WARNING_YELLOW);
    for (int i = 0; i < 4; i++) {
        float low_m = 0.8f * (float)i - 1.6f;
        const Vec2 band[] = {{-HALF_M, low_m},
                             {HALF_M, low_m + 0.4f},
                             {HALF_M, low_m + 0.8f},
                             {-HALF_M, low_m + 0.4f}};
        draw(&board, band, 4, 1, SOOT);
    }
}

void road_add_sign(const Span *span) {
    static const char *const DISTANCES[] = {
        [SIGN_50_M] = "50", [SIGN_100_M] = "100", [SIGN_150_M] = "150"};
    RoadSign sign = road_plan_at(span->plan, span->index)->sides[span->side].sign;
    if (sign == SIGN_CHEVRON)
        add_chevron(span);
    else if (sign == SIGN_JUMP_AHEAD)
        add_jump_warning(span);
    else if (sign == SIGN_TAKE_OFF)
        add_take_off_banner(span);
    else if (sign != SIGN_NONE)
        add_braking_board(span, DISTANCES[sign]);
}
