/* A flat picture of a car, an item, a set of wheels or a map pin. Together the icons make a sheet,
 * on which a data file picks one by its column and row. A pin's is found by name. */
#pragma once

#include "game/engine/defs/model.h"

enum { MAX_ICON_CORNERS = 16 };

/* An icon is drawn in a frame of this size, with the road along its bottom edge. */
#define ICON_WIDTH 100.0f
#define ICON_HEIGHT 44.0f

typedef struct {
    LIST(Vec2) outline;
    Vec3 disc;
    Color color;
    int32_t paint;
} IconShape;

typedef struct {
    Asset asset;
    Vec2 cell;
    LIST(IconShape) shapes;
} Icon;

extern const AssetKind ICON_KIND;

/* A player's icon takes the place of ours. An empty cell gives the icon at [0, 0], or NULL. */
const Icon *icon_at(const Assets *assets, Vec2 cell);
