#include "game/view/geometry/facade.h"

#include <ctype.h>
#include <string.h>

#include "game/engine/defs/windows.h"
#include "game/engine/random.h"

#define FRAME_M 0.14f

/* Seen from outside. */
typedef struct {
    Mesh *mesh;
    Vec3 middle, right, out;
    float length_m;
    int columns;
} Wall;

static void add_rectangle(const Wall *wall, Vec3 foot, Vec2 size, Finish low, Finish high) {
    Vec3 left = vec3_step(foot, wall->right, -size.x / 2);
    Vec3 right = vec3_step(foot, wall->right, size.x / 2);
    Vertex corners[] = {{left, .finish = low},
                        {right, .finish = low},
                        {vec3_step(right, VEC3_UP, size.y), .finish = high},
                        {vec3_step(left, VEC3_UP, size.y), .finish = high}};
    mesh_add_face(wall->mesh, mesh_part(wall->mesh, NULL, NO_JOINT), corners, 4);
}

static void add_surround(const Wall *wall, const Windows *windows, Vec3 sill) {
    Vec2 size = windows->size;
    Finish shutters = {windows->shutters}, frame = {windows->frame};
    if (windows->shutters.a > 0)
        add_rectangle(wall, vec3_step(sill, wall->out, 0.03f), (Vec2){2.1f * size.x, size.y},
                      shutters, shutters);
    if (windows->frame.a > 0)
        add_rectangle(wall, vec3_step(vec3_step(sill, wall->out, 0.05f), VEC3_UP, -1.5f * FRAME_M),
                      (Vec2){size.x + 2 * FRAME_M, size.y + 2.5f * FRAME_M}, frame, frame);
}

/* A window's `glow` is its lot in the draw for which are lit, and 0 always wins. */
static void add_pane(const Wall *wall, const Shape *shape, Vec3 sill, Vec2 size, float lot) {
    Finish high = {shape->finish.color, PAINT_WINDOW, maxf(shape->finish.gloss, 0.5f),
                   shape->windows->shop ? 0 : lerpf(0.01f, 1, lot)};
    Finish low = high;
    low.color = color_scale(high.color, 0.45f + 0.3f * lot);
    add_rectangle(wall, sill, size, low, high);
}

static void add_row(const Wall *wall, const Shape *shape, int row, int level, Random *random) {
    const Windows *windows = shape->windows;
    float z = (float)row * windows->storey_m;
    /* From furthest off, one band stands for two rows. */
    float rows = level < 3 ? 1 : row % 2 ? 0 : row + 1 < windows->rows ? 2 : 1;
    float step_m = wall->length_m / (float)wall->columns;
    Vec3 middle = vec3_step(wall->middle, VEC3_UP, z);
    /* Far off, depth is too coarse to tell a pane from a wall that is close behind it. */
    Vec3 proud = vec3_scale(wall->out, 0.08f + 0.06f * (float)(level * level));
    for (int column = 0; column < wall->columns; column++) {
        float lot = random_unit(random);
        Vec3 sill =
            vec3_step(middle, wall->right, ((float)column + 0.5f) * step_m - wall->length_m / 2);
        if (level == 0)
            add_surround(wall, windows, sill);
        if (level <= 1)
            add_pane(wall, shape, vec3_add(sill, proud), windows->size, lot);
        else if (column == 0)
            add_pane(wall, shape, vec3_add(middle, proud),
                     (Vec2){wall->length_m - step_m + windows->size.x,
                            rows * windows->size.y * minf(windows->size.x / step_m + 0.1f, 1)},
                     lot);
    }
}

void windows_build(const Shape *shape, int level, Mesh *mesh) {
    const Windows *windows = shape->windows;
    const int columns[] = {windows->front, windows->sides, windows->back, windows->sides};
    Random random = {(uint64_t)lroundf(fabsf(shape->at.x + 7 * shape->at.z + windows->walls.x))};
    Vec3 out = VEC3_FORWARD;
    for (int side = 0; side < 4; side++) {
        Vec2 walls = side % 2 ? (Vec2){windows->walls.y, windows->walls.x} : windows->walls;
        Wall wall = {mesh,         vec3_scale(out, walls.y / 2), {-out.y, out.x, 0}, out, walls.x,
                     columns[side]};
        for (int row = 0; wall.columns > 0 && row < windows->rows; row++)
            add_row(&wall, shape, row, level, &random);
        out = wall.right;
    }
}

/* Each pair of digits is a point, 0 to 4 across and 0 to 6 up. A space lifts the pen. */
static const char *const STROKES['Z' + 1] = {
    ['A'] = "002640 1232",
    ['B'] = "000636453342413000 0333",
    ['C'] = "4536160501103041",
    ['D'] = "00063645413000",
    ['E'] = "46060040 0333",
    ['F'] = "460600 0333",
    ['G'] = "4616050110404323",
    ['H'] = "0006 4046 0343",
    ['I'] = "2026 1030 1636",
    ['J'] = "4641301001",
    ['K'] = "0006 461340",
    ['L'] = "060040",
    ['M'] = "0006234640",
    ['N'] = "00064046",
    ['O'] = "100105163645413010",
    ['P'] = "00063645443303",
    ['Q'] = "100105163645413010 2240",
    ['R'] = "00063645443303 2340",
    ['S'] = "46160504133342413000",
    ['T'] = "0646 2620",
    ['U'] = "060110304146",
    ['V'] = "062046",
    ['W'] = "0610243046",
    ['X'] = "0046 0640",
    ['Y'] = "062346 2320",
    ['Z'] = "06460040",
};

static void add_stroke(Mesh *mesh, const Finish *finish, Vec3 from, Vec3 to) {
    const float HALF_WIDTH = 0.085f;
    Vec3 along = vec3_scale(vec3_unit(vec3_sub(to, from)), HALF_WIDTH);
    Vec3 across = {-along.z, 0, along.x};
    from = vec3_step(from, along, -0.7f);
    to = vec3_step(to, along, 0.7f);
    Vertex corners[] = {{vec3_sub(from, across), .finish = *finish},
                        {vec3_sub(to, across), .finish = *finish},
                        {vec3_add(to, across), .finish = *finish},
                        {vec3_add(from, across), .finish = *finish}};
    mesh_add_face(mesh, mesh_part(mesh, NULL, NO_JOINT), corners, 4);
}

static Vec3 letter_point(const char *digits, float left) {
    return (Vec3){left + 0.135f * (float)(digits[0] - '0'), 0,
                  0.14f * (float)(digits[1] - '0' - 3)};
}

void lettering_build(const Shape *shape, Mesh *mesh) {
    const float ADVANCE = 0.86f, WIDTH = 0.54f;
    int count = (int)strlen(shape->text);
    for (int i = 0; i < count; i++) {
        int letter = toupper((unsigned char)shape->text[i]);
        float left = ((float)i - (float)(count - 1) / 2) * ADVANCE - WIDTH / 2;
        for (const char *pen = letter <= 'Z' ? STROKES[letter] : NULL; pen && pen[2];) {
            bool lifted = pen[2] == ' ';
            if (!lifted)
                add_stroke(mesh, &shape->finish, letter_point(pen, left),
                           letter_point(pen + 2, left));
            pen += lifted ? 3 : 2;
        }
    }
}
