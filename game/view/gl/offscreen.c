#include "game/view/gl/offscreen.h"

static Sheet sheet_make(int width, int height, GLint format) {
    Sheet sheet = {.width = width, .height = height};
    glGenTextures(1, &sheet.texture);
    glBindTexture(GL_TEXTURE_2D, sheet.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glGenFramebuffers(1, &sheet.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet.framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, sheet.texture, 0);
    return sheet;
}

static void sheet_free(Sheet *sheet) {
    glDeleteFramebuffers(1, &sheet->framebuffer);
    glDeleteTextures(1, &sheet->texture);
}

void offscreen_free(Offscreen *offscreen) {
    if (!offscreen->framebuffer)
        return;
    sheet_free(&offscreen->picture);
    for (int level = 0; level < BLOOM_LEVELS; level++)
        sheet_free(&offscreen->bloom[level]);
    glDeleteFramebuffers(1, &offscreen->framebuffer);
    glDeleteRenderbuffers(2, (GLuint[]){offscreen->color, offscreen->depth});
    glDeleteVertexArrays(1, &offscreen->empty_array);
    *offscreen = (Offscreen){0};
}

static GLuint attach_storage(const Offscreen *offscreen, GLenum attachment, GLenum format) {
    GLint most;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER,
                                     offscreen->samples < most ? offscreen->samples : most, format,
                                     offscreen->picture.width, offscreen->picture.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return storage;
}

void offscreen_begin(Offscreen *offscreen, int width, int height, int samples) {
    if (offscreen->picture.width != width || offscreen->picture.height != height ||
        offscreen->samples != samples) {
        offscreen_free(offscreen);
        *offscreen = (Offscreen){samples, .picture = sheet_make(width, height, GL_RGBA8)};
        glGenVertexArrays(1, &offscreen->empty_array);
        glGenFramebuffers(1, &offscreen->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffer);
        offscreen->color = attach_storage(offscreen, GL_COLOR_ATTACHMENT0, GL_RGBA8);
        offscreen->depth = attach_storage(offscreen, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, offscreen->framebuffer);
    glViewport(0, 0, width, height);
}

static void blur(const Sheet *from, const Sheet *to) {
    glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    glViewport(0, 0, to->width, to->height);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/* What glows is halved again and again, and each size is then added to the next larger. */
static void spread_bloom(Offscreen *offscreen, GLuint program) {
    glUseProgram(program);
    const Sheet *from = &offscreen->picture;
    for (Sheet *to = offscreen->bloom; to != offscreen->bloom + BLOOM_LEVELS; from = to++) {
        if (!to->texture)
            *to = sheet_make((from->width + 1) / 2, (from->height + 1) / 2, GL_R11F_G11F_B10F);
        glUniform1i(glGetUniformLocation(program, "from_scene"), to == offscreen->bloom);
        blur(from, to);
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (; from != offscreen->bloom; from--)
        blur(from, from - 1);
    glDisable(GL_BLEND);
}

void offscreen_present(Offscreen *offscreen, const Programs *programs, Presentation presentation) {
    const Sheet *picture = &offscreen->picture;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture->framebuffer);
    glBlitFramebuffer(0, 0, picture->width, picture->height, 0, 0, picture->width, picture->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glBindVertexArray(offscreen->empty_array);
    if (presentation.bloom)
        spread_bloom(offscreen, programs->names[PROGRAM_BLUR]);
    if (presentation.see_through) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(presentation.x, presentation.y, presentation.width, presentation.height);
    glUseProgram(programs->names[PROGRAM_FINISH]);
    glActiveTexture(GL_TEXTURE0 + UNIT_GLOW);
    glBindTexture(GL_TEXTURE_2D,
                  presentation.bloom ? offscreen->bloom[0].texture : picture->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_PICTURE);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
