#include "game/engine/defs/texture.h"

#include <png.h>

#include "game/engine/random.h"

static const Field LAYER_FIELDS[] = {
    FIELD(TextureLayer, pattern, FIELD_ENUM, "What covers the picture",
          .names = NAMES("fill", "noise", "checker", "disc", "stroke")),
    FIELD(TextureLayer, color, FIELD_COLOR, "Its colour and opacity", .fallback = {1, 1, 1, 1}),
    FIELD(TextureLayer, cells, FIELD_FLOAT, "Noise or checker cells, across and down", 1, 1024,
          .fallback = {8, 8}),
    FIELD(TextureLayer, at, FIELD_FLOAT,
          "A disc's centre, or a shift of a stroke, in pixels from the top left", -8192, 8192),
    FIELD(TextureLayer, radius, FIELD_FLOAT, "Of a disc, or half a stroke's width, in pixels", 0,
          8192, .fallback = {4}),
    FIELD(TextureLayer, softness, FIELD_FLOAT, "The width of the fading edge, in pixels", 1, 8192,
          .fallback = {1}),
    FIELD(TextureLayer, roughness, FIELD_FLOAT, "How far noise eats into the edge, in pixels", 0,
          8192),
    FIELD(TextureLayer, points, FIELD_LIST, "A stroke's path, in pixels", 0, 64,
          .item = ITEM(Vec2, FIELD_FLOAT, -8192, 8192)),
    {0},
};
static const Schema LAYER_SCHEMA = {"texture layer", sizeof(TextureLayer), LAYER_FIELDS};

static const Field TEXTURE_FIELDS[] = {
    FIELD(Texture, width, FIELD_INT, "In pixels", 1, TEXTURE_MAX_SIDE, .fallback = {64}),
    FIELD(Texture, height, FIELD_INT, "In pixels", 1, TEXTURE_MAX_SIDE, .fallback = {64}),
    FIELD(Texture, layers, FIELD_LIST, "Painted in order, onto a clear picture", 0, 64,
          .item = ITEM_STRUCT(TextureLayer, LAYER_SCHEMA)),
    FIELD(Texture, pixels, FIELD_BYTES),
    {0},
};

static bool check_effort(const void *value, Error *err) {
    enum { MOST_PAINTED_PIXELS = 16 << 20 };
    const Texture *texture = value;
    return (int64_t)texture->width * texture->height * texture->layers.count <=
               MOST_PAINTED_PIXELS ||
           error_set(err, "width times height times layers is over %d; use a PNG file",
                     MOST_PAINTED_PIXELS);
}

static const Schema TEXTURE_SCHEMA = {
    "texture", sizeof(Texture), TEXTURE_FIELDS,
    "A picture for models, roads and particles. A `.png` file in the folder is a texture too.",
    check_effort};

static float distance_to_path(const TextureLayer *layer, Vec3 pixel) {
    float nearest = layer->pattern == PATTERN_DISC ? vec3_length(pixel) : INFINITY;
    for (int i = 0; i + 1 < layer->points.count; i++) {
        Vec3 from = {layer->points.items[i].x, layer->points.items[i].y};
        Vec3 to = {layer->points.items[i + 1].x, layer->points.items[i + 1].y};
        Vec3 run = vec3_sub(to, from);
        float along = vec3_dot(vec3_sub(pixel, from), run) / maxf(vec3_dot(run, run), 1e-6f);
        nearest = minf(nearest, vec3_distance(pixel, vec3_step(from, run, clampf(along, 0, 1))));
    }
    return nearest;
}

static float coverage(const Texture *texture, int layer_index, float x, float y) {
    const TextureLayer *layer = &texture->layers.items[layer_index];
    Vec2 cell = {x / texture->width * layer->cells.x, y / texture->height * layer->cells.y};
    if (layer->pattern == PATTERN_FILL)
        return 1;
    if (layer->pattern == PATTERN_CHECKER)
        return (float)(((int)cell.x + (int)cell.y) % 2);
    bool noisy = layer->pattern == PATTERN_NOISE || layer->roughness > 0;
    float noise = noisy ? noise_at(layer_index, cell.x, cell.y, (int)layer->cells.x) : 0;
    if (layer->pattern == PATTERN_NOISE)
        return noise;
    float distance = distance_to_path(layer, (Vec3){x - layer->at.x, y - layer->at.y});
    return smooth_rampf(0, layer->softness, layer->radius - distance - noise * layer->roughness);
}

static void paint_pixel(const Texture *texture, int x, int y, uint8_t *pixel) {
    Vec3 color = {0};
    float opacity = 0;
    for (int i = 0; i < texture->layers.count; i++) {
        Color ink = texture->layers.items[i].color;
        float share = ink.a * coverage(texture, i, (float)x + 0.5f, (float)y + 0.5f);
        opacity = lerpf(opacity, 1, share);
        /* A clear pixel takes the ink's colour too, so that filtering leaves no dark fringe. */
        color = vec3_lerp(color, (Vec3){ink.r, ink.g, ink.b}, opacity > 0 ? share / opacity : 1);
    }
    float levels[] = {color.x, color.y, color.z, opacity * opacity};
    for (int i = 0; i < 4; i++)
        pixel[i] = (uint8_t)(sqrtf(clampf(levels[i], 0, 1)) * 255 + 0.5f);
}

static void allocate_pixels(Texture *texture, Arena *arena) {
    texture->pixels.count = 4 * texture->width * texture->height;
    texture->pixels.items = arena_zeroed(arena, texture->pixels.count, 1);
}

static void paint(void *definition, Arena *arena) {
    Texture *texture = definition;
    allocate_pixels(texture, arena);
    for (int y = 0; y < texture->height; y++)
        for (int x = 0; x < texture->width; x++)
            paint_pixel(texture, x, y, &texture->pixels.items[4 * (y * texture->width + x)]);
}

static bool read_png(const Buffer *bytes, Arena *arena, void *definition, Error *err) {
    Texture *texture = definition;
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, bytes->data, bytes->size))
        return error_set(err, "it is not a PNG picture (%s)", image.message);
    if (image.width > TEXTURE_MAX_SIDE || image.height > TEXTURE_MAX_SIDE) {
        png_image_free(&image);
        return error_set(err, "it is %u by %u pixels, expected at most %d each way", image.width,
                         image.height, TEXTURE_MAX_SIDE);
    }
    texture->width = (int32_t)image.width;
    texture->height = (int32_t)image.height;
    allocate_pixels(texture, arena);
    image.format = PNG_FORMAT_RGBA;
    return png_image_finish_read(&image, NULL, texture->pixels.items, 0, NULL) ||
           error_set(err, "the picture is damaged (%s)", image.message);
}

static bool check_pixels(const void *definition, Error *err) {
    const Texture *texture = definition;
    return texture->pixels.count == 4 * texture->width * texture->height ||
           error_set(err, "its pixels do not match its size");
}

const AssetKind TEXTURE_KIND = {"textures", &TEXTURE_SCHEMA, ".png", read_png, paint, check_pixels};
