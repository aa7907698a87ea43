#include "game/view/gl/quads.h"

enum { QUADS_PER_CALL = PARTICLES_PER_BLOCK };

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
}

void quad_drawer_close(QuadDrawer *drawer) {
    glDeleteVertexArrays(1, &drawer->array);
    glDeleteBuffers(1, &drawer->corners);
    glDeleteBuffers(1, &drawer->indices);
}

/* The shader's colours are already multiplied by their opacity. */
static void upload(const QuadDrawer *drawer, const QuadCorner *corners, size_t count, Blend blend) {
    glBlendFunc(blend == BLEND_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                blend == BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(drawer->array);
    glBindBuffer(GL_ARRAY_BUFFER, drawer->corners);
    glBufferData(GL_ARRAY_BUFFER, count * sizeof *corners, corners, GL_STREAM_DRAW);
}

void quads_draw(const QuadDrawer *drawer, const Quad *quads, size_t count, Blend blend) {
    for (size_t first = 0; first < count; first += QUADS_PER_CALL) {
        size_t now = count - first < QUADS_PER_CALL ? count - first : QUADS_PER_CALL;
        upload(drawer, quads[first].corners, 4 * now, blend);
        glDrawElements(GL_TRIANGLES, (GLsizei)(6 * now), GL_UNSIGNED_SHORT, NULL);
    }
}

void lines_draw(const QuadDrawer *drawer, const QuadCorner *ends, size_t end_count) {
    upload(drawer, ends, end_count, BLEND_ALPHA);
    glDrawArrays(GL_LINES, 0, (GLsizei)end_count);
}
