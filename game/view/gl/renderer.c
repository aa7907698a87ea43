/* The solid passes. Those that blend are in see_through.c. */
#include "game/view/gl/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "game/view/gl/gather_town.h"
#include "game/view/lighting/cascades.h"
#include "game/view/scene/sky_mesh.h"
#include "game/view/town/town_scene.h"

#define PATCHES_REACH_M 150.0f
#define SKY_RADIUS_M 1000.0f
/* The lens that models' distances are given for. A longer one sees detail further out. */
#define USUAL_LENS_RAD (50 * DEGREES)

static void drop_ground(Renderer *renderer) {
    for (size_t i = 0; renderer->ground && i < renderer->landscape->patches.count; i++) {
        gpu_mesh_free(&renderer->ground[i].near);
        gpu_mesh_free(&renderer->ground[i].far);
    }
    memory_release(&renderer->ground);
}

static void upload_ground(Renderer *renderer, bool textured) {
    drop_ground(renderer);
    const Landscape *landscape = renderer->landscape;
    renderer->ground = memory_zeroed(landscape->patches.count, sizeof(GpuPatch));
    renderer->ground_textured = textured;
    for (size_t i = 0; i < landscape->patches.count; i++) {
        const LandscapePatch *patch = &landscape->patches.items[i];
        renderer->ground[i].near = gpu_mesh_upload(&patch->near, !textured);
        if (patch->far.index_count > 0)
            renderer->ground[i].far = gpu_mesh_upload(&patch->far, !textured);
    }
}

static void drop_scene(Renderer *renderer) {
    drop_ground(renderer);
    gpu_mesh_free(&renderer->sky);
    resources_free(&renderer->resources);
    landscape_free(&renderer->landscape);
}

void renderer_set_scene(Renderer *renderer, Landscape *landscape) {
    drop_scene(renderer);
    renderer->landscape = landscape;
    renderer->resources = resources_make(&landscape->models);
    renderer->sky = gpu_mesh_upload(&landscape->sky_mesh, false);
}

void renderer_close(Renderer *renderer) {
    drop_scene(renderer);
    offscreen_free(&renderer->offscreen);
    free(renderer->patches.items);
    free(renderer->scratch.items);
}

static void choose_lights(Renderer *renderer) {
    const FrameDef *frame = &renderer->frame;
    const Preset *preset = &renderer->painter->preset;
    Vec3 eye = frame->camera->pose.position;
    PointLight lights[MAX_LIGHTS];
    int count = 0;
    for (int i = 0; i < frame->effects->light_count; i++) {
        PointLight light = frame->effects->lights[i];
        if (camera_sees(frame->camera, light.position, light.radius_m))
            count = lights_offer(lights, count, preset->lights, light, eye);
    }
    float night = renderer->landscape->sky.night;
    for (int i = 0; night > 0 && i < headlights_count(frame->snapshot); i++) {
        PointLight beam = headlights_of(&frame->snapshot->cars[i], frame->blend, night);
        /* There, painted pools do most of the work. */
        if (preset->lighting == LIGHTING_VERTEX)
            beam.color = vec3_scale(beam.color, 0.5f);
        count = lights_offer(lights, count, preset->lights, beam, eye);
    }
    frame_block_set_lights(&renderer->block, lights, count);
}

static void follow_town(Renderer *renderer) {
    const FrameDef *frame = &renderer->frame;
    if (town_scene_follow(renderer->landscape, frame->snapshot, frame->camera,
                          HALOS_REACH_M * renderer->painter->preset.detail)) {
        gpu_mesh_free(&renderer->sky);
        renderer->sky = gpu_mesh_upload(&renderer->landscape->sky_mesh, false);
    }
}

