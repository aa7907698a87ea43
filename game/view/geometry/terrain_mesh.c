#include "game/view/geometry/terrain_mesh.h"

#define STRATUM_M 6.0f
#define MOST_STRATA 5

typedef struct {
    const Land *land;
    Mesh *mesh;
} Painter;

/* What covers the whole of one facet, which gives rock, snow and fields their crisp edges. */
typedef struct {
    Color color;
    float share, brightness;
    bool cliff;
} Cover;

static Cover cover_of(const Land *land, const TerrainNode *const *corners) {
    Vec3 a = corners[0]->position, b = corners[1]->position, c = corners[2]->position;
    Vec3 middle = vec3_lerp(a, vec3_lerp(b, c, 0.5f), 2.0f / 3);
    float steepness = 1 - vec3_unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a))).z;
    /* Each facet a shade apart from the next, so that even level fields show their low-poly cut. */
    float whim = land_noise(land, middle, 1, 9), brightness = 0.93f + 0.14f * whim;
    float snow_m = middle.z - land->snowline_m + 70 * (whim - 0.5f);
    if (snow_m > 0 && steepness < 0.09f + 0.14f * whim)
        return (Cover){land->snow, rampf(10, 60, corners[0]->clearance_m), 0.97f + 0.06f * whim};
    if (steepness > 0.1f + 0.08f * whim)
        return (Cover){land->rock, rampf(0.06f, 0.2f, steepness), brightness, true};
    float out_m = corners[0]->clearance_m;
    if (land->patches.count == 0 || out_m < 30 || corners[0]->inland_m < 30 ||
        land_noise(land, middle, 130, 10) < lerpf(0.6f, 0.3f, rampf(60, 400, out_m)))
        return (Cover){.brightness = brightness};
    float pick = 3 * land_noise(land, middle, 260, 11) + 0.2f * whim;
    int patch = (int)(pick * (float)land->patches.count) % land->patches.count;
    return (Cover){land->patches.items[patch], 0.85f, brightness};
}

static Vertex land_vertex(const Land *land, const TerrainNode *node, Cover cover) {
    Vec3 at = node->position;
    /* Beside the road it has the verge's colour, so that no seam shows. */
    float dryness =
        rampf(4, 30, node->clearance_m) * smooth_rampf(0.3f, 0.8f, land_noise(land, at, 90, 12));
    Color color = color_lerp(color_lerp(land->low, land->high, dryness), cover.color, cover.share);
    if (!land->quays && node->inland_m < 30)
        color = color_lerp(color, land->shore, rampf(2.2f, 1.2f, at.z - land->water_level_m));
    return (Vertex){at, .finish = {color_scale(color, cover.brightness * node->light)}};
}

static void add_face(const Painter *painter, const Vertex *corners, int count) {
    mesh_add_face(painter->mesh, mesh_part(painter->mesh, NULL, NO_JOINT), corners, count);
}

static void add_quay_wall(const Painter *painter, Vec3 from, Vec3 to) {
    const Land *land = painter->land;
    Finish top = {land->shore}, foot = {color_scale(land->shore, 0.3f)};
    float foot_z = land->water_level_m - 0.5f;
    add_face(painter,
             (Vertex[]){{to, .finish = top},
                        {from, .finish = top},
                        {{from.x, from.y, foot_z}, .finish = foot},
                        {{to.x, to.y, foot_z}, .finish = foot}},
             4);
}

/* Cuts the triangle along the shore, and drops a wall from the cut. */
static void add_quay(const Painter *painter, const TerrainNode *const *corners,
                     const Vertex *vertices) {
    Vertex dry[4];
    Vec3 cut[2] = {0};
    int count = 0;
    for (int i = 0; i < 3; i++) {
        float here_m = corners[i]->inland_m, next_m = corners[(i + 1) % 3]->inland_m;
        if (here_m >= 0)
            dry[count++] = vertices[i];
        if ((here_m >= 0) == (next_m >= 0))
            continue;
        dry[count] = vertices[i];
        dry[count++].position = cut[here_m < 0] = vec3_lerp(
            vertices[i].position, vertices[(i + 1) % 3].position, here_m / (here_m - next_m));
    }
    if (count == 0)
        return;
    add_face(painter, dry, count);
    add_quay_wall(painter, cut[0], cut[1]);
}

