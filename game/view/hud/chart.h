/* A town from above, painted once in the map's colours, and any view of that on the canvas. */
#pragma once

#include "game/sim/town/town.h"
#include "game/view/ui/canvas.h"

typedef struct Chart Chart;

/* It needs no GL until it is drawn, so any thread can paint it. */
Chart *chart_new(const Town *town);
void chart_free(Chart **handle);

/* Where the town lies on the canvas. */
typedef struct {
    Vec2 middle; /* on the canvas */
    Vec3 center; /* what is there, in the town */
    Vec2 up;     /* the town's direction that points up the canvas, one long */
    float units_per_m;
} ChartView;

Vec2 chart_place(const ChartView *view, Vec3 position);
Vec3 chart_position(const ChartView *view, Vec2 place);
/* Clockwise from straight up. */
float chart_heading_deg(const ChartView *view, Vec3 direction);

/* Fills a convex outline, with up to MAX_CHART_CORNERS. */
enum { MAX_CHART_CORNERS = 40 };
void chart_draw(Chart *chart, Canvas *canvas, const ChartView *view, const Vec2 *corners,
                int count);
