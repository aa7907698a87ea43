#include "game/view/town/ground_mesh.h"

#include "game/engine/random.h"

#define LONGEST_FINE_EDGE_M 8.5f
#define PAINT_LIFT_M 0.025f

void ground_add_face(Mesh *mesh, const Material *material, const Vertex *corners, int count) {
    const Texture *texture = material ? material->texture.target : NULL;
    uint32_t first = (uint32_t)mesh->vertices.count;
    for (int i = 0; i < count; i++) {
        Vertex *vertex = GROWING_PUSH(mesh->vertices);
        *vertex = corners[i];
        if (texture)
            vertex->uv = (Vec2){vertex->position.x / material->texture_m,
                                vertex->position.y / material->texture_m};
    }
    mesh_add_fan(mesh, mesh_part(mesh, texture, NO_JOINT), first, count);
}

/* Whether an edge is halved depends on that edge alone, so neighbours agree and no crack opens. */
static void add_finely(Mesh *mesh, const Material *material, const Vertex *corners) {
    int longest = 0;
    float lengths_m[3];
    for (int i = 0; i < 3; i++) {
        lengths_m[i] = vec3_distance(corners[i].position, corners[(i + 1) % 3].position);
        longest = lengths_m[i] > lengths_m[longest] ? i : longest;
    }
    if (lengths_m[longest] <= LONGEST_FINE_EDGE_M) {
        ground_add_face(mesh, material, corners, 3);
        return;
    }
    Vertex from = corners[longest], to = corners[(longest + 1) % 3], middle = from;
    middle.position = vec3_scale(vec3_add(from.position, to.position), 0.5f);
    add_finely(mesh, material, (Vertex[]){from, middle, corners[(longest + 2) % 3]});
    add_finely(mesh, material, (Vertex[]){middle, to, corners[(longest + 2) % 3]});
}

/* Worn and patched, which gives the sense of speed where there is no texture. */
static void weather(Mesh *mesh, size_t first) {
    const float FAR_FROM_ZERO_M = 16384, PATCH_M = 5;
    for (Vertex *vertex = mesh->vertices.items + first;
         vertex != mesh->vertices.items + mesh->vertices.count; vertex++) {
        float wear = noise_at(1, (vertex->position.x + FAR_FROM_ZERO_M) / PATCH_M,
                              (vertex->position.y + FAR_FROM_ZERO_M) / PATCH_M, 1 << 16);
        vertex->finish.color = color_scale(vertex->finish.color, lerpf(0.86f, 1.1f, wear));
    }
}

static bool is_drowned(const Town *town, const Vec3 *at) {
    return maxf(at[0].z, maxf(at[1].z, at[2].z)) < town->water_z;
}

static void add_triangle(const LandGrid *grid, size_t triangle, bool fine, Mesh *mesh) {
    const Town *town = grid->town;
    const Surface *surface = &town->surfaces[town->surface_ids[triangle]];
    Vec3 at[3];
    for (int i = 0; i < 3; i++)
        at[i] = town->vertices[town->corners[3 * triangle + i]];
    if (surface->kind == SURFACE_HIDDEN || is_drowned(town, at))
        return;
    Vec3 normal = vec3_unit(triangle_facing(at[0], at[1], at[2]));
    bool paved = surface->kind == SURFACE_ROAD || surface->kind == SURFACE_PAVEMENT;
    Vertex corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = (Vertex){at[i], paved && normal.z > 0.95f ? VEC3_UP : normal,
                              .finish = {surface->color}};
        if (surface->kind == SURFACE_LAND || surface->kind == SURFACE_VERGE) {
            corners[i] = land_vertex(grid, land_node_near(grid, at[i]), 0);
            corners[i].position = at[i];
        }
    }
    /* A texture that is laid from above would streak down a wall. */
    const Material *material = normal.z > 0.4f ? surface->material : NULL;
    size_t first = mesh->vertices.count;
    if (fine && paved)
        add_finely(mesh, material, corners);
    else
        ground_add_face(mesh, material, corners, 3);
    if (paved)
        weather(mesh, first);
}

void chunk_mesh_build(const LandGrid *grid, int chunk, bool fine, Mesh *mesh) {
    const Town *town = grid->town;
    IndexRun markings = town->chunks[chunk].markings, triangles = town->chunks[chunk].triangles;
    for (int i = markings.first; i < markings.first + markings.count; i++) {
        Vertex corners[4];
        for (int c = 0; c < 4; c++)
            corners[c] = (Vertex){vec3_step(town->markings[i].corners[c], VEC3_UP, PAINT_LIFT_M),
                                  VEC3_UP, .finish = {town->markings[i].color}};
        ground_add_face(mesh, NULL, corners, 4);
    }
    /* The land comes last, since much of it is under the rest and then need not be filled. */
    for (int land = 0; land < 2; land++)
        for (int i = triangles.first; i < triangles.first + triangles.count; i++)
            if ((town->surfaces[town->surface_ids[i]].kind == SURFACE_LAND) == land)
                add_triangle(grid, i, fine, mesh);
}
