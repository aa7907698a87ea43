/* A track seen from above, fitted to the box that www/parts/map.html draws. North is up. */
#pragma once

#include "db/db.h"
#include "db/rows.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    Point *outline; /* in metres; a closed loop */
    size_t count;
    Point centre;
    double scale;
    json_t *gates;
} Map;

/* `count` is 0 if the board has no usable outline. */
Map map_load(DbConnection *db, int64_t board);
void map_free(Map *map);

/* From metres to the drawing. */
Point map_place(const Map *map, Point world);
/* Reads the first two numbers of a JSON array. */
Point point_from_json(const json_t *array);
/* Adds a point to SVG path data. */
void path_append(Buffer *path, Point point, bool starts_anew);

/* {path, start: {x, y, angle}, gates: [{x, y, number}]}, or NULL if there is nothing to draw. */
json_t *map_model(const Map *map, bool with_gates);
json_t *map_model_of_board(DbConnection *db, int64_t board, bool with_gates);
