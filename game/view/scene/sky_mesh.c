#include "game/view/scene/sky_mesh.h"

#include "game/engine/random.h"
#include "game/view/scene/packed_mesh.h"

enum { DOME_SECTORS = 32, MOST_STARS = 700, MOST_CLOUDS = 46, DISC_SIDES = 24, PUFF_SIDES = 9 };

static Vec3 direction_of(float bearing_rad, float height_rad) {
    return (Vec3){sinf(bearing_rad) * cosf(height_rad), cosf(bearing_rad) * cosf(height_rad),
                  sinf(height_rad)};
}

Vec3 sky_sunward(const Sky *sky) {
    return direction_of(sky->sun_bearing_deg * DEGREES, sky->sun_height_deg * DEGREES);
}

/* The colour's opacity says how much it hides of the gradient. */
static uint32_t add_corner(Mesh *mesh, Vec3 direction, Color color) {
    *GROWING_PUSH(mesh->vertices) =
        (Vertex){direction, VEC3_UP, .finish = {color, PAINT_SKY, .gloss = color.a}};
    return (uint32_t)mesh->vertices.count - 1;
}

static void add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    mesh_add_triangle(mesh_part(mesh, NULL, NO_JOINT), a, b, c);
}

/* Between two rings of corners, the outer or lower of which ends at the mesh's last. */
static void join_rings(Mesh *mesh, uint32_t sides) {
    uint32_t outer = (uint32_t)mesh->vertices.count - sides, inner = outer - sides;
    for (uint32_t i = 0; i < sides; i++) {
        uint32_t next = (i + 1) % sides;
        add_triangle(mesh, inner + i, outer + i, outer + next);
        add_triangle(mesh, inner + i, outer + next, inner + next);
    }
}

static void add_dome(Mesh *mesh) {
    /* Closest where the gradient turns fastest. */
    static const float HEIGHTS_DEG[] = {90, 55, 38, 28, 21, 15, 10, 6, 3, 0, -5};
    for (size_t ring = 0; ring < COUNT_OF(HEIGHTS_DEG); ring++) {
        for (int i = 0; i < DOME_SECTORS; i++)
            add_corner(mesh,
                       direction_of(2 * PI * (float)i / DOME_SECTORS, HEIGHTS_DEG[ring] * DEGREES),
                       (Color){0});
        if (ring > 0)
            join_rings(mesh, DOME_SECTORS);
    }
}

/* A flat piece of the sky, measured in radians to the right of and above its middle. */
typedef struct {
    Vec3 middle, right, up;
} Pane;

static Pane pane_at(Vec3 direction) {
    Vec3 right = vec3_unit(vec3_cross(direction, (Vec3){1e-3f, 0, 1}));
    return (Pane){direction, right, vec3_cross(right, direction)};
}

static Vec3 pane_point(Pane pane, float x, float y) {
    return vec3_step(vec3_step(pane.middle, pane.right, x), pane.up, y);
}

static Color with_opacity(Color color, float opacity) {
    color.a = opacity;
    return color;
}

static void add_ring(Mesh *mesh, Pane pane, float radius, int sides, Color color) {
    for (int i = 0; i < sides; i++) {
        float angle_rad = 2 * PI * (float)i / (float)sides;
        add_corner(mesh, pane_point(pane, radius * cosf(angle_rad), radius * sinf(angle_rad)),
                   color);
    }
}

static void add_disc(Mesh *mesh, Pane pane, float radius, int sides, Color color) {
    uint32_t first = (uint32_t)mesh->vertices.count;
    add_ring(mesh, pane, radius, sides, color);
    for (uint32_t i = 2; i < (uint32_t)sides; i++)
        add_triangle(mesh, first, first + i - 1, first + i);
}

static void add_stars(const Sky *sky, Mesh *mesh) {
    Random random = {1};
    for (int i = 0; sky->stars > 0 && i < MOST_STARS; i++) {
        Vec3 direction = random_in_cone(&random, 85 * DEGREES);
        float rank = random_unit(&random), bright = rank * rank * rank;
        float opacity = sky->stars * lerpf(0.3f, 1, bright) * rampf(0.05f, 0.3f, direction.z);
        if (opacity > 0.08f)
            add_disc(mesh, pane_at(direction), lerpf(0.0014f, 0.0028f, bright), 4,
                     (Color){0.9f, 0.92f, 1, opacity});
    }
}

