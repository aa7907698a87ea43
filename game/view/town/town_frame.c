/* What changes in a town's scene from one frame to the next. */
#include "game/view/town/town_scene.h"

#include "game/view/scene/sky_mesh.h"
#include "game/view/town/town_sky.h"

/* The sun moves by less than a pixel in this long. */
#define SKY_STEP_HOURS 0.004f
#define HIDER_VISIBLE_M 1500.0f
/* Of the lenses in town_signal_post. */
#define GREEN_LENS_M 3.27f
#define LENS_STEP_M 0.48f

static bool follow_hour(Landscape *landscape, float hour) {
    if (landscape->course || fabsf(hour - landscape->sky.hour) < SKY_STEP_HOURS)
        return false;
    landscape->sky = town_sky_at(hour);
    AUTO(mesh_free) Mesh mesh = {0};
    sky_mesh_build_adrift(&landscape->sky, town_cloud_turn_rad(hour), &mesh);
    packed_mesh_free(&landscape->sky_mesh);
    landscape->sky_mesh = mesh_pack(&mesh);
    return true;
}

static void follow_live_chunks(TownScene *scene, const Snapshot *snapshot) {
    for (size_t i = 0; i < scene->live_chunks.count; i++)
        scene->live[scene->live_chunks.items[i]] = false;
    scene->live_chunks.count = 0;
    for (size_t i = 0; i < snapshot->live_chunks.count; i++) {
        *GROWING_PUSH(scene->live_chunks) = snapshot->live_chunks.items[i];
        scene->live[snapshot->live_chunks.items[i]] = true;
    }
}

static void light_signal(Landscape *landscape, const SignalHead *head, int tick) {
    static const Color COLORS[] = {[LIGHT_GREEN] = {0.05f, 1, 0.35f, 1},
                                   [LIGHT_AMBER] = {1, 0.55f, 0.02f, 1},
                                   [LIGHT_RED] = {1, 0.04f, 0.03f, 1}};
    TownScene *scene = landscape->town;
    SignalLight light = town_light(scene->town, head->junction, head->phase, tick);
    if (light == LIGHT_NONE || !scene->signal_light)
        return;
    Pose pose = head->pose;
    pose.position.z += GREEN_LENS_M + LENS_STEP_M * (float)(light - LIGHT_GREEN);
    *GROWING_PUSH(scene->lit_signals) =
        (Structure){scene->signal_light, pose, VEC3_ONE, COLORS[light]};
}

/* A lamp that has been knocked over has gone out. */
static void add_standing_lamps(Landscape *landscape, const Snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->drawables.count; i++) {
        const Drawable *drawable = &snapshot->drawables.items[i];
        if (drawable->model->lamps.count && quat_rotate(drawable->pose.rotation, VEC3_UP).z > 0.95f)
            lamps_add(&landscape->lamps, drawable->model, drawable->pose, drawable->scale,
                      landscape->sky.night);
    }
}

static void raise_skyline(TownScene *scene, const ChunkSights *chunk, const Camera *camera,
                          float reach_m) {
    for (size_t i = 0; i < chunk->sights.count; i++) {
        const Structure *structure = &chunk->sights.items[i].structure;
        Vec3 core = vec3_mul(structure->model->core, structure->scale);
        /* One that is too far off to be drawn whole must hide nothing. */
        float within_m = reach_m * minf(structure->model->visible_m / HIDER_VISIBLE_M, 1);
        if (core.z > 0 &&
            vec3_distance(structure->pose.position, camera->pose.position) < within_m &&
            camera_sees(camera, structure->pose.position, 2 * vec3_length(core)))
            skyline_raise(&scene->skyline, structure);
    }
}

bool town_scene_follow(Landscape *landscape, const Snapshot *snapshot, const Camera *camera,
                       float reach_m) {
    Vec3 eye = camera->pose.position;
    TownScene *scene = landscape->town;
    const Town *town = scene->town;
    bool new_sky = follow_hour(landscape, snapshot->hour);
    follow_live_chunks(scene, snapshot);
    landscape->lamps.count = scene->lit_signals.count = 0;
    scene->skyline = (Skyline){eye};
    ChunkArea area = town_chunks_near(town, eye, reach_m);
    for (int row = area.first_row; row <= area.last_row; row++) {
        for (int column = area.first_column; column <= area.last_column; column++) {
            int chunk = row * town->columns + column;
            const ChunkSights *sights = &scene->sights.chunks[chunk];
            lamps_append(&landscape->lamps, &sights->lamps, landscape->sky.night);
            if (!scene->live[chunk])
                lamps_append(&landscape->lamps, &sights->prop_lamps, landscape->sky.night);
            raise_skyline(scene, sights, camera, reach_m);
            IndexRun signals = town->chunks[chunk].signals;
            for (int i = signals.first; i < signals.first + signals.count; i++)
                light_signal(landscape, &town->signals[i], snapshot->tick);
        }
    }
    add_standing_lamps(landscape, snapshot);
    return new_sky;
}
