#include "game/view/gl/painter.h"

void painter_open(Painter *painter) {
    quad_drawer_open(&painter->quads);
    glGenBuffers(1, &painter->frame_block);
}

void painter_close(Painter *painter) {
    programs_free(&painter->programs);
    batch_free(&painter->batch);
    quad_drawer_close(&painter->quads);
    shadow_maps_free(&painter->shadow_maps);
    glDeleteBuffers(1, &painter->frame_block);
}

bool painter_goes_offscreen(const Preset *preset) {
    return preset->samples > 0 || preset->bloom > 0;
}

static unsigned programs_of(const Preset *preset) {
    /* The sky and ghosts are always lit by vertex. */
    unsigned wanted =
        PROGRAM_BIT(PROGRAM_VERTEX_LIT) | PROGRAM_BIT(PROGRAM_QUADS) | PROGRAM_BIT(PROGRAM_CANVAS);
    if (preset->lighting == LIGHTING_PIXEL)
        wanted |= PROGRAM_BIT(PROGRAM_PIXEL_LIT) | PROGRAM_BIT(PROGRAM_PIXEL_LIT_TEXTURED);
    else
        wanted |= PROGRAM_BIT(PROGRAM_VERTEX_LIT_TEXTURED);
    if (preset->shadow_cascades > 0)
        wanted |= PROGRAM_BIT(PROGRAM_SHADOW);
    if (preset->bloom > 0)
        wanted |= PROGRAM_BIT(PROGRAM_BLUR);
    if (painter_goes_offscreen(preset))
        wanted |= PROGRAM_BIT(PROGRAM_FINISH);
    return wanted;
}

bool painter_set_preset(Painter *painter, const Assets *assets, const Preset *preset, Error *err) {
    if (!programs_load(&painter->programs, assets, programs_of(preset), err))
        return false;
    painter->preset = *preset;
    shadow_maps_resize(&painter->shadow_maps, preset->shadow_pixels, preset->shadow_cascades);
    return true;
}

void painter_begin_solids(void) {
    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
}

void painter_draw_solids(Painter *painter, Resources *resources) {
    const GLuint *names = painter->programs.names;
    bool by_pixel = painter->preset.lighting == LIGHTING_PIXEL;
    batch_flush(
        &painter->batch,
        &(BatchStyle){resources, names[by_pixel ? PROGRAM_PIXEL_LIT : PROGRAM_VERTEX_LIT],
                      names[by_pixel ? PROGRAM_PIXEL_LIT_TEXTURED : PROGRAM_VERTEX_LIT_TEXTURED]});
}
