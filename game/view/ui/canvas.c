#include "game/view/ui/canvas.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "game/view/gl/resources.h"

enum { MAX_CORNERS = 16, LONGEST_LINE = 512 };

#define LINE_SPACING 1.35f

bool canvas_open(Canvas *canvas, const char *font_folder, Error *err) {
    glGenVertexArrays(1, &canvas->array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    gpu_attribute(0, 2, GL_FLOAT, sizeof(CanvasVertex), offsetof(CanvasVertex, position));
    gpu_attribute(1, 2, GL_FLOAT, sizeof(CanvasVertex), offsetof(CanvasVertex, atlas_place));
    gpu_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(CanvasVertex), offsetof(CanvasVertex, color));
    return glyphs_open(font_folder, &canvas->glyphs, err);
}

void canvas_close(Canvas *canvas) {
    glyphs_close(&canvas->glyphs);
    glDeleteVertexArrays(1, &canvas->array);
    glDeleteBuffers(1, &canvas->buffer);
    free(canvas->vertices.items);
}

void canvas_show_all(Canvas *canvas) {
    canvas->visible_y = (Range){-canvas->height, 2 * canvas->height};
}

void canvas_begin(Canvas *canvas, int width_px, int height_px) {
    /* A window taller than it is wide scales by its width, so that the HUD still fits. */
    canvas->pixels_per_unit = minf((float)height_px / CANVAS_HEIGHT, (float)width_px / 900);
    canvas->width = (float)width_px / canvas->pixels_per_unit;
    canvas->height = (float)height_px / canvas->pixels_per_unit;
    canvas->vertices.count = canvas->picture.first = canvas->picture.count = 0;
    canvas->opacity = 1;
    canvas->shift_x = 0;
    canvas_show_all(canvas);
    glyphs_tidy(canvas->glyphs);
}

static void draw_run(GLuint program, GLuint texture, size_t first, size_t count) {
    if (count == 0)
        return;
    glUseProgram(program);
    glBindTexture(GL_TEXTURE_2D, texture);
    glDrawArrays(GL_TRIANGLES, (GLint)first, (GLsizei)count);
}

void canvas_draw(Canvas *canvas, GLuint program) {
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(canvas->array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, canvas->vertices.count * sizeof(CanvasVertex),
                 canvas->vertices.items, GL_STREAM_DRAW);
    GLuint glyphs = glyphs_texture(canvas->glyphs);
    size_t after = canvas->picture.first + canvas->picture.count;
    draw_run(program, glyphs, 0, canvas->picture.first);
    draw_run(canvas->picture.program, canvas->picture.texture, canvas->picture.first,
             canvas->picture.count);
    draw_run(program, glyphs, after, canvas->vertices.count - after);
    canvas->vertices.count = canvas->picture.first = canvas->picture.count = 0;
}

static float visible_y(const Canvas *canvas, CanvasVertex vertex) {
    return clampf(vertex.position.y, roundf(canvas->visible_y.min * canvas->pixels_per_unit),
                  roundf(canvas->visible_y.max * canvas->pixels_per_unit));
}

static void add_vertex(Canvas *canvas, CanvasVertex vertex) {
    vertex.position.x += roundf(canvas->shift_x * canvas->pixels_per_unit);
    vertex.position.y = visible_y(canvas, vertex);
    vertex.color = faded(vertex.color, canvas->opacity);
    *GROWING_PUSH(canvas->vertices) = vertex;
}

void canvas_triangle(Canvas *canvas, CanvasVertex a, CanvasVertex b, CanvasVertex c) {
    add_vertex(canvas, a);
    add_vertex(canvas, b);
    add_vertex(canvas, c);
}

void canvas_picture(Canvas *canvas, GLuint texture, const Vec2 *corners, const Vec2 *places,
                    int count) {
    assert(canvas->picture.count == 0);
    canvas->picture.texture = texture;
    canvas->picture.first = canvas->vertices.count;
    for (int i = 1; i + 1 < count; i++)
        for (int corner = 0; corner < 3; corner++) {
            int index = corner ? i + corner - 1 : 0;
            Vec2 at = {corners[index].x * canvas->pixels_per_unit,
                       corners[index].y * canvas->pixels_per_unit};
            add_vertex(canvas, (CanvasVertex){at, places[index], {255, 255, 255, 255}});
        }
    canvas->picture.count = canvas->vertices.count - canvas->picture.first;
}

