/* Laying out by cutting pieces off a box. */
#pragma once

#include "game/view/ui/canvas.h"

#define UI_ROW 44.0f /* the height of a button, a field or a setting */
#define UI_GAP 8.0f

/* Each returns the piece, and leaves `area` without it and without a gap after it. */
Box cut_top(Box *area, float height);
Box cut_bottom(Box *area, float height);
Box cut_left(Box *area, float width);
Box cut_right(Box *area, float width);
/* cut_top of one UI_ROW. */
Box cut_row(Box *area);

/* One of `count` equal columns, with gaps between them. */
Box box_column(Box area, int index, int count);
Box box_inset(Box box, float across, float down);
/* A box of that size in the middle, and never wider than `area`. */
Box box_centered(Box area, float width, float height);
Vec2 box_middle(Box box);
bool box_holds(Box box, Vec2 point);
