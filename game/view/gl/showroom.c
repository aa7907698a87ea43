#include "game/view/gl/showroom.h"

#include "game/view/gl/frame_block.h"
#include "game/view/gl/gather.h"

#define LENS_RAD (22 * DEGREES)
#define USUAL_TILT_RAD (13 * DEGREES)
#define WIDE_ASPECT (4.0f / 3)

static const Sky STUDIO_LIGHT = {.zenith = {0.25f, 0.36f, 0.62f, 1},
                                 .horizon = {1, 0.93f, 0.85f, 1},
                                 .sun = {0.85f, 0.77f, 0.65f, 1},
                                 .shade = {0.36f, 0.4f, 0.54f, 1},
                                 .sun_bearing_deg = 215,
                                 .sun_height_deg = 48,
                                 .fog_m = 1e6f};

void studio_free(Studio *studio) {
    resources_free(&studio->resources);
    model_store_free(&studio->store);
    offscreen_free(&studio->offscreen);
    studio->assets = NULL;
}

static Camera camera_for(const Showroom *showroom) {
    Vec3 size_m = showroom->figure->size_m;
    float aspect = (float)showroom->width / (float)showroom->height;
    float tilt_rad = USUAL_TILT_RAD + showroom->tilt_rad;
    float round_m = 0.56f * sqrtf(size_m.x * size_m.x + size_m.y * size_m.y);
    float tall_m =
        (0.5f * size_m.z + 0.3f) * cosf(tilt_rad) + 1.1f * round_m * fabsf(sinf(tilt_rad));
    /* In a narrow picture camera_aim widens the lens, to see as far to the sides. */
    float half_up = tanf(LENS_RAD / 2) * maxf(1, WIDE_ASPECT / aspect);
    float distance_m =
        maxf(tall_m / half_up, round_m / (half_up * aspect)) * (1 + showroom->back_off);
    Vec3 target = {0, 0, 0.42f * size_m.z};
    Camera camera = {0};
    camera_aim(&camera, vec3_step(target, (Vec3){0, -cosf(tilt_rad), sinf(tilt_rad)}, distance_m),
               target, VEC3_UP, LENS_RAD, aspect);
    return camera;
}

static Pose figure_pose(const Showroom *showroom) {
    Quat turn = quat_around(VEC3_UP, -showroom->turn_rad);
    return (Pose){quat_rotate(turn, vec3_scale(showroom->figure->ground_offset, -1)), turn};
}

Vec2 showroom_place(const Showroom *showroom, Vec3 in_figure) {
    Camera camera = camera_for(showroom);
    Vec3 at = pose_to_world(figure_pose(showroom), in_figure);
    vec4 clip;
    glm_mat4_mulv(camera.view_projection, (vec4){at.x, at.y, at.z, 1}, clip);
    return (Vec2){(float)showroom->x + (float)showroom->width * (1 + clip[0] / clip[3]) / 2,
                  (float)showroom->y + (float)showroom->height * (1 - clip[1] / clip[3]) / 2};
}

static void draw_shadow(Painter *painter, Vec3 size_m, Quat turn) {
    Quad patch =
        quad_about((Vec3){0}, quat_rotate(turn, (Vec3){0.74f * size_m.x, 0, 0}),
                   quat_rotate(turn, (Vec3){0, 0.64f * size_m.y, 0}), (ScreenColor){6, 8, 20, 190});
    quads_begin(&painter->quads, painter->programs.names[PROGRAM_QUADS]);
    quads_draw(&painter->quads, &patch, 1,
               &(QuadStyle){painter->quads.soft_patch, BLEND_ALPHA, VEC3_ONE});
}

void studio_draw(Studio *studio, Painter *painter, const Showroom *showroom, int samples) {
    if (showroom->width <= 0 || showroom->height <= 0)
        return;
    if (studio->assets != showroom->assets) {
        studio_free(studio);
        studio->assets = showroom->assets;
        studio->store = model_store_make(showroom->assets);
        studio->resources = resources_make(&studio->store);
    }
    studio->resources.frame++;
    Camera camera = camera_for(showroom);
    FrameBlock block = frame_block_make(&camera, &STUDIO_LIGHT);
    frame_block_upload(&block, painter->frame_block);
    offscreen_begin(&studio->offscreen, showroom->width, showroom->height, samples);
    painter_begin_solids();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    Pose pose = figure_pose(showroom);
    gather_figure(&(Gathering){&painter->batch, &studio->resources, &camera, camera.pose.position,
                               .detail = INFINITY, .finest_level = showroom->level},
                  showroom->figure, pose);
    painter_draw_solids(painter, &studio->resources);
    draw_shadow(painter, showroom->figure->size_m, pose.rotation);
    offscreen_present(&studio->offscreen, &painter->programs,
                      (Presentation){showroom->x,
                                     showroom->window_height - showroom->y - showroom->height,
                                     showroom->width, showroom->height, .see_through = true});
}
