/* The renderer's passes that blend, which come after all that is solid. */
#include "game/view/gl/renderer.h"

#define MARKS_REACH_M 110.0f

#define POOLS_REACH_M 90.0f
#define GLASS_OPACITY 0.3f

static void begin_quads(Renderer *renderer) {
    quads_begin(&renderer->painter->quads, renderer->painter->programs.names[PROGRAM_QUADS]);
}

static void draw_and_empty(Renderer *renderer, Quads *quads, GLuint texture, Blend blend) {
    quads_draw(&renderer->painter->quads, quads->items, quads->count,
               &(QuadStyle){texture, blend, VEC3_ONE});
    quads->count = 0;
}

void render_soft_shadows(Renderer *renderer) {
    begin_quads(renderer);
    draw_and_empty(renderer, &renderer->patches, renderer->painter->quads.soft_patch,
                   BLEND_MULTIPLY);
}

static void draw_beam_pools(Renderer *renderer) {
    const FrameDef *frame = &renderer->frame;
    const Course *course = renderer->landscape->course;
    for (int i = 0; i < headlights_count(frame->snapshot); i++) {
        const CarStatus *car = &frame->snapshot->cars[i];
        PointLight beam = headlights_of(car, frame->blend, renderer->landscape->sky.night);
        float distance_m = vec3_distance(beam.position, frame->camera->pose.position);
        float opacity = 0.18f * rampf(POOLS_REACH_M, POOLS_REACH_M / 2, distance_m);
        if (opacity > 0 && !car->airborne && camera_sees(frame->camera, beam.position, 2))
            beam_pool_add(&renderer->scratch, &beam,
                          course ? course_route(course, car->racer.route) : NULL, car, opacity);
    }
    draw_and_empty(renderer, &renderer->scratch, renderer->painter->quads.white, BLEND_ADD);
}

/* With no opacity it leaves only depth. It is one state whatever the opacity. */
static void draw_batch_faintly(Renderer *renderer, float opacity) {
    Painter *painter = renderer->painter;
    painter_begin_solids();
    glEnable(GL_BLEND);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
    glBlendColor(0, 0, 0, opacity);
    batch_flush(&painter->batch,
                &(BatchStyle){&renderer->resources, painter->programs.names[PROGRAM_VERTEX_LIT]});
}

static void draw_ghost(Renderer *renderer, const Ghost *ghost) {
    /* A cold light of its own, so that it shows at night. */
    PlacedLamp aura = {vec3_step(ghost->pose.position, VEC3_UP, 5), {0.35f, 0.6f, 0.8f}, 100};
    Gathering gathering = render_gathering(renderer, 1);
    gathering.lamps = &(Lamps){&aura, 1};
    /* Depth first, so that only its outermost surface shows. */
    for (int pass = 0; pass < 2; pass++) {
        gather_figure(&gathering, ghost->figure, ghost->pose);
        draw_batch_faintly(renderer, pass ? ghost->opacity : 0);
    }
}

static void draw_tailgater(Renderer *renderer, int index) {
    Gathering gathering = render_gathering(renderer, 1);
    for (int pass = 0; pass < 2; pass++) {
        render_gather_entities(renderer, &gathering, index);
        draw_batch_faintly(renderer, pass ? renderer->tailgaters.opacities[index] : 0);
    }
}

static void draw_clear_glass(Renderer *renderer) {
    const Snapshot *snapshot = renderer->frame.snapshot;
    Gathering gathering = render_gathering(renderer, 1);
    for (size_t i = 0; i < snapshot->drawables.count; i++) {
        if (!snapshot->drawables.items[i].clear_glass)
            continue;
        Drawable glass = snapshot->drawables.items[i];
        glass.showing.removed = ~glass.clear_glass;
        gather_drawable(&gathering, &glass,
                        pose_lerp(glass.previous, glass.pose, renderer->frame.blend));
    }
    if (renderer->painter->batch.items.count > 0)
        draw_batch_faintly(renderer, GLASS_OPACITY);
}

/* A driver compiles for a state when it first draws in it. This has it do so on the grid. */
static void rehearse_ghosts(Renderer *renderer) {
    gather_mesh(&renderer->painter->batch, &renderer->sky, (Vec3){0}, 0, 0);
    draw_batch_faintly(renderer, 0);
}

