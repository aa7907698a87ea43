#include "webd/site/map.h"

#include <math.h>
#include <stdlib.h>

#include "db/boards.h"

enum { WIDTH = 1000, HEIGHT = 680, MARGIN = 56, SMALLEST_STEP = 5, CLEAR_OF_START = 30 };

Point point_from_json(const json_t *array) {
    return (Point){json_number_value(json_array_get(array, 0)),
                   json_number_value(json_array_get(array, 1))};
}

Map map_load(DbConnection *db, int64_t board) {
    AUTO_JSON json_t *stored = db_board_map(db, board);
    const json_t *outline = json_object_get(stored, "outline");
    if (json_array_size(outline) < 3)
        return (Map){0};
    Map map = {.count = json_array_size(outline),
               .gates = json_incref(json_object_get(stored, "gates"))};
    map.outline = memory_zeroed(map.count, sizeof(Point));
    Point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < map.count; i++) {
        Point point = map.outline[i] = point_from_json(json_array_get(outline, i));
        low = (Point){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (Point){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    map.centre = (Point){(low.x + high.x) / 2, (low.y + high.y) / 2};
    map.scale = fmin((WIDTH - 2 * MARGIN) / fmax(high.x - low.x, 1),
                     (HEIGHT - 2 * MARGIN) / fmax(high.y - low.y, 1));
    return map;
}

void map_free(Map *map) {
    free(map->outline);
    json_decref(map->gates);
}

Point map_place(const Map *map, Point world) {
    return (Point){WIDTH / 2.0 + (world.x - map->centre.x) * map->scale,
                   HEIGHT / 2.0 - (world.y - map->centre.y) * map->scale};
}

void path_append(Buffer *path, Point point, bool starts_anew) {
    buffer_printf(path, "%c%.1f %.1f", starts_anew ? 'M' : 'L', point.x, point.y);
}

static double distance(Point a, Point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static json_t *outline_path(const Map *map) {
    AUTO(buffer_free) Buffer path = {0};
    Point last = {0};
    for (size_t i = 0; i < map->count; i++) {
        Point point = map_place(map, map->outline[i]);
        if (i > 0 && distance(point, last) < SMALLEST_STEP)
            continue;
        path_append(&path, point, i == 0);
        last = point;
    }
    buffer_append_text(&path, "Z");
    return json_string(path.data);
}

/* Numbered as the splits are: a gate on the start line is the finish, and has the flag instead. */
static json_t *gate_markers(const Map *map, Point start) {
    json_t *markers = json_array();
    int number = 0;
    for (size_t i = 0; i < json_array_size(map->gates); i++) {
        Point gate = map_place(map, point_from_json(json_array_get(map->gates, i)));
        bool at_either_end = i == 0 || i + 1 == json_array_size(map->gates);
        if (!at_either_end || distance(gate, start) > CLEAR_OF_START)
            json_array_append_new(
                markers, json_pack("{sf sf si}", "x", gate.x, "y", gate.y, "number", ++number));
    }
    return markers;
}

json_t *map_model(const Map *map, bool with_gates) {
    if (map->count == 0)
        return NULL;
    Point start = map_place(map, map->outline[0]), next = map_place(map, map->outline[1]);
    return json_pack("{so s{sf sf sf} so}", "path", outline_path(map), "start", "x", start.x, "y",
                     start.y, "angle", atan2(next.y - start.y, next.x - start.x) * 180 / M_PI,
                     "gates", with_gates ? gate_markers(map, start) : json_array());
}

json_t *map_model_of_board(DbConnection *db, int64_t board, bool with_gates) {
    AUTO(map_free) Map map = map_load(db, board);
    return map_model(&map, with_gates);
}
