#include "game/view/gl/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "game/view/geometry/model_mesh.h"

#define COARSE_ROAD_FROM_M 130.0f
#define SHADOWS_REACH_M 160.0f
#define SHADOW_LIFT_M 0.04f

/* The block in shared.glsl, laid out by std140. */
typedef struct {
    mat4 view_projection;
    float eye[4];          /* w: the fog's half distance */
    float ahead[4];        /* w: how many lights there are */
    float right[4], up[4]; /* scaled to the edges of the view; w: the window's width and height */
    float sunward[4];
    Color sun, shade, zenith, horizon, cloud;
    float lights[MAX_LIGHTS][2][4]; /* position and radius; colour */
} FrameBlock;

/* Round corners and a wide soft edge suit a car as well as a tree. */
static GLuint make_shadow_texture(void) {
    enum { SIDE = 32 };
    ScreenColor pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float u = fabsf(2 * ((float)x + 0.5f) / SIDE - 1),
                  v = fabsf(2 * ((float)y + 0.5f) / SIDE - 1);
            float out = cbrtf(u * u * u + v * v * v);
            pixels[y][x] =
                (ScreenColor){255, 255, 255, (uint8_t)(255 * smooth_rampf(0.96f, 0.68f, out))};
        }
    }
    return gpu_texture_upload(SIDE, SIDE, &pixels[0][0].r);
}

void renderer_open(Renderer *renderer) {
    quad_drawer_open(&renderer->quads);
    glGenBuffers(1, &renderer->frame_block);
    glGenVertexArrays(1, &renderer->empty_array);
    renderer->shadow_texture = make_shadow_texture();
}

static void drop_scene(Renderer *renderer) {
    landscape_free(&renderer->landscape);
    while (renderer->patches.count)
        gpu_mesh_free(&renderer->patches.items[--renderer->patches.count]);
}

void renderer_close(Renderer *renderer) {
    drop_scene(renderer);
    free(renderer->patches.items);
    resources_close(&renderer->resources);
    programs_free(&renderer->programs);
    batch_free(&renderer->batch);
    quad_drawer_close(&renderer->quads);
    glDeleteBuffers(1, &renderer->frame_block);
    glDeleteVertexArrays(1, &renderer->empty_array);
    glDeleteTextures(1, &renderer->shadow_texture);
    free(renderer->shadows.items);
}

void renderer_use_assets(Renderer *renderer, const Assets *assets) {
    resources_close(&renderer->resources);
    resources_open(&renderer->resources, renderer->assets = assets);
}

void renderer_set_scene(Renderer *renderer, Landscape *landscape) {
    drop_scene(renderer);
    renderer->landscape = landscape;
    renderer_use_assets(renderer, landscape->assets);
    for (size_t i = 0; i < landscape->patches.count; i++) {
        const Patch *patch = &landscape->patches.items[i];
        *GROWING_PUSH(renderer->patches) = gpu_mesh_upload(&patch->near);
        *GROWING_PUSH(renderer->patches) =
            patch->far.vertices.count ? gpu_mesh_upload(&patch->far) : (GpuMesh){0};
    }
}

void renderer_set_size(Renderer *renderer, int width, int height) {
    FrameBlock block = {.right[3] = (float)width, .up[3] = (float)height};
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BLOCK_BINDING, renderer->frame_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    glViewport(0, 0, width, height);
}

void renderer_set_sky(Renderer *renderer, const Sky *sky) {
    renderer->lit = sky_at_its_hour(sky);
    renderer->sky = sky = &renderer->lit;
    float bearing_rad = sky->sun_bearing_deg * DEGREES, height_rad = sky->sun_height_deg * DEGREES;
    renderer->sunward = (Vec3){sinf(bearing_rad) * cosf(height_rad),
                               cosf(bearing_rad) * cosf(height_rad), sinf(height_rad)};
}

static void put_vec4(float *out, Vec3 v, float w) {
    memcpy(out, (float[]){v.x, v.y, v.z, w}, sizeof(float[4]));
}

