#include "game/app/photo/town_photo.h"

#include <stdio.h>
#include <stdlib.h>

#include "game/view/view.h"

#define DRIVERS_EYE_M 3.0f
#define LENS_RAD (52 * DEGREES)

static Viewpoint looking_along(Vec3 eye, Vec3 way, float tilt_deg) {
    return (Viewpoint){eye, atan2f(way.x, way.y) / DEGREES, tilt_deg};
}

/* From up the road, so that the neighbours show too. */
static Viewpoint facing_place(const Town *town, const Place *place) {
    Pose kerb = lane_pose(&town->lanes[place->kerb.lane], place->kerb.along_m);
    Vec3 eye = pose_to_world(kerb, (Vec3){4, 14, DRIVERS_EYE_M});
    return looking_along(eye, vec3_sub(place->door.position, eye), -5);
}

bool viewpoint_parse(const Town *town, const char *text, Viewpoint *viewpoint, Error *err) {
    const Place *place = town_find_place(town, text);
    if (place) {
        *viewpoint = facing_place(town, place);
        return true;
    }
    float numbers[5] = {0};
    size_t count = 0;
    const char *next = text;
    for (char *end; next && count < COUNT_OF(numbers); next = *end ? end + 1 : NULL) {
        numbers[count] = strtof(next, &end);
        if (end == next || (*end && *end != ',') || !(fabsf(numbers[count++]) <= TOWN_REACH_M))
            break;
    }
    if (next || count < 2 || fabsf(numbers[4]) > 89)
        return error_set(err,
                         "--from is '%s', expected a place, such as home, or "
                         "X,Y[,HEIGHT[,BEARING[,TILT]]] with a tilt of up to 89",
                         text);
    Vec3 eye = {numbers[0], numbers[1]};
    eye.z = maxf(town_land_z(town, eye), town->water_z) + numbers[2];
    *viewpoint = (Viewpoint){eye, numbers[3], numbers[4]};
    if (count == 2) {
        LanePlace near = town_nearest_lane(town, eye, (Vec3){0});
        Pose pose = lane_pose(&town->lanes[near.lane], near.along_m);
        *viewpoint = looking_along(vec3_step(pose.position, VEC3_UP, DRIVERS_EYE_M),
                                   quat_rotate(pose.rotation, VEC3_FORWARD), 2);
    }
    return true;
}

static void draw_picture(const TownSheet *sheet, View *view, const Viewpoint *from, float hour) {
    float bearing_rad = from->bearing_deg * DEGREES, tilt_rad = from->tilt_deg * DEGREES;
    Vec3 way = {sinf(bearing_rad) * cosf(tilt_rad), cosf(bearing_rad) * cosf(tilt_rad),
                -sinf(tilt_rad)};
    Camera camera = {0};
    camera_aim(&camera, from->eye, vec3_step(from->eye, way, 20), VEC3_UP, LENS_RAD,
               (float)sheet->width / (float)sheet->height);
    view_draw(view, &(ViewFrame){&(Snapshot){.hour = hour}, &camera, .width = sheet->width,
                                 .height = sheet->height});
    ViewStats stats = view_stats(view);
    printf("%.0f,%.0f at %g: %d triangles in %d calls\n", from->eye.x, from->eye.y, hour,
           stats.triangles, stats.calls);
}

/* The view draws in the window's bottom left corner, so the sheet is put together elsewhere. */
static void draw_sheet(const TownSheet *sheet, View *view, int width, int height) {
    GLuint framebuffer, pixels;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glClear(GL_COLOR_BUFFER_BIT);
    for (int i = 0; i < sheet->viewpoint_count * sheet->hour_count; i++) {
        draw_picture(sheet, view, &sheet->viewpoints[i / sheet->hour_count],
                     sheet->hours[i % sheet->hour_count]);
        int x = i % sheet->columns * sheet->width,
            top = height - i / sheet->columns * sheet->height;
        glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glBlitFramebuffer(0, 0, sheet->width, sheet->height, x, top - sheet->height,
                          x + sheet->width, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &pixels);
}

bool town_sheet_save(const TownSheet *sheet, const Window *window, const char *path, Error *err) {
    AUTO(view_close) View *view = view_open(&(ViewDef){window->mixer, .target_fps = 60});
    const Preset *preset = preset_require(sheet->assets, sheet->preset, err);
    if (!preset || !view_set_preset(view, sheet->assets, preset, ANTIALIASING_AUTO, err))
        return false;
    view_set_scene(view, landscape_of_town(sheet->assets, sheet->town));
    int width, height;
    SDL_GL_GetDrawableSize(window->window, &width, &height);
    draw_sheet(sheet, view, width, height);
    GLenum fault = glGetError();
    if (fault != GL_NO_ERROR)
        return error_set(err, "OpenGL reported error 0x%x while drawing the town", fault);
    return window_save_png(window, path, err);
}
