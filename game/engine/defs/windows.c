#include "game/engine/defs/windows.h"

static const Field WINDOWS_FIELDS[] = {
    FIELD(Windows, walls, FIELD_FLOAT, "The width and depth of the block that they are set in", 0,
          2000, .required = true),
    FIELD(Windows, size, FIELD_FLOAT, "Each pane's width and height", 0.05, 200,
          .fallback = {1.2, 1.6}),
    FIELD(Windows, front, FIELD_INT, "How many are spread along the front wall", 0, 32),
    FIELD(Windows, sides, FIELD_INT, "Likewise, along each side", 0, 32),
    FIELD(Windows, back, FIELD_INT, "Likewise, along the back", 0, 32),
    FIELD(Windows, rows, FIELD_INT, "The lowest stands on `at`", 1, 64, .fallback = {1}),
    FIELD(Windows, storey_m, FIELD_FLOAT, "From each row to the next", 0.1, 100, .fallback = {3.2}),
    FIELD(Windows, frame, FIELD_COLOR, "With no opacity, they have none"),
    FIELD(Windows, shutters, FIELD_COLOR, "Likewise"),
    FIELD(Windows, shop, FIELD_BOOL, "All of them light up after dark, and not only some"),
    {0},
};
const Schema WINDOWS_SCHEMA = {"windows", sizeof(Windows), WINDOWS_FIELDS};