void render_marks_and_ghosts(Renderer *renderer) {
    const FrameDef *frame = &renderer->frame;
    const Preset *preset = &renderer->painter->preset;
    trails_show(&frame->effects->trails, frame->camera, MARKS_REACH_M * preset->detail,
                &renderer->scratch);
    draw_and_empty(renderer, &renderer->scratch, renderer->painter->quads.white, BLEND_MULTIPLY);
    if (renderer->landscape->sky.night > 0.3f && preset->lighting == LIGHTING_VERTEX)
        draw_beam_pools(renderer);
    if (renderer->frames_drawn == 1)
        rehearse_ghosts(renderer);
    for (int i = 0; i < frame->ghost_count; i++)
        if (frame->ghosts[i].opacity > 0)
            draw_ghost(renderer, &frame->ghosts[i]);
    for (int i = 0; i < renderer->tailgaters.count; i++)
        draw_tailgater(renderer, i);
    draw_clear_glass(renderer);
}

/* Smoke takes the light of the place: all of it by day, and little at night. */
static Vec3 light_on_particles(const Renderer *renderer) {
    const Sky *sky = &renderer->landscape->sky;
    Vec3 light = {sky->shade.r + sky->sun.r, sky->shade.g + sky->sun.g, sky->shade.b + sky->sun.b};
    light = vec3_step(
        light, lamplight_at(&renderer->landscape->lamps, renderer->frame.camera->pose.position),
        0.4f);
    light = vec3_min(light, VEC3_ONE);
    return (Vec3){sqrtf(light.x), sqrtf(light.y), sqrtf(light.z)};
}

void render_particles(Renderer *renderer) {
    /* Marks on the ground, then smoke, then whatever glows through it. */
    static const Blend ORDER[] = {BLEND_MULTIPLY, BLEND_ALPHA, BLEND_ADD};
    const Painter *painter = renderer->painter;
    const ParticleBlock *blocks = renderer->frame.effects->particles->blocks;
    begin_quads(renderer);
    for (size_t pass = 0; pass < COUNT_OF(ORDER); pass++) {
        QuadStyle style = {.blend = ORDER[pass],
                           .light =
                               ORDER[pass] == BLEND_ALPHA ? light_on_particles(renderer) : VEC3_ONE,
                           .glow = ORDER[pass] == BLEND_ADD && painter->preset.bloom > 0};
        for (const ParticleBlock *block = blocks; block != blocks + PARTICLE_BLOCKS; block++) {
            if (block->quad_count == 0 || block->blend != style.blend)
                continue;
            style.texture = block->texture ? resources_texture(&renderer->resources, block->texture)
                                           : painter->quads.white;
            quads_draw(&painter->quads, block->quads, block->quad_count, &style);
        }
    }
}

static ScreenColor color_of_group(uint32_t group) {
    if (group == GROUP_GROUND)
        return (ScreenColor){46, 196, 182, 110};
    return group == GROUP_TRIGGERS ? (ScreenColor){240, 111, 176, 255}
                                   : (ScreenColor){255, 244, 120, 255};
}

static void draw_outline(Renderer *renderer, const Snapshot *snapshot) {
    AUTO_FREE QuadCorner *ends = memory_zeroed(2 * snapshot->outline.count, sizeof *ends);
    for (size_t i = 0; i < snapshot->outline.count; i++) {
        const OutlineEdge *edge = &snapshot->outline.items[i];
        ends[2 * i] = (QuadCorner){edge->from, color_of_group(edge->group)};
        ends[2 * i + 1] = (QuadCorner){edge->to, color_of_group(edge->group)};
    }
    glDisable(GL_DEPTH_TEST);
    lines_draw(&renderer->painter->quads, ends, 2 * snapshot->outline.count);
}

void render_end(Renderer *renderer) {
    Painter *painter = renderer->painter;
    halos_add(&renderer->scratch, &renderer->landscape->lamps, renderer->frame.camera,
              HALOS_REACH_M * painter->preset.detail);
    draw_and_empty(renderer, &renderer->scratch, painter->quads.halo, BLEND_ADD);
    if (renderer->frame.snapshot->outline.count > 0)
        draw_outline(renderer, renderer->frame.snapshot);
    if (render_goes_offscreen(renderer))
        offscreen_present(&renderer->offscreen, &painter->programs,
                          (Presentation){.width = renderer->frame.width,
                                         .height = renderer->frame.height,
                                         .bloom = painter->preset.bloom > 0});
    renderer->frames_drawn++;
}
