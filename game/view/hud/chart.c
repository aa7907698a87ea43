#include "game/view/hud/chart.h"

#include <assert.h>
#include <stdlib.h>

#include "game/view/hud/chart_paint.h"

struct Chart {
    ChartImage image;
    GLuint texture;
};

Chart *chart_new(const Town *town) {
    Chart *chart = memory_zeroed(1, sizeof *chart);
    chart->image = chart_paint(town);
    return chart;
}

void chart_free(Chart **handle) {
    AUTO_FREE Chart *chart = STEAL(*handle);
    if (!chart)
        return;
    if (chart->texture)
        glDeleteTextures(1, &chart->texture);
    free(chart->image.pixels);
}

Vec2 chart_place(const ChartView *view, Vec3 position) {
    Vec3 away = vec3_scale(vec3_sub(position, view->center), view->units_per_m);
    return (Vec2){view->middle.x + away.x * view->up.y - away.y * view->up.x,
                  view->middle.y - away.x * view->up.x - away.y * view->up.y};
}

Vec3 chart_position(const ChartView *view, Vec2 place) {
    float right_m = (place.x - view->middle.x) / view->units_per_m;
    float up_m = (view->middle.y - place.y) / view->units_per_m;
    return vec3_add(view->center, (Vec3){right_m * view->up.y + up_m * view->up.x,
                                         up_m * view->up.y - right_m * view->up.x});
}

float chart_heading_deg(const ChartView *view, Vec3 direction) {
    return (atan2f(direction.x, direction.y) - atan2f(view->up.x, view->up.y)) / DEGREES;
}

static void upload(Chart *chart) {
    AUTO_FREE ScreenColor *pixels = STEAL(chart->image.pixels);
    glGenTextures(1, &chart->texture);
    glBindTexture(GL_TEXTURE_2D, chart->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, chart->image.width, chart->image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void chart_draw(Chart *chart, Canvas *canvas, const ChartView *view, const Vec2 *corners,
                int count) {
    assert(count <= MAX_CHART_CORNERS);
    const ChartImage *image = &chart->image;
    if (!chart->texture)
        upload(chart);
    Vec2 places[MAX_CHART_CORNERS];
    for (int i = 0; i < count; i++) {
        Vec3 at = chart_position(view, corners[i]);
        places[i] = (Vec2){(at.x - image->origin.x) / image->pixel_m / (float)image->width,
                           (at.y - image->origin.y) / image->pixel_m / (float)image->height};
    }
    canvas_picture(canvas, chart->texture, corners, places, count);
}