static Vec2 outward_of(Vec2 from, Vec2 to) {
    Vec3 outward = vec3_unit((Vec3){to.y - from.y, from.x - to.x, 0});
    return (Vec2){outward.x, outward.y};
}

void canvas_polygon(Canvas *canvas, const Vec2 *corners, int count, ScreenColor color) {
    assert(count >= 3 && count <= MAX_CORNERS);
    /* A rim one pixel wide fades from the colour to nothing. */
    CanvasVertex inner[MAX_CORNERS], outer[MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        Vec2 a = outward_of(corners[(i + count - 1) % count], corners[i]);
        Vec2 b = outward_of(corners[i], corners[(i + 1) % count]);
        float half = 0.5f / maxf(1 + a.x * b.x + a.y * b.y, 0.3f);
        Vec2 at = {corners[i].x * canvas->pixels_per_unit, corners[i].y * canvas->pixels_per_unit};
        Vec2 rim = {(a.x + b.x) * half, (a.y + b.y) * half};
        inner[i] = (CanvasVertex){{at.x - rim.x, at.y - rim.y}, {0.5f, 0.5f}, color};
        outer[i] = (CanvasVertex){{at.x + rim.x, at.y + rim.y}, {0.5f, 0.5f}, faded(color, 0)};
    }
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        if (i > 0 && next > 0)
            canvas_triangle(canvas, inner[0], inner[i], inner[next]);
        canvas_triangle(canvas, inner[i], outer[i], outer[next]);
        canvas_triangle(canvas, inner[i], outer[next], inner[next]);
    }
}

void canvas_box(Canvas *canvas, Box box, float lean, ScreenColor color) {
    float push = lean * box.height / 2, right = box.x + box.width, bottom = box.y + box.height;
    canvas_polygon(canvas,
                   (Vec2[]){{box.x + push, box.y},
                            {right + push, box.y},
                            {right - push, bottom},
                            {box.x - push, bottom}},
                   4, color);
}

void canvas_gradient(Canvas *canvas, Box box, const ScreenColor colors[4]) {
    CanvasVertex corners[4];
    for (int i = 0; i < 4; i++) {
        Vec2 at = {box.x + (i == 1 || i == 2 ? box.width : 0), box.y + (i >= 2 ? box.height : 0)};
        corners[i] =
            (CanvasVertex){{at.x * canvas->pixels_per_unit, at.y * canvas->pixels_per_unit},
                           {0.5f, 0.5f},
                           colors[i]};
    }
    canvas_triangle(canvas, corners[0], corners[1], corners[2]);
    canvas_triangle(canvas, corners[0], corners[2], corners[3]);
}

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, float width, ScreenColor color) {
    Vec2 out = outward_of(from, to);
    out = (Vec2){out.x * width / 2, out.y * width / 2};
    /* A little longer at both ends, which closes the joints of a path. */
    Vec2 on = {-out.y * 0.4f, out.x * 0.4f};
    canvas_polygon(canvas,
                   (Vec2[]){{from.x + out.x - on.x, from.y + out.y - on.y},
                            {to.x + out.x + on.x, to.y + out.y + on.y},
                            {to.x - out.x + on.x, to.y - out.y + on.y},
                            {from.x - out.x - on.x, from.y - out.y - on.y}},
                   4, color);
}

void canvas_dot(Canvas *canvas, Vec2 center, float radius, ScreenColor color) {
    Vec2 corners[MAX_CORNERS];
    for (int i = 0; i < MAX_CORNERS; i++) {
        float angle_rad = 2 * PI * (float)i / MAX_CORNERS;
        corners[i] =
            (Vec2){center.x + radius * cosf(angle_rad), center.y + radius * sinf(angle_rad)};
    }
    canvas_polygon(canvas, corners, MAX_CORNERS, color);
}

/* Moves `text` past one character. */
static Glyph next_glyph(Canvas *canvas, const TextStyle *style, const char **text) {
    utf8proc_int32_t code_point;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &code_point);
    *text += length > 0 ? length : 1;
    int size_px = (int)maxf(roundf(style->size * canvas->pixels_per_unit), 6);
    Glyph glyph =
        glyphs_find(canvas->glyphs, style->face, size_px, length > 0 ? (uint32_t)code_point : '?');
    if (!style->prose) {
        glyph.left += glyph.padding / 2;
        glyph.advance += glyph.padding;
    }
    return glyph;
}

