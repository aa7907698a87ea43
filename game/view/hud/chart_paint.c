#include "game/view/hud/chart_paint.h"

#define FINEST_PIXEL_M 1.25f
#define MOST_PIXELS 2048.0f
#define EDGE_FADE_PIXELS 40.0f

/* Muted, so that the route and the pins stand out. */
static const ScreenColor BEYOND = {0x1c, 0x22, 0x40, 255}, WATER = {0x24, 0x5c, 0x8f, 255},
                         SHADE = {0x20, 0x2f, 0x48, 255}, TARMAC = {0xe9, 0xe2, 0xd2, 255},
                         PAVED = {0x4a, 0x53, 0x78, 255}, BUILT = {0x6f, 0x78, 0xa3, 255};

typedef struct {
    ChartImage image;
    float *heights;
} Sheet;

static ScreenColor mixed(ScreenColor a, ScreenColor b, float share) {
    return (ScreenColor){(uint8_t)lerpf(a.r, b.r, share), (uint8_t)lerpf(a.g, b.g, share),
                         (uint8_t)lerpf(a.b, b.b, share), 255};
}

static ScreenColor color_of(const Surface *surface, Vec3 normal) {
    ScreenColor own = color_to_screen(surface->color);
    /* Lit from the north-west, as maps are. */
    float light = clampf(0.34f + 0.45f * (normal.y - normal.x), 0.15f, 0.55f);
    bool earthy = own.r > own.b + 24;
    switch (surface->kind) {
    case SURFACE_ROAD:
        return earthy ? mixed(own, TARMAC, 0.35f) : TARMAC;
    case SURFACE_LAND:
    case SURFACE_VERGE:
        return mixed(SHADE, own, light);
    case SURFACE_HIDDEN:
        return BUILT;
    default:
        return PAVED;
    }
}

static void fill_row(Sheet *sheet, int row, Vec3 from, Vec3 to, ScreenColor color) {
    int first = (int)maxf(ceilf(from.x), 0);
    int last = (int)minf(floorf(to.x), (float)sheet->image.width - 1);
    float rise = (to.z - from.z) / maxf(to.x - from.x, 1e-3f);
    for (int column = first; column <= last; column++) {
        size_t index = (size_t)row * sheet->image.width + column;
        float z = from.z + rise * ((float)column - from.x);
        if (z <= sheet->heights[index])
            continue;
        sheet->heights[index] = z;
        sheet->image.pixels[index] = color;
    }
}

/* Its corners are in pixels, with their heights. */
static void fill_triangle(Sheet *sheet, const Vec3 corners[3], ScreenColor color) {
    Vec3 low = vec3_min(corners[0], vec3_min(corners[1], corners[2]));
    Vec3 high = vec3_max(corners[0], vec3_max(corners[1], corners[2]));
    int last = (int)minf(floorf(high.y), (float)sheet->image.height - 1);
    for (int row = (int)maxf(ceilf(low.y), 0); row <= last; row++) {
        Vec3 from = {INFINITY}, to = {-INFINITY};
        for (int i = 0; i < 3; i++) {
            Vec3 a = corners[i], b = corners[(i + 1) % 3];
            if (a.y == b.y || (a.y - (float)row) * (b.y - (float)row) > 0)
                continue;
            Vec3 crossing = vec3_lerp(a, b, ((float)row - a.y) / (b.y - a.y));
            from = crossing.x < from.x ? crossing : from;
            to = crossing.x > to.x ? crossing : to;
        }
        if (from.x <= to.x)
            fill_row(sheet, row, from, to, color);
    }
}

static void paint_triangle(Sheet *sheet, const Town *town, int triangle) {
    const ChartImage *image = &sheet->image;
    Vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = town->vertices[town->corners[3 * triangle + i]];
    Vec3 normal =
        vec3_unit(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    if (normal.z < 0.05f)
        return;
    for (int i = 0; i < 3; i++)
        corners[i] = (Vec3){(corners[i].x - image->origin.x) / image->pixel_m - 0.5f,
                            (corners[i].y - image->origin.y) / image->pixel_m - 0.5f, corners[i].z};
    fill_triangle(sheet, corners, color_of(&town->surfaces[town->surface_ids[triangle]], normal));
}

static void fade_edges(const ChartImage *image) {
    for (int row = 0; row < image->height; row++)
        for (int column = 0; column < image->width; column++) {
            float inside = minf(minf((float)row, (float)(image->height - 1 - row)),
                                minf((float)column, (float)(image->width - 1 - column)));
            ScreenColor *pixel = &image->pixels[(size_t)row * image->width + column];
            if (inside < EDGE_FADE_PIXELS)
                *pixel = mixed(BEYOND, *pixel, inside / EDGE_FADE_PIXELS);
        }
}

ChartImage chart_paint(const Town *town) {
    float width_m = (float)town->columns * CHUNK_M, height_m = (float)town->rows * CHUNK_M;
    float pixel_m = maxf(FINEST_PIXEL_M, maxf(width_m, height_m) / MOST_PIXELS);
    Sheet sheet = {
        {NULL, (int)(width_m / pixel_m), (int)(height_m / pixel_m), town->origin, pixel_m}};
    size_t count = (size_t)sheet.image.width * sheet.image.height;
    AUTO_FREE float *heights = sheet.heights = memory_resize(NULL, count, sizeof *heights);
    sheet.image.pixels = memory_resize(NULL, count, sizeof *sheet.image.pixels);
    for (size_t i = 0; i < count; i++) {
        heights[i] = town->water_z;
        sheet.image.pixels[i] = WATER;
    }
    for (int triangle = 0; triangle < town->triangle_count; triangle++)
        paint_triangle(&sheet, town, triangle);
    fade_edges(&sheet.image);
    return sheet.image;
}
