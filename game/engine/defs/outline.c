#include "game/engine/defs/outline.h"

float outline_area(const Vec2 *corners, int count) {
    float twice = 0;
    for (int i = 0; i < count; i++) {
        Vec2 next = corners[(i + 1) % count];
        twice += corners[i].x * next.y - corners[i].y * next.x;
    }
    return twice / 2;
}

bool outline_check_convex(const Vec2 *corners, int count, Error *err) {
    float area = outline_area(corners, count);
    if (fabsf(area) < 1e-7f)
        return error_set(err, "outline encloses nothing; it needs three corners out of line");
    for (int i = 0; i < count; i++) {
        Vec2 bend[] = {corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]};
        if (outline_area(bend, 3) / area < -1e-3f)
            return error_set(err, "outline[%d] bends inwards; make two convex outlines of it", i);
    }
    return true;
}
