/* Rows of windows round a building, as one shape of a model. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

typedef struct Windows {
    Vec2 walls, size;
    int32_t front, sides, back, rows;
    float storey_m;
    Color frame, shutters;
    bool shop;
} Windows;

extern const Schema WINDOWS_SCHEMA;
