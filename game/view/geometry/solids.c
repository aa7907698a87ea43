#include "game/view/geometry/solids.h"

#include <stdlib.h>

#include "game/engine/defs/outline.h"
#include "game/engine/random.h"

enum { ARCH_STEPS = 8, MAX_LOFT_RINGS = 64 + 8 * (ARCH_STEPS + 3) };

typedef struct {
    const Shape *shape;
    float detail;
    Mesh *mesh;
    MeshPart *part;
} Builder;

/* Seeded by the place, so that faces which share a corner stay joined. */
static Vec3 jittered(Vec3 point, float amount) {
    uint64_t place =
        (uint64_t)(lroundf(point.x * 64) * 73856093 ^ lroundf(point.y * 64) * 19349663 ^
                   lroundf(point.z * 64) * 83492791);
    return amount > 0 ? vec3_step(point, random_in_cone(&(Random){place}, PI), amount) : point;
}

static void add_face(const Builder *builder, const Finish *finish, const Vec3 *points, int count) {
    Vertex corners[4];
    for (int i = 0; i < count; i++)
        corners[i] = (Vertex){jittered(points[i], builder->shape->jitter), .finish = *finish};
    mesh_add_face(builder->mesh, builder->part, corners, count);
}

static void add_quad(const Builder *builder, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    add_face(builder, &builder->shape->finish, (Vec3[]){a, b, c, d}, 4);
}

static void build_box(const Builder *builder) {
    static const Vec2 AROUND[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    Vec3 half = vec3_scale(builder->shape->box, 0.5f), low[4], high[4];
    Vec2 taper = builder->shape->taper;
    for (int i = 0; i < 4; i++) {
        low[i] = (Vec3){AROUND[i].x * half.x, AROUND[i].y * half.y, -half.z};
        high[i] = (Vec3){low[i].x * taper.x, low[i].y * taper.y, half.z};
    }
    for (int i = 0; i < 4; i++)
        add_quad(builder, low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]);
    add_quad(builder, high[0], high[1], high[2], high[3]);
    add_quad(builder, low[3], low[2], low[1], low[0]);
}

static Vec3 turned(Vec2 profile, int segment, int segments) {
    float angle_rad = 2 * PI * (float)(segment % segments) / (float)segments;
    return (Vec3){profile.x * cosf(angle_rad), profile.x * sinf(angle_rad), profile.y};
}

static void build_lathe(const Builder *builder) {
    const Vec2 *profile = builder->shape->lathe.items;
    int segments = (int)maxf(3, roundf((float)builder->shape->segments * builder->detail));
    for (int i = 0; i + 1 < builder->shape->lathe.count; i++)
        for (int s = 0; s < segments; s++)
            add_quad(builder, turned(profile[i], s, segments), turned(profile[i], s + 1, segments),
                     turned(profile[i + 1], s + 1, segments), turned(profile[i + 1], s, segments));
}

