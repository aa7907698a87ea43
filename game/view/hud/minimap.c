#include "game/view/hud/minimap.h"

#include "game/view/hud/shapes.h"

enum { MAX_POINTS = 192, MAX_SAMPLES = 768, BRANCH_POINTS = 14 };

#define EDGE_WIDTH 9.0f
#define ROAD_WIDTH 4.0f
/* How far the drawn line may stray from the road. Straights then cost next to nothing. */
#define TOLERANCE_PX 0.45f

static Vec2 on_map(const Minimap *map, Vec3 position) {
    return (Vec2){map->origin.x + position.x * map->units_per_m,
                  map->origin.y - position.y * map->units_per_m};
}

static Minimap fit(Box box, const Course *course, int stride) {
    Vec3 low = course->stations[0].center, high = low;
    for (int i = 0; i < course->laid_count; i += stride) {
        low = vec3_min(low, course->stations[i].center);
        high = vec3_max(high, course->stations[i].center);
    }
    float scale = minf(box.width / (high.x - low.x), box.height / (high.y - low.y));
    return (Minimap){{box.x - low.x * scale, box.y + box.height + low.y * scale}, scale};
}

static int trace(const Minimap *map, const Course *course, int stride, float tolerance_m,
                 Vec2 points[MAX_POINTS]) {
    int count = 0, last = 0;
    for (int i = 0; i < course->count && count < MAX_POINTS; i += stride) {
        const Station *from = &course->stations[last];
        Vec3 chord = vec3_sub(course_station(course, i + stride)->center, from->center);
        /* A curve bulges from its chord by a quarter of what it strays from its tangent. */
        float bulge_m = fabsf(chord.x * from->forward.y - chord.y * from->forward.x) / 4;
        bool too_soon = (i - last) * MAX_POINTS < course->count;
        if (i > 0 && (bulge_m < tolerance_m || too_soon))
            continue;
        points[count++] = on_map(map, course->stations[i].center);
        last = i;
    }
    return count;
}

/* Thinner than the main road, which is drawn over its ends. */
static void draw_branch(Canvas *canvas, const Minimap *map, const Fork *fork) {
    Vec2 points[BRANCH_POINTS];
    for (int i = 0; i < BRANCH_POINTS; i++) {
        int index = fork->first + (fork->route_last - fork->first) * i / (BRANCH_POINTS - 1);
        points[i] = on_map(map, course_station(fork->route, index)->center);
    }
    hud_ribbon(canvas, points, BRANCH_POINTS, false, EDGE_WIDTH - 3, INK);
    hud_ribbon(canvas, points, BRANCH_POINTS, false, ROAD_WIDTH / 2, TEAL);
}

Minimap minimap_draw(Canvas *canvas, Box box, const Course *course) {
    int stride = 1 + course->count / MAX_SAMPLES;
    Minimap map = fit(box, course, stride);
    Vec2 points[MAX_POINTS];
    int count = trace(&map, course, stride,
                      TOLERANCE_PX / canvas->pixels_per_unit / map.units_per_m, points);
    hud_ribbon(canvas, points, count, true, EDGE_WIDTH, INK);
    for (int fork = 0; fork < course->fork_count; fork++)
        draw_branch(canvas, &map, &course->forks[fork]);
    hud_ribbon(canvas, points, count, true, ROAD_WIDTH, CREAM);
    Vec2 left = on_map(&map, station_point(course->stations, 7 / map.units_per_m));
    Vec2 right = on_map(&map, station_point(course->stations, -7 / map.units_per_m));
    canvas_line(canvas, left, right, 6, INK);
    canvas_line(canvas, left, right, 3, AMBER);
    return map;
}

static void draw_marker(Canvas *canvas, Vec2 at, float radius, int sides, ScreenColor color) {
    Vec2 corners[8];
    for (int i = 0; i < sides; i++)
        corners[i] = hud_around(at, radius, 360 * (float)i / (float)sides);
    canvas_polygon(canvas, corners, sides, color);
}

void minimap_mark_cars(Canvas *canvas, const Minimap *map, const Snapshot *snapshot, int followed) {
    for (int number = 0; number < snapshot->car_count; number++) {
        if (number == followed)
            continue;
        Vec2 at = on_map(map, snapshot->cars[number].pose.position);
        draw_marker(canvas, at, 6, 8, INK);
        draw_marker(canvas, at, 4.2f, 8, color_to_screen(snapshot->cars[number].color));
    }
    Pose pose = snapshot->cars[followed].pose;
    Vec3 nose = quat_rotate(pose.rotation, VEC3_FORWARD);
    float heading_deg = atan2f(nose.x, nose.y) / DEGREES;
    hud_pointer(canvas, on_map(map, pose.position), heading_deg, 12, INK);
    hud_pointer(canvas, on_map(map, pose.position), heading_deg, 8, AMBER);
}

void minimap_mark_ghost(Canvas *canvas, const Minimap *map, Vec3 position) {
    Vec2 at = on_map(map, position);
    draw_marker(canvas, at, 8.5f, 4, INK);
    draw_marker(canvas, at, 6.5f, 4, TEAL);
    draw_marker(canvas, at, 3, 4, INK);
}