static void upload_frame_block(const Renderer *renderer, const FrameDef *frame) {
    const Sky *sky = renderer->sky;
    const EffectPlayer *effects = frame->effects;
    Pose eye = frame->camera->pose;
    float half_height = tanf(frame->camera->vertical_fov_rad / 2);
    float half_width = half_height * (float)frame->width / (float)frame->height;
    FrameBlock block = {.sun = sky->sun, sky->shade, sky->zenith, sky->horizon, sky->cloud};
    memcpy(block.view_projection, frame->camera->view_projection, sizeof(mat4));
    put_vec4(block.eye, eye.position, sky->fog_m);
    put_vec4(block.ahead, quat_rotate(eye.rotation, VEC3_FORWARD), (float)effects->light_count);
    put_vec4(block.right, quat_rotate(eye.rotation, (Vec3){-half_width, 0, 0}),
             (float)frame->width);
    put_vec4(block.up, quat_rotate(eye.rotation, (Vec3){0, 0, half_height}), (float)frame->height);
    put_vec4(block.sunward, renderer->sunward, 0);
    for (int i = 0; i < effects->light_count; i++) {
        put_vec4(block.lights[i][0], effects->lights[i].position, effects->lights[i].radius_m);
        put_vec4(block.lights[i][1], effects->lights[i].color, 0);
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BLOCK_BINDING, renderer->frame_block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

void render_begin(Renderer *renderer, const FrameDef *frame) {
    renderer->camera = frame->camera;
    renderer->effects = frame->effects;
    renderer->shadow_reach_m = SHADOWS_REACH_M * frame->shadow_share;
    renderer->shadows.count = 0;
    renderer->batch.triangle_count = renderer->batch.call_count = 0;
    upload_frame_block(renderer, frame);
    glViewport(0, 0, frame->width, frame->height);
    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    /* The sky fills whatever nothing else has, so the colour needs no clearing. */
    glClear(GL_DEPTH_BUFFER_BIT);
}

static bool is_lit(const Renderer *renderer, Vec3 center, float radius_m) {
    for (int i = 0; i < renderer->effects->light_count; i++) {
        const PointLight *light = &renderer->effects->lights[i];
        if (vec3_distance(light->position, center) < light->radius_m + radius_m &&
            camera_sees(renderer->camera, light->position, light->radius_m))
            return true;
    }
    return false;
}

/* A soft patch the size of the model's footprint, pushed away from the sun by its height. */
static void cast_shadow(Renderer *renderer, const Drawable *drawable, Pose pose,
                        const GpuMesh *mesh, float distance_m) {
    Vec3 normal = drawable->ground_normal,
         size = vec3_mul(vec3_sub(mesh->bounds.high, mesh->bounds.low), drawable->scale);
    Vec3 center =
        pose_to_world(pose, vec3_add(drawable->offset, vec3_mul(mesh->center, drawable->scale)));
    float height_m = vec3_dot(vec3_sub(center, drawable->ground), normal);
    float opacity = drawable->model->shadow *
                    rampf(1, 0.75f, distance_m / renderer->shadow_reach_m) *
                    rampf(12, 0, height_m - size.z / 2);
    if (opacity <= 0 || vec3_dot(normal, normal) == 0)
        return;
    Vec3 foot = vec3_step(center, normal, SHADOW_LIFT_M + 0.002f * distance_m - height_m);
    foot = vec3_step(foot, vec3_on_plane(renderer->sunward, normal),
                     -minf(0.6f * height_m, 0.3f * fabsf(size.x)));
    Vec3 along = vec3_unit(vec3_on_plane(quat_rotate(pose.rotation, VEC3_FORWARD), normal));
    Vec3 across = vec3_scale(vec3_cross(along, normal), 0.72f * fabsf(size.x));
    along = vec3_scale(along, 0.66f * size.y);
    Color shade = color_scale(renderer->sky->shade, 0.3f);
    ScreenColor color = color_to_screen((Color){shade.r, shade.g, shade.b, opacity});
    Vec3 back = vec3_sub(foot, along), front = vec3_add(foot, along);
    *GROWING_PUSH(renderer->shadows) = (Quad){{{vec3_sub(back, across), color},
                                               {vec3_add(back, across), color},
                                               {vec3_add(front, across), color},
                                               {vec3_sub(front, across), color}}};
}

/* `reach` scales the distances at which the model coarsens and vanishes. */
static void add_model(Renderer *renderer, const Drawable *drawable, Pose pose, float reach) {
    const Model *model = drawable->model;
    float distance_m = vec3_distance(pose.position, renderer->camera->pose.position);
    if (distance_m > model->visible_m * reach)
        return;
    const GpuMesh *mesh =
        resources_model(&renderer->resources, model, model_level_at(model, distance_m / reach));
    Vec3 scale = drawable->scale;
    Vec3 center = pose_to_world(pose, vec3_add(drawable->offset, vec3_mul(mesh->center, scale)));
    /* With room for the shadow, and for joints and morphs to swing out. */
    float radius_m = 1.3f * mesh->radius_m * maxf(fabsf(scale.x), maxf(scale.y, scale.z));
    if (!camera_sees(renderer->camera, center, radius_m))
        return;
    cast_shadow(renderer, drawable, pose, mesh, distance_m);
    BatchItem item = {
        mesh,        NO_JOINT,   is_lit(renderer, center, radius_m),
        scale.x < 0, distance_m, {.main = drawable->main, .secondary = drawable->secondary}};
    item.instance.main.a = drawable->brake_light;
    memcpy(item.instance.morphs, drawable->morphs, sizeof drawable->morphs);
    Pose joints[MAX_JOINTS];
    model_pose_joints(model, drawable->joints_rad, joints);
    for (; item.joint < model->joints.count; item.joint++) {
        if (!model_shows(model, drawable->showing, item.joint))
            continue;
        instance_place(&item.instance, pose, drawable->offset, scale,
                       item.joint == NO_JOINT ? POSE_IDENTITY : joints[item.joint]);
        *GROWING_PUSH(renderer->batch.items) = item;
    }
}

static void flush(Renderer *renderer) {
    batch_flush(&renderer->batch, &renderer->programs, &renderer->resources);
}

void render_entities(Renderer *renderer, const Snapshot *snapshot, float blend) {
    for (size_t i = 0; i < snapshot->drawables.count; i++) {
        const Drawable *drawable = &snapshot->drawables.items[i];
        add_model(renderer, drawable, pose_lerp(drawable->previous, drawable->pose, blend), 1);
    }
    flush(renderer);
}

void render_drawables(Renderer *renderer, const Drawable *drawables, size_t count, Pose pose) {
    for (size_t i = 0; i < count; i++)
        add_model(renderer, &drawables[i], pose_compose(pose, drawables[i].pose), 1);
    flush(renderer);
}

void render_landscape(Renderer *renderer) {
    for (size_t i = 0; i < renderer->patches.count; i += 2) {
        const GpuMesh *mesh = &renderer->patches.items[i], *far = mesh + 1;
        if (!camera_sees(renderer->camera, mesh->center, mesh->radius_m))
            continue;
        float distance_m = vec3_distance(mesh->center, renderer->camera->pose.position);
        bool road = !renderer->landscape->patches.items[i / 2].land;
        if (far->array && distance_m - mesh->radius_m > COARSE_ROAD_FROM_M)
            mesh = far;
        /* The land runs under the road, so all of it comes after. */
        BatchItem item = {mesh, NO_JOINT, is_lit(renderer, mesh->center, mesh->radius_m),
                          .distance_m = distance_m + (road ? 0 : 1e4f)};
        instance_place(&item.instance, POSE_IDENTITY, (Vec3){0}, VEC3_ONE, POSE_IDENTITY);
        *GROWING_PUSH(renderer->batch.items) = item;
    }
    flush(renderer);
}

void render_scenery(Renderer *renderer, float share, int time_ms) {
    static const Color WHITE = {1, 1, 1, 1};
    for (size_t i = 0; i < renderer->landscape->scenery.count; i++) {
        const Fixture *fixture = &renderer->landscape->scenery.items[i];
        Drawable drawable = {fixture->model,
                             .scale = fixture->scale,
                             .main = fixture_paint(fixture, time_ms),
                             .secondary = WHITE,
                             .ground = fixture->pose.position,
                             .ground_normal = fixture->ground_normal};
        add_model(renderer, &drawable, fixture->pose, share * fixture->reach);
    }
    flush(renderer);
}

void render_sky(Renderer *renderer) {
    enum { SKY_VERTICES = 6 * 48 * 36 }; /* the grid that sky.glsl makes */
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glUseProgram(renderer->programs.names[PROGRAM_SKY]);
    glBindVertexArray(renderer->empty_array);
    glDrawArrays(GL_TRIANGLES, 0, SKY_VERTICES);
    glEnable(GL_BLEND);
    glUseProgram(renderer->programs.names[PROGRAM_QUADS]);
}

void render_shadows(Renderer *renderer) {
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_texture);
    quads_draw(&renderer->quads, renderer->shadows.items, renderer->shadows.count, BLEND_MULTIPLY);
}

void render_particles(Renderer *renderer) {
    /* Marks on the ground, then smoke, then whatever glows through it. */
    static const Blend ORDER[] = {BLEND_MULTIPLY, BLEND_ALPHA, BLEND_ADD};
    const ParticleBlock *blocks = renderer->effects->particles->blocks;
    for (size_t pass = 0; pass < COUNT_OF(ORDER); pass++) {
        for (const ParticleBlock *block = blocks; block != blocks + PARTICLE_BLOCKS; block++) {
            if (block->count == 0 || block->blend != ORDER[pass])
                continue;
            glBindTexture(GL_TEXTURE_2D, resources_texture(&renderer->resources, block->texture));
            quads_draw(&renderer->quads, block->quads, block->quad_count, block->blend);
        }
    }
}

static ScreenColor color_of_group(uint32_t group) {
    if (group == GROUP_GROUND)
        return (ScreenColor){46, 196, 182, 110};
    return group == GROUP_TRIGGERS ? (ScreenColor){240, 111, 176, 255}
                                   : (ScreenColor){255, 244, 120, 255};
}

void render_outline(Renderer *renderer, const Snapshot *snapshot) {
    if (snapshot->outline.count == 0)
        return;
    AUTO_FREE QuadCorner *ends = memory_zeroed(2 * snapshot->outline.count, sizeof *ends);
    for (size_t i = 0; i < snapshot->outline.count; i++) {
        const OutlineEdge *edge = &snapshot->outline.items[i];
        ends[2 * i] = (QuadCorner){edge->from, color_of_group(edge->group)};
        ends[2 * i + 1] = (QuadCorner){edge->to, color_of_group(edge->group)};
    }
    glDisable(GL_DEPTH_TEST);
    glBindTexture(GL_TEXTURE_2D, resources_texture(&renderer->resources, NULL));
    lines_draw(&renderer->quads, ends, 2 * snapshot->outline.count);
}
