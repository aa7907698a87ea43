#include "game/view/view.h"

#include "common/clock.h"
#include "game/view/gl/renderer.h"
#include "game/view/sound/hearing.h"

struct View {
    Renderer renderer;
    Preset preset;
    EffectPlayer effects;
    Budget budget;
    Jobs *jobs;
    const Assets *assets;
    const Course *course;
    size_t next_to_prepare; /* an asset's index */
    Hearing hearing;
};

View *view_open(const ViewDef *def) {
    View *view = memory_zeroed(1, sizeof *view);
    view->effects = (EffectPlayer){memory_zeroed(1, sizeof(Particles)), def->mixer};
    view->budget = budget_make(def->target_fps);
    view->jobs = def->jobs;
    for (Bus bus = 0; bus < BUS_COUNT; bus++)
        mixer_set_volume(def->mixer, bus, def->volume);
    renderer_open(&view->renderer);
    return view;
}

void view_close(View **handle) {
    AUTO_FREE View *view = STEAL(*handle);
    if (!view)
        return;
    effect_player_clear(&view->effects);
    memory_release(&view->effects.particles);
    renderer_close(&view->renderer);
}

bool view_load_shaders(View *view, const Assets *assets, Error *err) {
    return programs_load(&view->renderer.programs, assets, err);
}

const Preset *view_suggest_preset(const Assets *assets) {
    return preset_for_graphics(assets, (const char *)glGetString(GL_RENDERER) ?: "");
}

bool view_set_preset(View *view, const Assets *assets, const Preset *preset,
                     Antialiasing antialiasing, Error *err) {
    view->preset = *preset;
    view->preset.samples = preset_samples(preset, antialiasing);
    return view_load_shaders(view, assets, err);
}

void view_set_target_fps(View *view, float target_fps) {
    view->budget = budget_make(target_fps);
}

void view_set_scene(View *view, Landscape *landscape) {
    while (landscape_step(landscape))
        continue;
    effect_player_clear(&view->effects);
    mixer_reset(view->effects.mixer);
    renderer_set_scene(&view->renderer, landscape);
    view->assets = landscape->assets;
    view->course = landscape->course;
    view->next_to_prepare = 0;
}

void view_reset(View *view) {
    effect_player_clear(&view->effects);
    view->hearing = (Hearing){0};
}

static void prepare(View *view, const Asset *asset) {
    if (asset->kind == &SOUND_KIND)
        mixer_prepare(view->effects.mixer, (const Sound *)asset);
    if (asset->kind == &TEXTURE_KIND)
        resources_texture(&view->renderer.resources, (const Texture *)asset);
    for (int level = 0; asset->kind == &MODEL_KIND && level <= ((const Model *)asset)->lods.count;
         level++)
        resources_model(&view->renderer.resources, (const Model *)asset, level);
}

static float ms_since(double start_s) {
    return (float)((clock_seconds() - start_s) * 1000);
}

/* So that the first crash or the first sight of a model does not stall a frame. */
static void prepare_ahead(View *view) {
    float spent_ms = 0;
    while (view->next_to_prepare < view->assets->count &&
           budget_may_prepare(&view->budget, spent_ms)) {
        double start_s = clock_seconds();
        prepare(view, view->assets->items[view->next_to_prepare++]);
        budget_spend(&view->budget, WORK_PREPARING, ms_since(start_s));
        spent_ms += ms_since(start_s);
    }
}

/* GL works behind our back, so the cost of a pass shows only when it is waited for. */
static double mark(bool sampling) {
    if (sampling)
        glFinish();
    return clock_seconds();
}

static void draw_world(View *view, const ViewFrame *frame) {
    Renderer *renderer = &view->renderer;
    Budget *budget = &view->budget;
    bool sampling = budget_wants_sample(budget, frame->watched);
    renderer_set_sky(renderer, &view->course->track->sky);
    render_begin(renderer, &(FrameDef){frame->width, frame->height, frame->camera, &view->effects,
                                       budget->share[WORK_SHADOWS]});
    render_entities(renderer, frame->snapshot, frame->blend);
    for (const Ghost *ghost = frame->ghosts; ghost != frame->ghosts + frame->ghost_count; ghost++)
        render_drawables(renderer, ghost->figure->parts.items, ghost->figure->parts.count,
                         ghost->pose);
    render_landscape(renderer);
    double before_scenery_s = mark(sampling);
    render_scenery(renderer, budget->share[WORK_SCENERY], frame->snapshot->time_ms);
    double after_scenery_s = mark(sampling);
    render_sky(renderer);
    double before_shadows_s = mark(sampling);
    render_shadows(renderer);
    double before_particles_s = mark(sampling);
    particles_update(view->effects.particles, frame->seconds, frame->camera->pose, view->jobs);
    render_particles(renderer);
    if (sampling) {
        budget_spend(budget, WORK_PARTICLES, (float)(mark(true) - before_particles_s) * 1000);
        budget_spend(budget, WORK_SHADOWS, (float)(before_particles_s - before_shadows_s) * 1000);
        budget_spend(budget, WORK_SCENERY, (float)(after_scenery_s - before_scenery_s) * 1000);
    }
    render_outline(renderer, frame->snapshot);
}

void view_draw_showroom(View *view, const Showroom *showroom) {
    Renderer *renderer = &view->renderer;
    if (renderer->assets != showroom->assets)
        renderer_use_assets(renderer, showroom->assets);
    Sky sky;
    fields_set_defaults(schema_find(TRACK_KIND.schema, "sky")->schema, &sky);
    renderer_set_sky(renderer, &sky);
    Camera camera = {{{0, -9, 2.5f}, quat_around(VEC3_UP, PI)}, .vertical_fov_rad = 0.45f};
    mat4 look, lens;
    glm_lookat((vec3){0, -9, 2.5f}, GLM_VEC3_ZERO, GLM_ZUP, look);
    glm_perspective(0.45f, (float)showroom->width / (float)showroom->height, 1, 50, lens);
    glm_mat4_mul(lens, look, camera.view_projection);
    render_begin(renderer,
                 &(FrameDef){showroom->width, showroom->height, &camera, &view->effects, 1});
    glViewport(showroom->x, showroom->window_height - showroom->y - showroom->height,
               showroom->width, showroom->height);
    render_drawables(renderer, showroom->figure->parts.items, showroom->figure->parts.count,
                     (Pose){.rotation = quat_around(VEC3_UP, -showroom->turn_rad)});
}

GLuint view_canvas_program(View *view, int width, int height) {
    renderer_set_size(&view->renderer, width, height);
    glEnable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    return view->renderer.programs.names[PROGRAM_CANVAS];
}

ViewStats view_stats(const View *view) {
    const Batch *batch = &view->renderer.batch;
    return (ViewStats){&view->budget,
                       particles_count(view->effects.particles),
                       view->effects.light_count,
                       batch->triangle_count,
                       batch->call_count,
                       jobs_thread_count(view->jobs)};
}

void view_draw(View *view, const ViewFrame *frame) {
    hearing_update(&view->hearing, view->effects.mixer, view->assets, frame->snapshot,
                   frame->camera->pose, frame->seconds);
    effect_player_update(&view->effects, frame->snapshot,
                         &(EffectFrame){frame->seconds, (1 - frame->blend) * TICK_S,
                                        frame->camera->pose, view->budget.share[WORK_PARTICLES]});
    draw_world(view, frame);
    prepare_ahead(view);
}

void view_end_frame(View *view, float frame_ms, float busy_ms) {
    budget_end_frame(&view->budget, frame_ms, busy_ms);
}