static void add_sun(const Sky *sky, Mesh *mesh) {
    static const struct {
        float radius, opacity;
    } HALO[] = {{1, 0.75f}, {1.5f, 0.38f}, {2.6f, 0.14f}, {5, 0}};
    static const Vec3 CRATERS[] = {
        {-0.3f, 0.3f, 0.26f}, {0.35f, -0.1f, 0.18f}, {-0.1f, -0.5f, 0.14f}};
    bool moon = sky->night > MOON_FROM_NIGHT;
    Color face = moon ? (Color){0.9f, 0.92f, 0.86f, 1} : (Color){1, 0.98f, 0.85f, 1};
    Color glow = color_lerp(sky->sun, face, 0.3f);
    float radius = moon ? 0.036f : lerpf(0.055f, 0.036f, rampf(5, 30, sky->sun_height_deg));
    Pane pane = pane_at(sky_sunward(sky));
    for (size_t i = 0; i < COUNT_OF(HALO); i++) {
        add_ring(mesh, pane, radius * HALO[i].radius, DISC_SIDES,
                 with_opacity(glow, HALO[i].opacity * (moon ? 0.6f : 1)));
        if (i > 0)
            join_rings(mesh, DISC_SIDES);
    }
    add_disc(mesh, pane, radius, DISC_SIDES, face);
    for (size_t i = 0; moon && i < COUNT_OF(CRATERS); i++)
        add_disc(mesh, pane_at(pane_point(pane, CRATERS[i].x * radius, CRATERS[i].y * radius)),
                 CRATERS[i].z * radius, DISC_SIDES / 2, color_scale(face, 0.74f));
}

typedef struct {
    float bearing_rad, height_rad; /* of the middle of its flat base */
    float width_rad, tallness_rad;
    Color top, base;
} Cloud;

/* Its colour depends on height alone, so that the puffs run together into one shape. */
static uint32_t add_cloud_corner(Mesh *mesh, const Cloud *cloud, float x, float y) {
    return add_corner(mesh, direction_of(cloud->bearing_rad + x, cloud->height_rad + y),
                      color_lerp(cloud->base, cloud->top, rampf(0, 0.6f * cloud->tallness_rad, y)));
}

static void add_puff(Mesh *mesh, const Cloud *cloud, float x, Vec2 radii) {
    uint32_t middle = add_cloud_corner(mesh, cloud, x, 0);
    for (int i = 0; i <= PUFF_SIDES; i++) {
        float angle_rad = PI * (float)i / PUFF_SIDES;
        uint32_t corner =
            add_cloud_corner(mesh, cloud, x + radii.x * cosf(angle_rad), radii.y * sinf(angle_rad));
        if (i > 0)
            add_triangle(mesh, middle, corner - 1, corner);
    }
}

static void add_puffs(Mesh *mesh, const Cloud *cloud, int count, Random *random) {
    for (int i = 0; i < count; i++) {
        float place = ((float)i + random_between(random, 0.2f, 0.8f)) / (float)count;
        float rise = cloud->tallness_rad * sinf(PI * place) * random_between(random, 0.55f, 1);
        float half_width = maxf(1.25f * rise, 0.95f * cloud->width_rad / (float)count);
        add_puff(mesh, cloud, (place - 0.5f) * cloud->width_rad, (Vec2){half_width, rise});
    }
}

/* Lower clouds are further off, so they are smaller, flatter and hazier, and come first. */
static void add_clouds(const Sky *sky, Random random, float turn_rad, Mesh *mesh) {
    const float GOLDEN_ANGLE_RAD = 2.399963f;
    int count = sky->cloud.a > 0 ? (int)(MOST_CLOUDS * sky->cloud_cover * 1.5f) : 0;
    for (int i = 0; i < count; i++) {
        float near = (float)i / (float)count, size = random_between(&random, 0.7f, 1.3f);
        Cloud cloud = {turn_rad + (float)i * GOLDEN_ANGLE_RAD,
                       lerpf(3.5f, 24, near * near) * DEGREES,
                       size * lerpf(0.17f, 0.3f, near) * (0.7f + sky->cloud_cover),
                       size * lerpf(0.022f, 0.065f, near)};
        float opacity = minf(1.1f * sky->cloud.a, 1) * lerpf(0.7f, 1, near);
        Color shaded = color_lerp(sky->cloud, sky->shade, 0.3f);
        cloud.top = with_opacity(sky->cloud, opacity);
        cloud.base = with_opacity(shaded, 0.8f * opacity);
        add_puffs(mesh, &cloud, 6, &random);
        /* A lower, brighter bank in front gives it depth. */
        cloud.bearing_rad += cloud.width_rad * random_between(&random, -0.3f, 0.3f);
        cloud.height_rad -= 0.12f * cloud.tallness_rad;
        cloud.width_rad *= 0.8f;
        cloud.tallness_rad *= 0.5f;
        add_puffs(mesh, &cloud, 4, &random);
    }
}

static void add_clear_sky(const Sky *sky, Mesh *mesh) {
    add_dome(mesh);
    add_stars(sky, mesh);
    add_sun(sky, mesh);
}

void sky_mesh_build(const Sky *sky, Mesh *mesh) {
    add_clear_sky(sky, mesh);
    add_clouds(sky, (Random){(uint64_t)sky->sun_bearing_deg}, 0, mesh);
}

void sky_mesh_build_adrift(const Sky *sky, float turn_rad, Mesh *mesh) {
    add_clear_sky(sky, mesh);
    add_clouds(sky, (Random){1}, turn_rad, mesh);
}