void render_begin(Renderer *renderer, const FrameDef *frame) {
    Painter *painter = renderer->painter;
    if (!renderer->ground || renderer->ground_textured != painter->preset.ground_textures)
        upload_ground(renderer, painter->preset.ground_textures);
    renderer->frame = *frame;
    renderer->resources.frame++;
    renderer->patches.count = 0;
    painter->batch.triangle_count = painter->batch.call_count = 0;
    if (renderer->landscape->town)
        follow_town(renderer);
    renderer->block = frame_block_make(frame->camera, &renderer->landscape->sky);
    if (renderer->landscape->town)
        renderer->block.baked_share = renderer->landscape->sky.night;
    renderer->block.time_s = ((float)frame->snapshot->tick + frame->blend) * TICK_S;
    renderer->block.bloom = painter->preset.bloom;
    renderer->tailgaters = tailgaters_find(frame->snapshot, frame->blend, frame->camera->pose);
    choose_lights(renderer);
    painter_begin_solids();
}

Gathering render_gathering(Renderer *renderer, float share) {
    const Camera *camera = renderer->frame.camera;
    float zoom = clampf(USUAL_LENS_RAD / camera->vertical_fov_rad, 1, 2.5f);
    return (Gathering){&renderer->painter->batch,
                       &renderer->resources,
                       camera,
                       camera->pose.position,
                       renderer->painter->preset.detail * zoom * share,
                       &renderer->landscape->lamps,
                       renderer->landscape->town ? &renderer->landscape->town->skyline : NULL};
}

/* Beside real shadows, a patch stays under its caster, as the dark where no sky reaches. */
static Gathering with_patches(Renderer *renderer, Gathering gathering) {
    const Sky *sky = &renderer->landscape->sky;
    const Preset *preset = &renderer->painter->preset;
    bool mapped = preset->shadow_cascades > 0;
    gathering.patches = &renderer->patches;
    gathering.patch_reach_m = PATCHES_REACH_M * preset->detail * renderer->frame.shadow_share;
    gathering.patch_color = color_scale(sky->shade, 0.3f);
    gathering.patch_color.a = mapped ? 0.7f : 1;
    gathering.patch_sunward = mapped ? (Vec3){0} : sky_sunward(sky);
    return gathering;
}

void render_gather_entities(const Renderer *renderer, const Gathering *gathering, int tailgater) {
    const Snapshot *snapshot = renderer->frame.snapshot;
    for (size_t i = 0; i < snapshot->drawables.count; i++) {
        const Drawable *drawable = &snapshot->drawables.items[i];
        if (tailgaters_owner(&renderer->tailgaters, snapshot, drawable) == tailgater)
            gather_drawable(gathering, drawable,
                            pose_lerp(drawable->previous, drawable->pose, renderer->frame.blend));
    }
}

static void gather_birds(const Gathering *gathering, const FrameDef *frame) {
    for (size_t i = 0; i < frame->birds->flocks.count; i++) {
        const Flock *flock = &frame->birds->flocks.items[i];
        if (vec3_distance(flock->center, gathering->eye) >
            2 * frame->birds->model->visible_m * gathering->detail)
            continue;
        for (const Bird *bird = flock->birds; bird != flock->birds + BIRDS_PER_FLOCK; bird++) {
            Drawable drawable = bird_drawable(frame->birds, bird);
            gather_drawable(gathering, &drawable, drawable.pose);
        }
    }
}

/* A town's roads and land are in one piece, whatever the kind. */
static void gather_ground_of(const Renderer *renderer, const Gathering *gathering, PatchKind kind) {
    if (renderer->landscape->town)
        gather_town_ground(gathering, renderer->landscape, renderer->ground);
    else
        gather_ground(gathering, renderer->landscape, renderer->ground, kind);
}

static void gather_sights(const Renderer *renderer, const Gathering *gathering) {
    gather_scenery(gathering, renderer->landscape, renderer->frame.snapshot->time_ms);
    if (renderer->landscape->town)
        gather_town_sights(gathering, renderer->landscape);
}

static void draw_casters(Renderer *renderer, const Camera *sun) {
    Painter *painter = renderer->painter;
    BatchStyle style = {&renderer->resources, painter->programs.names[PROGRAM_SHADOW]};
    Gathering near = render_gathering(renderer, 1);
    Gathering scenery = render_gathering(renderer, renderer->frame.scenery_share);
    near.bounds = scenery.bounds = sun;
    near.lamps = NULL;
    near.skyline = scenery.skyline = NULL;
    /* Only the road's far sides, so that barriers and bridges cast shadows and its surface none. */
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    gather_ground_of(renderer, &near, PATCH_ROAD);
    batch_flush(&painter->batch, &style);
    glCullFace(GL_BACK);
    glDisable(GL_CULL_FACE);
    for (int tailgater = -1; tailgater < renderer->tailgaters.count; tailgater++)
        render_gather_entities(renderer, &near, tailgater);
    gather_birds(&near, &renderer->frame);
    gather_sights(renderer, &scenery);
    batch_flush(&painter->batch, &style);
}

