#include "game/engine/defs/icon.h"

#include "game/engine/defs/outline.h"

static bool check_shape(const void *value, Error *err) {
    const IconShape *shape = value;
    if ((shape->outline.count > 0) == (shape->disc.z > 0))
        return error_set(err, "expected either an outline or a disc");
    return shape->disc.z > 0 ||
           outline_check_convex(shape->outline.items, shape->outline.count, err);
}

static const Field SHAPE_FIELDS[] = {
    FIELD(IconShape, outline, FIELD_LIST, "The [x, y] corners of a convex shape", 0,
          MAX_ICON_CORNERS, .item = ITEM(Vec2, FIELD_FLOAT, 0, ICON_WIDTH)),
    FIELD(IconShape, disc, FIELD_FLOAT, "Or the x, y and radius of a round one", 0, ICON_WIDTH),
    FIELD(IconShape, color, FIELD_COLOR, "Multiplies the paint", .fallback = {1, 1, 1, 1}),
    FIELD(IconShape, paint, FIELD_ENUM, "Takes one of the car's two colours",
          .names = NAMES("none", "main", "secondary")),
    {0},
};
static const Schema SHAPE_SCHEMA = {"icon shape", sizeof(IconShape), SHAPE_FIELDS,
                                    .check = check_shape};

static const Field ICON_FIELDS[] = {
    FIELD(Icon, cell, FIELD_FLOAT, "Its column and row on the sheet, which a car's `icon` names", 0,
          255, .required = true),
    FIELD(Icon, shapes, FIELD_LIST, "Later ones cover earlier ones", 1, 64, .required = true,
          .item = ITEM_STRUCT(IconShape, SHAPE_SCHEMA)),
    {0},
};
static const Schema ICON_SCHEMA = {
    "icon", sizeof(Icon), ICON_FIELDS,
    "A car from the side, facing right, in a frame 100 wide and 44 high. The road is at y = 0. "
    "An item, a set of wheels or a map pin uses the left 44 of it."};

const AssetKind ICON_KIND = {"icons", &ICON_SCHEMA};

static const Icon *find(AssetList icons, Vec2 cell) {
    const Icon *found = NULL;
    for (int i = 0; i < icons.count; i++) {
        const Icon *icon = (const Icon *)icons.items[i];
        if (icon->cell.x == cell.x && icon->cell.y == cell.y && (!found || found->asset.shipped))
            found = icon;
    }
    return found;
}

const Icon *icon_at(const Assets *assets, Vec2 cell) {
    AssetList icons = assets_of_kind(assets, &ICON_KIND);
    return find(icons, cell) ?: find(icons, (Vec2){0});
}
