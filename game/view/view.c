#include "game/view/view.h"

#include "common/clock.h"
#include "game/view/gl/renderer.h"
#include "game/view/ui/overlay.h"

struct View {
    Renderer renderer;
    Canvas canvas;
    Camera camera;
    EffectPlayer effects;
    Budget budget;
    Jobs *jobs;
    float volume;
    const Assets *assets;
    const Course *course;
    size_t next_to_prepare; /* an asset's index */
    int last_signal;        /* of the countdown */
};

bool view_open(const ViewDef *def, View **out, Error *err) {
    AUTO(view_close) View *view = memory_zeroed(1, sizeof *view);
    view->effects = (EffectPlayer){memory_zeroed(1, sizeof(Particles)), def->mixer};
    view->budget = budget_make(def->target_fps);
    view->jobs = def->jobs;
    view->volume = def->volume;
    renderer_open(&view->renderer);
    if (!canvas_open(&view->canvas, def->font_folder, err))
        return false;
    *out = STEAL(view);
    return true;
}

void view_close(View **handle) {
    AUTO_FREE View *view = STEAL(*handle);
    if (!view)
        return;
    effect_player_clear(&view->effects);
    memory_release(&view->effects.particles);
    canvas_close(&view->canvas);
    renderer_close(&view->renderer);
}

bool view_load_shaders(View *view, const Assets *assets, Error *err) {
    return programs_load(&view->renderer.programs, assets, err);
}

void view_set_scene(View *view, const Assets *assets, const Course *course) {
    effect_player_clear(&view->effects);
    mixer_reset(view->effects.mixer);
    renderer_set_scene(&view->renderer, assets, course);
    view->assets = assets;
    view->course = course;
    view->next_to_prepare = 0;
}

void view_reset(View *view) {
    effect_player_clear(&view->effects);
    view->camera.placed = false;
    view->last_signal = 0;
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

static void sound_countdown(View *view, const Snapshot *snapshot) {
    enum { START_SIGNAL = COUNTDOWN_TICKS / TICKS_PER_SECOND + 1 };
    int signal = 1 + snapshot->tick / TICKS_PER_SECOND;
    const Sound *beep = assets_find(view->assets, &SOUND_KIND, "beep");
    if (beep && signal != view->last_signal && signal <= START_SIGNAL)
        mixer_play(view->effects.mixer,
                   &(Noise){beep, .volume = 0.3f, .pitch = signal == START_SIGNAL ? 2 : 1});
    view->last_signal = signal;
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
    bool sampling = budget_wants_sample(budget, frame->system_us != NULL);
    render_begin(renderer, &(FrameDef){frame->width, frame->height, &view->camera, &view->effects,
                                       budget->share[WORK_SHADOWS]});
    render_entities(renderer, frame->snapshot, frame->blend);
    render_landscape(renderer);
    double before_scenery_s = mark(sampling);
    render_scenery(renderer, budget->share[WORK_SCENERY]);
    double after_scenery_s = mark(sampling);
    render_sky(renderer);
    double before_shadows_s = mark(sampling);
    render_shadows(renderer);
    double before_particles_s = mark(sampling);
    particles_update(view->effects.particles, frame->seconds, view->camera.pose, view->jobs);
    render_particles(renderer);
    if (sampling) {
        budget_spend(budget, WORK_PARTICLES, (float)(mark(true) - before_particles_s) * 1000);
        budget_spend(budget, WORK_SHADOWS, (float)(before_particles_s - before_shadows_s) * 1000);
        budget_spend(budget, WORK_SCENERY, (float)(after_scenery_s - before_scenery_s) * 1000);
    }
    render_outline(renderer, frame->snapshot);
}

static void draw_interface(View *view, const ViewFrame *frame) {
    const Batch *batch = &view->renderer.batch;
    canvas_begin(&view->canvas, frame->width, frame->height);
    hud_draw(&view->canvas, frame->snapshot, &frame->hud);
    if (frame->system_us)
        overlay_draw(&view->canvas,
                     &(OverlayInfo){frame->system_us, &view->budget, frame->snapshot->entity_count,
                                    particles_count(view->effects.particles),
                                    view->effects.light_count, batch->triangle_count,
                                    batch->call_count, jobs_thread_count(view->jobs)});
    messages_draw(&view->canvas, frame->problems, frame->notice);
    canvas_draw(&view->canvas, view->renderer.programs.names[PROGRAM_CANVAS]);
}

void view_draw(View *view, const ViewFrame *frame) {
    camera_follow(&view->camera, &frame->snapshot->cars[0], view->course, frame->blend,
                  frame->seconds, (float)frame->width / (float)frame->height);
    mixer_listen(view->effects.mixer, view->camera.pose, view->volume);
    sound_countdown(view, frame->snapshot);
    effect_player_update(&view->effects, frame->snapshot,
                         &(EffectFrame){frame->seconds, (1 - frame->blend) * TICK_S,
                                        view->camera.pose, view->budget.share[WORK_PARTICLES]});
    draw_world(view, frame);
    draw_interface(view, frame);
    prepare_ahead(view);
}

void view_end_frame(View *view, float frame_ms, float busy_ms) {
    budget_end_frame(&view->budget, frame_ms, busy_ms);
}