void render_shadow_maps(Renderer *renderer) {
    Painter *painter = renderer->painter;
    const Preset *preset = &painter->preset;
    FrameBlock *block = &renderer->block;
    if (preset->shadow_cascades == 0)
        return;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 2);
    for (int i = 0; i < preset->shadow_cascades; i++) {
        Cascade cascade =
            cascade_fit(preset, i, preset->shadow_reach_m * renderer->frame.shadow_share,
                        renderer->frame.camera->pose, block->sunward.xyz);
        memcpy(block->shadow_maps[i], cascade.camera.view_projection, sizeof(mat4));
        block->shadow_texel_m[i] = cascade.texel_m;
        FrameBlock from_sun = frame_block_make(&cascade.camera, &renderer->landscape->sky);
        frame_block_upload(&from_sun, painter->frame_block);
        shadow_maps_begin(&painter->shadow_maps, i);
        draw_casters(renderer, &cascade.camera);
    }
    block->cascade_count = preset->shadow_cascades;
    glDisable(GL_POLYGON_OFFSET_FILL);
    painter_begin_solids();
}

static void begin_picture(Renderer *renderer) {
    const FrameDef *frame = &renderer->frame;
    const Preset *preset = &renderer->painter->preset;
    frame_block_upload(&renderer->block, renderer->painter->frame_block);
    if (render_goes_offscreen(renderer)) {
        offscreen_begin(&renderer->offscreen, (int)ceilf((float)frame->width * renderer->scale),
                        (int)ceilf((float)frame->height * renderer->scale), preset->samples);
    } else {
        offscreen_free(&renderer->offscreen);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, frame->width, frame->height);
    }
    /* It shows only beyond the edge of the land, below the sky's dome. */
    Color haze = renderer->landscape->sky.horizon;
    glClearColor(sqrtf(haze.r), sqrtf(haze.g), sqrtf(haze.b), 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* The flush lets a software renderer's threads fill these triangles while it sets up the next. */
static void draw_solids(Renderer *renderer) {
    painter_draw_solids(renderer->painter, &renderer->resources);
    glFlush();
}

void render_cars_and_road(Renderer *renderer) {
    begin_picture(renderer);
    Gathering gathering = with_patches(renderer, render_gathering(renderer, 1));
    render_gather_entities(renderer, &gathering, -1);
    gather_birds(&gathering, &renderer->frame);
    painter_draw_solids(renderer->painter, &renderer->resources);
    if (!renderer->landscape->town)
        gather_ground_of(renderer, &gathering, PATCH_ROAD);
    draw_solids(renderer);
}

void render_scenery(Renderer *renderer) {
    Gathering gathering = render_gathering(renderer, renderer->frame.scenery_share);
    if (renderer->painter->preset.shadow_cascades == 0)
        gathering = with_patches(renderer, gathering);
    gather_sights(renderer, &gathering);
    draw_solids(renderer);
}

void render_land_and_sky(Renderer *renderer) {
    Painter *painter = renderer->painter;
    Gathering gathering = render_gathering(renderer, 1);
    gather_ground_of(renderer, &gathering, PATCH_LAND);
    painter_draw_solids(painter, &renderer->resources);
    /* All of the sky is at the greatest depth, so it fills only what nothing else has. */
    glDepthRange(1, 1);
    gather_mesh(&painter->batch, &renderer->sky, gathering.eye, SKY_RADIUS_M, 0);
    batch_flush(&painter->batch,
                &(BatchStyle){&renderer->resources, painter->programs.names[PROGRAM_VERTEX_LIT]});
    glDepthRange(0, 1);
    glFlush();
}
