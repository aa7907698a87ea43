#include "game/view/geometry/coachwork/half.h"

const Finish DARK_TRIM = {.color = {0.012f, 0.012f, 0.024f, 1}};
const Finish LINING = {.color = {0.085f, 0.08f, 0.125f, 1}};

Corner half_corner(const Half *half, Vec3 on_left) {
    const Coachwork *coach = half->hull->coach;
    Vec3 position = {half->right ? -on_left.x : on_left.x, on_left.y, on_left.z};
    Corner corner = corner_at(half->model, position);
    float over_floor_m = position.z - curve_at(&coach->floor, position.y);
    corner.shade = lerpf(0.55f, 1, rampf(0, 0.5f, over_floor_m));
    return corner;
}

void half_add(const Half *half, Scrap *scrap, const Finish *finish, int joint) {
    if (half->right)
        scrap_rewind(scrap);
    scrap_add(scrap, finish, joint, half->target->mesh);
}

void half_line(const Half *half, Scrap *added, const Finish *finish, float y) {
    const Coachwork *coach = half->hull->coach;
    bool in_cockpit =
        coach->open_top && range_holds((Range){coach->windscreen.min, coach->back.max}, y);
    int joint = in_cockpit ? NO_JOINT : half->joints[COACH_INSIDE];
    scrap_turn_over(added);
    if (in_cockpit || joint != NO_JOINT)
        scrap_add(added, finish, joint, half->target->mesh);
}
