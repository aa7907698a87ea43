#include "game/view/gl/shadow_maps.h"

#include "game/view/gl/programs.h"

void shadow_maps_resize(ShadowMaps *maps, int pixels, int layers) {
    if (layers == 0)
        pixels = layers = 1;
    if (maps->pixels == pixels && maps->layers == layers)
        return;
    shadow_maps_free(maps);
    *maps = (ShadowMaps){.pixels = pixels, .layers = layers};
    glGenTextures(1, &maps->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps->texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, pixels, pixels, layers, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0 + UNIT_PICTURE);
    glGenFramebuffers(1, &maps->framebuffer);
}

void shadow_maps_begin(const ShadowMaps *maps, int layer) {
    glBindFramebuffer(GL_FRAMEBUFFER, maps->framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps->texture, 0, layer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glViewport(0, 0, maps->pixels, maps->pixels);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void shadow_maps_free(ShadowMaps *maps) {
    glDeleteFramebuffers(1, &maps->framebuffer);
    glDeleteTextures(1, &maps->texture);
    *maps = (ShadowMaps){0};
}
