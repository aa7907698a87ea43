#include "game/view/ui/focus.h"

/* A widget that is out of line counts as this many times further away. */
#define ASIDE_COST 6.0f
/* Rows that are scrolled out of sight come before whatever is drawn where they would be. */
#define OTHER_SCROLL_COST 10000.0f
#define WRAP_COST 100000.0f

const UiWidget *focus_nearest(FocusMap map, Box box) {
    const UiWidget *best = map.widgets;
    float least = INFINITY;
    for (const UiWidget *widget = map.widgets; widget < map.widgets + map.count; widget++) {
        float distance = hypotf(widget->box.x - box.x, widget->box.y - box.y);
        if (distance < least && !widget->hidden) {
            least = distance;
            best = widget;
        }
    }
    return best;
}

/* Turns the box over so that the move is downwards. */
static Box seen_along(Box box, UiAction action) {
    if (action == UI_LEFT || action == UI_RIGHT)
        box = (Box){box.y, box.x, box.height, box.width};
    if (action == UI_UP || action == UI_LEFT)
        box.y = -box.y - box.height;
    return box;
}

static float cost_of_move(const UiWidget *from, const UiWidget *to, UiAction action) {
    bool upright = action == UI_UP || action == UI_DOWN, elsewhere = from->scroll != to->scroll;
    Box start = seen_along(from->box, action), end = seen_along(to->box, action);
    float ahead = end.y - (start.y + start.height);
    float aside = maxf(0, maxf(end.x - (start.x + start.width), start.x - (end.x + end.width)));
    float cost = ahead + ASIDE_COST * aside + 0.01f * fabsf(end.x - start.x);
    if (ahead > -1 && !(elsewhere && to->hidden))
        return cost + (upright && elsewhere && from->scroll ? OTHER_SCROLL_COST : 0);
    return upright && end.y + end.height <= start.y + 1 ? cost + WRAP_COST : INFINITY;
}

const UiWidget *focus_step(FocusMap map, const UiWidget *from, UiAction action) {
    if (action == UI_NEXT || action == UI_PREVIOUS) {
        long index = from - map.widgets + (action == UI_NEXT ? 1 : map.count - 1);
        return &map.widgets[index % map.count];
    }
    if (action != UI_UP && action != UI_DOWN && action != UI_LEFT && action != UI_RIGHT)
        return from;
    const UiWidget *best = from;
    float least = INFINITY;
    for (const UiWidget *widget = map.widgets; widget < map.widgets + map.count; widget++) {
        float cost = cost_of_move(from, widget, action);
        if (cost < least) {
            least = cost;
            best = widget;
        }
    }
    return best;
}
