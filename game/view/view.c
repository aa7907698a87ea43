#include "game/view/view.h"

#include "common/clock.h"
#include "game/view/gl/renderer.h"
#include "game/view/sound/hearing.h"

struct View {
    Painter painter;
    Renderer renderer;
    Studio studio;
    Antialiasing antialiasing;
    EffectPlayer effects;
    Birds birds;
    Budget budget;
    Jobs *jobs;
    const Assets *assets;
    size_t next_to_prepare; /* an asset's index */
    Hearing hearing;
    bool unseen;
};

View *view_open(const ViewDef *def) {
    View *view = memory_zeroed(1, sizeof *view);
    view->effects = (EffectPlayer){memory_zeroed(1, sizeof(Particles)), def->mixer};
    view->budget = budget_make(def->target_fps);
    view->jobs = def->jobs;

    painter_open(&view->painter);
    view->renderer.painter = &view->painter;
    view->renderer.scale = 1;
    return view;
}

void view_close(View **handle) {
    AUTO_FREE View *view = STEAL(*handle);
    if (!view)
        return;
    effect_player_clear(&view->effects);
    memory_release(&view->effects.particles);
    birds_free(&view->birds);
    studio_free(&view->studio);
    renderer_close(&view->renderer);
    painter_close(&view->painter);
}

const Preset *view_suggest_preset(const Assets *assets) {
    return preset_for_graphics(assets, (const char *)glGetString(GL_RENDERER) ?: "");
}

static bool use_preset(View *view, const Assets *assets, Preset preset, Antialiasing antialiasing,
                       Error *err) {
    preset.samples = preset_samples(&preset, antialiasing);
    if (!painter_set_preset(&view->painter, assets, &preset, err))
        return false;
    view->antialiasing = antialiasing;
    return true;
}

bool view_set_preset(View *view, const Assets *assets, const Preset *preset,
                     Antialiasing antialiasing, Error *err) {
    view->renderer.frames_drawn = 0;
    return use_preset(view, assets, *preset, antialiasing, err);
}

void view_set_target_fps(View *view, float target_fps) {
    view->budget = budget_make(target_fps);
}

void view_set_world_scale(View *view, const Assets *assets, float scale) {
    if (scale == view->renderer.scale)
        return;
    if (scale == 1 ||
        programs_load(&view->painter.programs, assets, PROGRAM_BIT(PROGRAM_FINISH), &(Error){0}))
        view->renderer.scale = scale;
}

bool view_load_shaders(View *view, const Assets *assets, Error *err) {
    /* The set that it was drawing from is on its way out. */
    studio_free(&view->studio);
    const Preset *saved = preset_require(assets, view->painter.preset.config_name, &(Error){0});
    return use_preset(view, assets, saved ? *saved : view->painter.preset, view->antialiasing, err);
}

static void settle_birds(View *view) {
    const Landscape *landscape = view->renderer.landscape;
    if (landscape && landscape->course)
        birds_settle(&view->birds, landscape->course);
    else
        birds_free(&view->birds);
}

void view_set_scene(View *view, Landscape *landscape) {
    while (landscape_step(landscape))
        continue;
    effect_player_clear(&view->effects);
    mixer_reset(view->effects.mixer);
    renderer_set_scene(&view->renderer, landscape);
    settle_birds(view);
    if (view->studio.assets != landscape->assets)
        studio_free(&view->studio);
    view->assets = landscape->assets;
    view->next_to_prepare = 0;
}

void view_reset(View *view) {
    effect_player_clear(&view->effects);
    settle_birds(view);
    view->hearing = (Hearing){0};
}

/* Gives false if the asset needs no preparing. */
static bool prepare(View *view, const Asset *asset) {
    if (asset->kind == &SOUND_KIND)
        mixer_prepare(view->effects.mixer, (const Sound *)asset);
    else if (asset->kind == &TEXTURE_KIND)
        resources_texture(&view->renderer.resources, (const Texture *)asset);
    else
        return false;
    return true;
}

static float ms_since(double start_s) {
    return (float)((clock_seconds() - start_s) * 1000);
}

/* One a frame, of the levels of detail that the race's cars and props have not shown yet. */
static void prepare_a_mesh(View *view, const Snapshot *snapshot) {
    Resources *resources = &view->renderer.resources;
    for (size_t i = 0; i < snapshot->drawables.count; i++) {
        const Model *model = snapshot->drawables.items[i].model;
        for (int level = 0; level <= model->lods.count; level++) {
            if (!resources->models[model->asset.index][level].packed) {
                resources_model(resources, model, level);
                return;
            }
        }
    }
}

/* So that the first crash or the first sight of a sign does not stall a frame. */
static void prepare_ahead(View *view) {
    float spent_ms = 0;
    while (view->next_to_prepare < view->assets->count &&
           budget_may_prepare(&view->budget, spent_ms)) {
        double start_s = clock_seconds();
        while (view->next_to_prepare < view->assets->count &&
               !prepare(view, view->assets->items[view->next_to_prepare++]))
            continue;
        budget_spend(&view->budget, WORK_PREPARING, ms_since(start_s));
        spent_ms += ms_since(start_s);
    }
}

