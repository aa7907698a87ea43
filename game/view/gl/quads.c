#include "game/view/gl/quads.h"

#include "common/unused.h"

enum { QUADS_PER_CALL = PARTICLES_PER_BLOCK };

static float solid_at(float u UNUSED, float v UNUSED) {
    return 1;
}

/* Round corners and a wide soft edge suit a car as well as a tree. */
static float soft_patch_at(float u, float v) {
    return smooth_rampf(0.96f, 0.64f, cbrtf(u * u * u + v * v * v));
}

static float halo_at(float u, float v) {
    float near = rampf(0.97f, 0, sqrtf(u * u + v * v));
    return near * near * (0.5f + 0.5f * near);
}

/* `opacity_at` takes distances from the middle, which are 1 at the edges. */
static GLuint make_texture(float (*opacity_at)(float u, float v)) {
    enum { SIDE = 32 };
    ScreenColor pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float opacity = opacity_at(fabsf(2 * ((float)x + 0.5f) / SIDE - 1),
                                       fabsf(2 * ((float)y + 0.5f) / SIDE - 1));
            pixels[y][x] = color_to_screen((Color){1, 1, 1, opacity});
        }
    }
    return gpu_texture_upload(SIDE, SIDE, &pixels[0][0].r);
}

void quad_drawer_open(QuadDrawer *drawer) {
    static const uint16_t TWO_TRIANGLES[] = {0, 1, 2, 0, 2, 3};
    uint16_t indices[6 * QUADS_PER_CALL];
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = (uint16_t)(i / 6 * 4 + TWO_TRIANGLES[i % 6]);
    glGenVertexArrays(1, &drawer->array);
    glGenBuffers(1, &drawer->corners);
    glGenBuffers(1, &drawer->indices);
    glBindVertexArray(drawer->array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->corners);
    gpu_attribute(0, 3, GL_FLOAT, sizeof(QuadCorner), offsetof(QuadCorner, position));
    gpu_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(QuadCorner), offsetof(QuadCorner, color));
    drawer->white = make_texture(solid_at);
    drawer->soft_patch = make_texture(soft_patch_at);
    drawer->halo = make_texture(halo_at);
}

void quad_drawer_close(QuadDrawer *drawer) {
    glDeleteVertexArrays(1, &drawer->array);
    glDeleteBuffers(1, &drawer->corners);
    glDeleteBuffers(1, &drawer->indices);
    glDeleteTextures(3, (GLuint[]){drawer->white, drawer->soft_patch, drawer->halo});
}

void quads_begin(QuadDrawer *drawer, GLuint program) {
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC1_COLOR);
    glUseProgram(program);
    drawer->mode_at = glGetUniformLocation(program, "mode");
    drawer->light_at = glGetUniformLocation(program, "light");
    glBindVertexArray(drawer->array);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->corners);
}

static void use_style(const QuadDrawer *drawer, const QuadStyle *style) {
    glBindTexture(GL_TEXTURE_2D, style->texture);
    glUniform4f(drawer->mode_at, style->blend != BLEND_MULTIPLY, style->blend != BLEND_ADD,
                style->blend == BLEND_MULTIPLY, style->glow);
    glUniform3f(drawer->light_at, style->light.x, style->light.y, style->light.z);
}

void quads_draw(const QuadDrawer *drawer, const Quad *quads, size_t count, const QuadStyle *style) {
    if (count > 0)
        use_style(drawer, style);
    for (size_t first = 0; first < count; first += QUADS_PER_CALL) {
        size_t now = count - first < QUADS_PER_CALL ? count - first : QUADS_PER_CALL;
        glBufferData(GL_ARRAY_BUFFER, now * sizeof *quads, quads + first, GL_STREAM_DRAW);
        glDrawElements(GL_TRIANGLES, (GLsizei)(6 * now), GL_UNSIGNED_SHORT, NULL);
    }
}

void lines_draw(const QuadDrawer *drawer, const QuadCorner *ends, size_t end_count) {
    use_style(drawer, &(QuadStyle){drawer->white, BLEND_ALPHA, VEC3_ONE});
    glBufferData(GL_ARRAY_BUFFER, end_count * sizeof *ends, ends, GL_STREAM_DRAW);
    glDrawArrays(GL_LINES, 0, (GLsizei)end_count);
}