/* Keeps the part of an outline that is above a height, or with a `sign` of -1, below it. */
static int slice(const Vertex *outline, int count, float z, float sign, Vertex *kept) {
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        Vec3 here = outline[i].position, next = outline[(i + 1) % count].position;
        if (sign * (here.z - z) >= 0)
            kept[kept_count++] = outline[i];
        if ((here.z - z) * (next.z - z) < 0)
            kept[kept_count++] = (Vertex){vec3_lerp(here, next, rampf(here.z, next.z, z))};
    }
    return kept_count;
}

/* Cuts a cliff into level bands. A tall one gets thicker bands, and no more of them. */
static void add_strata(const Painter *painter, const Vertex *corners, float brightness) {
    const Land *land = painter->land;
    float low_z = minf(corners[0].position.z, minf(corners[1].position.z, corners[2].position.z));
    float high_z = maxf(corners[0].position.z, maxf(corners[1].position.z, corners[2].position.z));
    float band_m = high_z - low_z > MOST_STRATA * STRATUM_M ? MOST_STRATA * STRATUM_M : STRATUM_M;
    for (int band = (int)floorf(low_z / band_m); (float)band * band_m < high_z; band++) {
        Vertex upper[4], layer[5];
        int count = slice(corners, 3, (float)band * band_m, 1, upper);
        count = slice(upper, count, (float)(band + 1) * band_m, -1, layer);
        Color color = land->strata.items[(unsigned)band % (unsigned)land->strata.count];
        for (int i = 0; i < count; i++)
            layer[i].finish.color = color_scale(color, brightness);
        for (int i = 2; i < count; i++)
            add_face(painter, (Vertex[]){layer[0], layer[i - 1], layer[i]}, 3);
    }
}

static void add_land(void *context, const TerrainNode *const *corners) {
    const Painter *painter = context;
    const Land *land = painter->land;
    Cover cover = cover_of(land, corners);
    Vertex vertices[3];
    int ashore = 0, sunken = 0;
    for (int i = 0; i < 3; i++) {
        vertices[i] = land_vertex(land, corners[i], cover);
        ashore += corners[i]->inland_m >= 0;
        sunken += corners[i]->inland_m < 0 && corners[i]->position.z < land->water_level_m;
    }
    if (land->quays && ashore < 3)
        add_quay(painter, corners, vertices);
    else if (cover.cliff && cover.share > 0.9f && land->strata.count)
        add_strata(painter, vertices, cover.brightness);
    else if (sunken < 3)
        add_face(painter, vertices, 3);
}

static Finish water_finish(const Land *land, const TerrainNode *node) {
    static const Color SHALLOWS = {0.45f, 0.9f, 0.8f, 1}, HOTTEST = {1, 0.34f, 0.02f, 1};
    float swell = land_noise(land, node->position, 23, 13);
    if (land->molten)
        return (Finish){color_lerp(color_scale(land->water, 0.5f), HOTTEST, swell * swell),
                        .glow = 1};
    float shallow = land->quays ? 0 : 0.45f * rampf(-35, 5, node->inland_m);
    return (Finish){color_scale(color_lerp(land->water, SHALLOWS, shallow), 0.88f + 0.24f * swell),
                    land->frozen ? PAINT_NONE : PAINT_WATER, .gloss = 0.35f};
}

static void add_water(void *context, const TerrainNode *const *corners) {
    const Painter *painter = context;
    const Land *land = painter->land;
    Vertex vertices[3];
    bool wet = false;
    for (int i = 0; i < 3; i++) {
        Vec3 at = {corners[i]->position.x, corners[i]->position.y, land->water_level_m};
        float inland_m = corners[i]->inland_m;
        wet |= inland_m < 0 || (inland_m < 30 && corners[i]->position.z < at.z);
        vertices[i] = (Vertex){at, .finish = water_finish(land, corners[i])};
    }
    if (wet)
        add_face(painter, vertices, 3);
}

void terrain_mesh_build(const Terrain *terrain, size_t chunk, TerrainDetail detail, Mesh *mesh) {
    terrain_visit(terrain, chunk, detail, add_land, &(Painter){terrain->form.land, mesh});
}

void terrain_water_build(const Terrain *terrain, size_t chunk, Mesh *mesh) {
    terrain_visit(terrain, chunk, TERRAIN_FAR, add_water, &(Painter){terrain->form.land, mesh});
}