/* GL works behind our back, so the cost of a pass shows only when it is waited for. */
static float timed(bool sampling, void (*pass)(Renderer *renderer), Renderer *renderer) {
    if (sampling)
        glFinish();
    double start_s = clock_seconds();
    pass(renderer);
    if (sampling)
        glFinish();
    return ms_since(start_s);
}

static void draw_world(View *view, const ViewFrame *frame) {
    Renderer *renderer = &view->renderer;
    Budget *budget = &view->budget;
    bool sampling = budget_wants_sample(budget, frame->watched);
    render_begin(renderer, &(FrameDef){frame->width, frame->height, frame->camera, frame->snapshot,
                                       frame->blend, frame->ghosts, frame->ghost_count,
                                       &view->effects, &view->birds, budget->share[WORK_SHADOWS],
                                       budget->share[WORK_SCENERY]});
    float shadows_ms = timed(sampling, render_shadow_maps, renderer);
    render_cars_and_road(renderer);
    float scenery_ms = timed(sampling, render_scenery, renderer);
    render_land_and_sky(renderer);
    shadows_ms += timed(sampling, render_soft_shadows, renderer);
    render_marks_and_ghosts(renderer);
    double start_s = clock_seconds();
    particles_update(view->effects.particles, frame->seconds, frame->camera->pose, view->jobs);
    float particles_ms = ms_since(start_s);
    particles_ms += timed(sampling, render_particles, renderer);
    render_end(renderer);
    if (sampling) {
        budget_spend(budget, WORK_PARTICLES, particles_ms);
        budget_spend(budget, WORK_SHADOWS, shadows_ms);
        budget_spend(budget, WORK_SCENERY, scenery_ms);
    }
}

static void stir_birds(View *view, const ViewFrame *frame) {
    const Flock *startled = birds_update(&view->birds, frame->snapshot, frame->seconds);
    const Sound *wings = startled ? assets_find(view->assets, &SOUND_KIND, "wings") : NULL;
    if (wings)
        mixer_play(view->effects.mixer,
                   &(Noise){wings, startled->center, .volume = 0.5f, .pitch = 1, .range_m = 25});
}

void view_draw(View *view, const ViewFrame *frame) {
    (view->renderer.landscape->course ? hearing_update : hearing_update_in_city)(
        &view->hearing, view->effects.mixer, view->assets, frame->snapshot, frame->camera->pose,
        frame->seconds);
    effect_player_update(
        &view->effects, frame->snapshot,
        &(EffectFrame){frame->seconds, (1 - frame->blend) * TICK_S, frame->camera->pose,
                       view->budget.share[WORK_PARTICLES] * view->painter.preset.particles,
                       view->renderer.landscape->sky.weather.target});
    stir_birds(view, frame);
    if (view->unseen) {
        particles_update(view->effects.particles, frame->seconds, frame->camera->pose, view->jobs);
        return;
    }
    draw_world(view, frame);
    if (view->renderer.frames_drawn > 2) {
        prepare_a_mesh(view, frame->snapshot);
        prepare_ahead(view);
    }
}

void view_set_unseen(View *view, bool unseen) {
    view->unseen = unseen;
}

void view_draw_showroom(View *view, const Showroom *showroom) {
    /* It is small enough to be smoothed at any preset. */
    Antialiasing antialiasing =
        view->antialiasing == ANTIALIASING_OFF ? ANTIALIASING_OFF : ANTIALIASING_ON;
    if (programs_load(&view->painter.programs, showroom->assets, PROGRAM_BIT(PROGRAM_FINISH),
                      &(Error){0}))
        studio_draw(&view->studio, &view->painter, showroom,
                    preset_samples(&view->painter.preset, antialiasing));
}

GLuint view_canvas_program(View *view, int width, int height) {
    frame_block_upload(&(FrameBlock){.window = {(float)width, (float)height}},
                       view->painter.frame_block);
    glViewport(0, 0, width, height);
    glEnable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    return view->painter.programs.names[PROGRAM_CANVAS];
}

bool view_picture_program(View *view, const Assets *assets, GLuint *out, Error *err) {
    Programs *programs = &view->painter.programs;
    if (!programs_load(programs, assets, PROGRAM_BIT(PROGRAM_CANVAS_PICTURE), err))
        return false;
    *out = programs->names[PROGRAM_CANVAS_PICTURE];
    return true;
}

ViewStats view_stats(const View *view) {
    const Batch *batch = &view->painter.batch;
    return (ViewStats){&view->budget,
                       particles_count(view->effects.particles),
                       view->renderer.block.light_count,
                       batch->triangle_count,
                       batch->call_count,
                       jobs_thread_count(view->jobs)};
}

void view_end_frame(View *view, float frame_ms, float busy_ms) {
    budget_end_frame(&view->budget, frame_ms, busy_ms);
}
