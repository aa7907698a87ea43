#include "game/view/geometry/coachwork/scrap.h"

#include <string.h>

/* A corner this near a plane counts as on it, which saves slivers. */
#define ON_PLANE_M 2e-5f

Corner corner_at(const Model *model, Vec3 position) {
    Corner corner = {position, .shade = 1};
    for (int m = 0; m < model->morphs.count; m++)
        corner.dents.by_morph[m] = morph_offset(&model->morphs.items[m], position);
    return corner;
}

Corner corner_lerp(const Corner *from, const Corner *to, float share) {
    Corner corner = {vec3_lerp(from->position, to->position, share),
                     vec3_lerp(from->normal, to->normal, share),
                     lerpf(from->shade, to->shade, share)};
    for (int m = 0; m < MAX_MORPHS; m++)
        corner.dents.by_morph[m] = vec3_lerp(from->dents.by_morph[m], to->dents.by_morph[m], share);
    return corner;
}

void scrap_set_quad(Scrap *scrap, const Corner *a, const Corner *b, const Corner *c,
                    const Corner *d) {
    scrap->corners[0] = *a;
    scrap->corners[1] = *b;
    scrap->corners[2] = *c;
    scrap->corners[3] = *d;
    scrap->count = 4;
}

void scrap_cut(Scrap *scrap, Plane plane) {
    Corner kept[2 * MAX_SCRAP_CORNERS];
    int count = 0;
    for (int i = 0; i < scrap->count; i++) {
        const Corner *corner = &scrap->corners[i], *next = &scrap->corners[(i + 1) % scrap->count];
        float from = plane_height(plane, corner->position),
              to = plane_height(plane, next->position);
        if (from >= -ON_PLANE_M)
            kept[count++] = *corner;
        if (minf(from, to) < -ON_PLANE_M && maxf(from, to) > ON_PLANE_M)
            kept[count++] = corner_lerp(corner, next, from / (from - to));
    }
    scrap->count = count < MAX_SCRAP_CORNERS ? count : MAX_SCRAP_CORNERS;
    memcpy(scrap->corners, kept, scrap->count * sizeof *kept);
}

/* The first corner stays first, so that the fan keeps its diagonals. */
void scrap_rewind(Scrap *scrap) {
    for (int low = 1, high = scrap->count - 1; low < high; low++, high--) {
        Corner held = scrap->corners[low];
        scrap->corners[low] = scrap->corners[high];
        scrap->corners[high] = held;
    }
}

void scrap_turn_over(Scrap *scrap) {
    scrap_rewind(scrap);
    for (int i = 0; i < scrap->count; i++)
        scrap->corners[i].normal = vec3_scale(scrap->corners[i].normal, -1);
}

void scrap_flatten(Scrap *scrap) {
    Vec3 sum = {0};
    for (int i = 2; i < scrap->count; i++)
        sum = vec3_add(sum,
                       triangle_facing(scrap->corners[0].position, scrap->corners[i - 1].position,
                                       scrap->corners[i].position));
    for (int i = 0; i < scrap->count; i++)
        scrap->corners[i].normal = vec3_unit(sum);
}

void scrap_add(const Scrap *scrap, const Finish *finish, int joint, Mesh *mesh) {
    if (scrap->count < 3)
        return;
    uint32_t first = (uint32_t)mesh->vertices.count;
    mesh_add_vertices(mesh, scrap->count);
    for (int i = 0; i < scrap->count; i++) {
        const Corner *corner = &scrap->corners[i];
        Vertex *vertex = &mesh->vertices.items[first + i];
        *vertex = (Vertex){corner->position, vec3_unit(corner->normal), .finish = *finish};
        vertex->finish.color = color_scale(finish->color, corner->shade);
        if (mesh->morphs)
            mesh->morphs[first + i] = corner->dents;
    }
    mesh_add_fan(mesh, mesh_part(mesh, NULL, joint), first, scrap->count);
}