/* Twice the triangle's area as seen from -y; positive if it runs anticlockwise. */
static float turn_of(Vec3 a, Vec3 b, Vec3 c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

static bool is_ear(const Vec3 *ring, int count, int tip) {
    Vec3 a = ring[(tip + count - 1) % count], b = ring[tip], c = ring[(tip + 1) % count];
    for (int i = 0; i < count; i++)
        if (turn_of(a, b, ring[i]) > 1e-7f && turn_of(b, c, ring[i]) > 1e-7f &&
            turn_of(c, a, ring[i]) > 1e-7f)
            return false;
    return turn_of(a, b, c) >= 0;
}

/* Closes an end by clipping ears off its outline, which runs anticlockwise as seen from -y. */
static void add_cap(const Builder *builder, const Vec3 *outline, int count, bool facing_front) {
    Vec3 ring[MAX_OUTLINE_POINTS];
    for (int i = 0; i < count; i++)
        ring[i] = outline[i];
    for (; count >= 3; count--) {
        int tip = 0;
        while (tip < count - 1 && !is_ear(ring, count, tip))
            tip++;
        Vec3 a = ring[(tip + count - 1) % count], c = ring[(tip + 1) % count];
        add_face(builder, &builder->shape->finish,
                 (Vec3[]){facing_front ? a : c, ring[tip], facing_front ? c : a}, 3);
        for (int i = tip; i + 1 < count; i++)
            ring[i] = ring[i + 1];
    }
}

static void build_extrusion(const Builder *builder) {
    const Vec2 *outline = builder->shape->extrude.items;
    int count = builder->shape->extrude.count;
    float area = outline_area(outline, count);
    Vec3 front[MAX_OUTLINE_POINTS], back[MAX_OUTLINE_POINTS];
    for (int i = 0; i < count; i++) {
        Vec2 point = outline[area >= 0 ? i : count - 1 - i];
        front[i] = (Vec3){point.x, -builder->shape->depth / 2, point.y};
        back[i] = (Vec3){point.x, builder->shape->depth / 2, point.y};
    }
    for (int i = 0; i < count; i++)
        add_quad(builder, front[i], back[i], back[(i + 1) % count], front[(i + 1) % count]);
    add_cap(builder, front, count, true);
    add_cap(builder, back, count, false);
}

/* The sections' own places along y, and more of them around each arch. */
static int place_rings(const Builder *builder, float *places) {
    const Shape *shape = builder->shape;
    int count = 0, steps = (int)maxf(3, roundf(ARCH_STEPS * builder->detail));
    for (int i = 0; i < shape->loft.count; i++)
        places[count++] = shape->loft.items[i].y;
    float first = shape->loft.items[0].y, last = shape->loft.items[shape->loft.count - 1].y;
    for (int i = 0; i < shape->arches.count; i++) {
        const LoftArch *arch = &shape->arches.items[i];
        for (int step = -1; step <= steps + 1; step++) {
            /* The first and last stand just outside the arch, and give it upright sides. */
            float reach = step < 0 || step > steps ? 1.03f : 0.999f;
            float angle_rad = PI * clampf((float)step / (float)steps, 0, 1);
            places[count++] =
                clampf(arch->at.x - reach * arch->radius * cosf(angle_rad), first, last);
        }
    }
    qsort(places, count, sizeof *places, compare_floats);
    return count;
}

static Vec3 notched(const Shape *shape, Vec3 point) {
    for (int i = 0; i < shape->arches.count; i++) {
        const LoftArch *arch = &shape->arches.items[i];
        float along = point.y - arch->at.x;
        if (fabsf(along) < arch->radius && point.x >= arch->from_x)
            point.z =
                maxf(point.z, arch->at.y + sqrtf(arch->radius * arch->radius - along * along));
    }
    return point;
}

/* The whole outline at `y`: up the +x side, then down the other. */
static void ring_at(const Shape *shape, float y, Vec3 *ring) {
    const LoftSection *section = shape->loft.items;
    while (section + 2 < shape->loft.items + shape->loft.count && section[1].y <= y)
        section++;
    float share = rampf(section[0].y, section[1].y, y);
    int half = section->points.count;
    for (int i = 0; i < half; i++) {
        Vec2 from = section[0].points.items[i], to = section[1].points.items[i];
        ring[i] = notched(shape, (Vec3){lerpf(from.x, to.x, share), y, lerpf(from.y, to.y, share)});
        ring[2 * half - 1 - i] = (Vec3){-ring[i].x, y, ring[i].z};
    }
}

static const Finish *finish_at(const Shape *shape, float y, int edge) {
    const Finish *finish = &shape->finish;
    for (int i = 0; i < shape->patches.count; i++) {
        const LoftPatch *patch = &shape->patches.items[i];
        if (y >= patch->y.min && y <= patch->y.max && (float)edge >= patch->edges.min &&
            (float)edge <= patch->edges.max)
            finish = &patch->finish;
    }
    return finish;
}

static void build_loft(const Builder *builder) {
    const Shape *shape = builder->shape;
    float places[MAX_LOFT_RINGS];
    int rings = place_rings(builder, places), count = 2 * shape->loft.items[0].points.count;
    Vec3 near[MAX_OUTLINE_POINTS] = {0}, far[MAX_OUTLINE_POINTS] = {0};
    ring_at(shape, places[0], near);
    add_cap(builder, near, count, true);
    for (int r = 1; r < rings; r++) {
        ring_at(shape, places[r - 1], near);
        ring_at(shape, places[r], far);
        for (int i = 0; i < count; i++) {
            int next = (i + 1) % count, edge = i < count / 2 ? i : count - 2 - i;
            add_face(builder, finish_at(shape, (places[r - 1] + places[r]) / 2, edge),
                     (Vec3[]){near[i], far[i], far[next], near[next]}, 4);
        }
    }
    add_cap(builder, far, count, false);
}

/* Each corner takes the mean normal of the faces that meet there at a gentle angle. */
static void smooth(Mesh *mesh) {
    const float GENTLE_COSINE = 0.766f;
    Vertex *vertices = mesh->vertices.items;
    AUTO_FREE Vec3 *normals = memory_zeroed(mesh->vertices.count, sizeof(Vec3));
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        for (size_t j = 0; j < mesh->vertices.count; j++) {
            Vec3 apart = vec3_sub(vertices[i].position, vertices[j].position);
            if (vec3_dot(apart, apart) < 1e-8f &&
                vec3_dot(vertices[i].normal, vertices[j].normal) > GENTLE_COSINE)
                normals[i] = vec3_add(normals[i], vertices[j].normal);
        }
    }
    for (size_t i = 0; i < mesh->vertices.count; i++)
        vertices[i].normal = vec3_unit(normals[i]);
}

/* The picture reads the right way round from the front and from the back. */
static void project_texture(Mesh *mesh) {
    Bounds bounds = mesh_bounds(mesh);
    Vec3 size = vec3_max(vec3_sub(bounds.high, bounds.low), (Vec3){1e-6f, 1e-6f, 1e-6f});
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        float across = (vertex->position.x - bounds.low.x) / size.x;
        vertex->uv = (Vec2){vertex->normal.y > 0.01f ? 1 - across : across,
                            (bounds.high.z - vertex->position.z) / size.z};
    }
}

void solid_build(const Shape *shape, float detail, Mesh *mesh) {
    Builder builder = {shape, detail, mesh, mesh_part(mesh, shape->texture.target, NO_JOINT)};
    if (shape->lathe.count)
        build_lathe(&builder);
    else if (shape->extrude.count)
        build_extrusion(&builder);
    else if (shape->loft.count)
        build_loft(&builder);
    else
        build_box(&builder);
    if (shape->smooth)
        smooth(mesh);
    if (shape->texture.target)
        project_texture(mesh);
}
