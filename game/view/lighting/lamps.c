#include "game/view/lighting/lamps.h"

#include <stdlib.h>

void lamps_add(Lamps *lamps, const Model *model, Pose pose, Vec3 scale, float night) {
    for (int i = 0; night > 0 && i < model->lamps.count; i++) {
        const Lamp *lamp = &model->lamps.items[i];
        *GROWING_PUSH(*lamps) =
            (PlacedLamp){pose_to_world(pose, vec3_mul(lamp->at, scale)),
                         vec3_scale((Vec3){lamp->color.r, lamp->color.g, lamp->color.b},
                                    lamp->brightness * night),
                         lamp->radius_m, lamp->hidden};
    }
}

void lamps_append(Lamps *lamps, const Lamps *more, float night) {
    for (size_t i = 0; night > 0 && i < more->count; i++) {
        PlacedLamp *lamp = GROWING_PUSH(*lamps);
        *lamp = more->items[i];
        lamp->color = vec3_scale(lamp->color, night);
    }
}

Vec3 lamplight_at(const Lamps *lamps, Vec3 position) {
    Vec3 sum = {0};
    for (const PlacedLamp *lamp = lamps->items; lamp != lamps->items + lamps->count; lamp++) {
        Vec3 away = vec3_sub(position, lamp->position);
        float out = away.x * away.x + away.y * away.y, edge = lamp->radius_m * lamp->radius_m;
        if (out >= edge)
            continue;
        /* A lamp under a bridge leaves the deck dark. */
        float near = 1 - out / edge, below = rampf(3, 0, away.z);
        sum = vec3_step(sum, lamp->color, near * near * near * below);
    }
    return sum;
}

void lamps_shine_on(const Lamps *lamps, PackedMesh *ground) {
    Lamps near = {0};
    for (size_t i = 0; i < lamps->count; i++) {
        Vec3 away = vec3_on_plane(vec3_sub(lamps->items[i].position, ground->center), VEC3_UP);
        if (vec3_length(away) < lamps->items[i].radius_m + ground->radius_m)
            *GROWING_PUSH(near) = lamps->items[i];
    }
    for (int i = 0; near.count > 0 && i < ground->vertex_count; i++) {
        Vec3 light = vec3_scale(lamplight_at(&near, ground->vertices[i].position), 0.25f);
        ground->vertices[i].lamplight = color_to_screen((Color){light.x, light.y, light.z, 1});
    }
    free(near.items);
}