float canvas_text_width(Canvas *canvas, TextStyle style, const char *text) {
    int width_px = 0;
    while (*text)
        width_px += next_glyph(canvas, &style, &text).advance;
    return (float)width_px / canvas->pixels_per_unit;
}

static void add_glyph(Canvas *canvas, Vec2 pen, const Glyph *glyph, ScreenColor color) {
    CanvasVertex corners[4];
    for (int i = 0; i < 4; i++) {
        int across = i % 2 * glyph->width, down = i / 2 * glyph->height;
        corners[i] = (CanvasVertex){
            {pen.x + (float)(glyph->left + across), pen.y + (float)(glyph->top + down)},
            {(float)(glyph->x + across), (float)(glyph->y + down)},
            color};
        /* A letter at the edge of what is visible is cut there, not squeezed. */
        corners[i].atlas_place.y += visible_y(canvas, corners[i]) - corners[i].position.y;
    }
    canvas_triangle(canvas, corners[0], corners[1], corners[3]);
    canvas_triangle(canvas, corners[0], corners[3], corners[2]);
}

static bool is_seen(const Canvas *canvas, const TextStyle *style, float top, float bottom) {
    return style->color.a > 0 && bottom > canvas->visible_y.min && top < canvas->visible_y.max;
}

static void note_words(const Canvas *canvas, const char *text) {
    if (canvas->words && *text)
        buffer_printf(canvas->words, "%s\n", text);
}

static float add_line(Canvas *canvas, Vec2 at, TextStyle style, const char *line) {
    float width = canvas_text_width(canvas, style, line);
    /* On whole pixels, or the letters would blur. */
    Vec2 pen = {roundf((at.x - width * (float)style.align / 2) * canvas->pixels_per_unit),
                roundf(at.y * canvas->pixels_per_unit)};
    for (const char *text = line; *text && style.color.a > 0;) {
        Glyph glyph = next_glyph(canvas, &style, &text);
        add_glyph(canvas, pen, &glyph, style.color);
        pen.x += (float)glyph.advance;
    }
    return width;
}

float canvas_text(Canvas *canvas, float x, float y, TextStyle style, const char *format, ...) {
    char line[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (is_seen(canvas, &style, y - style.size, y))
        note_words(canvas, line);
    return add_line(canvas, (Vec2){x, y}, style, line);
}

size_t canvas_text_fitting(Canvas *canvas, TextStyle style, const char *text, float width) {
    const char *end = text;
    for (int width_px = 0; *end && *end != '\n';) {
        const char *next = end;
        width_px += next_glyph(canvas, &style, &next).advance;
        if ((float)width_px > width * canvas->pixels_per_unit + 0.5f || next - text >= LONGEST_LINE)
            break;
        end = next;
    }
    return (size_t)(end - text);
}

/* Up to the last space that fits if there is one, and at least one character. */
static size_t line_length(Canvas *canvas, TextStyle style, const char *text, float width) {
    size_t length = canvas_text_fitting(canvas, style, text, width);
    if (!text[length] || text[length] == '\n')
        return length;
    const char *end = memrchr(text + 1, ' ', length) ?: text + length;
    if (end == text)
        next_glyph(canvas, &style, &end);
    return (size_t)(end - text);
}

float canvas_paragraph(Canvas *canvas, Box box, TextStyle style, const char *text) {
    float y = box.y, x = box.x + box.width * (float)style.align / 2;
    for (const char *rest = text; *rest;) {
        char line[LONGEST_LINE];
        size_t length = line_length(canvas, style, rest, box.width);
        snprintf(line, sizeof line, "%.*s", (int)length, rest);
        if (is_seen(canvas, &style, y, y + style.size * LINE_SPACING))
            add_line(canvas, (Vec2){x, y + style.size}, style, line);
        rest += length + strspn(rest + length, " ");
        rest += *rest == '\n';
        y += style.size * LINE_SPACING;
    }
    if (is_seen(canvas, &style, box.y, y))
        note_words(canvas, text);
    return y - box.y;
}
