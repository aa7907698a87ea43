#include "game/app/multiplayer/name_tags.h"

#include "game/view/cameras/walls.h"
#include "game/view/hud/shapes.h"

#define NEAREST_M 4.0f
#define FARTHEST_M 90.0f
#define ABOVE_ROOF_M 0.7f
#define LINE_HEIGHT 24.0f

static void draw_tag(Canvas *canvas, Vec2 foot, const char *name, float opacity) {
    TextStyle style = hud_words(15, faded(CREAM, opacity), ALIGN_CENTER);
    float width = canvas_text_width(canvas, style, name) + 18;
    canvas_box(canvas, (Box){foot.x - width / 2, foot.y - 22, width, 22}, HUD_LEAN,
               faded(INK, 0.75f * opacity));
    canvas_text(canvas, foot.x, foot.y - 6, style, "%s", name);
}

void name_tag_draw(Canvas *canvas, Onlooker onlooker, Vec3 at, const char *name, int lines_up) {
    const Camera *camera = onlooker.camera;
    vec4 seen;
    glm_mat4_mulv((vec4 *)camera->view_projection, (vec4){at.x, at.y, at.z, 1}, seen);
    float depth_m = seen[3];
    if (depth_m < NEAREST_M || depth_m > FARTHEST_M)
        return;
    if (onlooker.walls && !eye_can_see(onlooker.walls, camera->pose.position, at))
        return;
    draw_tag(canvas,
             (Vec2){canvas->width * (1 + seen[0] / depth_m) / 2,
                    canvas->height * (1 - seen[1] / depth_m) / 2 - LINE_HEIGHT * (float)lines_up},
             name, rampf(FARTHEST_M, 0.7f * FARTHEST_M, depth_m));
}

void name_tags_draw(Canvas *canvas, const Snapshot *snapshot, Onlooker onlooker, float blend,
                    const char *const *names) {
    for (int i = 0; i < snapshot->car_count; i++) {
        const CarStatus *car = &snapshot->cars[i];
        Vec3 at = pose_to_world(pose_lerp(car->previous, car->pose, blend),
                                (Vec3){0, 0, car->ground_offset.z + car->size_m.z + ABOVE_ROOF_M});
        if (names[i])
            name_tag_draw(canvas, onlooker, at, names[i], 0);
    }
}
