#include "game/view/scene/tailgaters.h"

#include "game/sim/kart/character.h"

#define CHASE_WITHIN_M 12.0f
#define FAINTEST 0.25f
/* No part of a kart is further from its origin. */
#define PARTS_WITHIN_M 1.6f

/* To the side of the eye and ahead of it. */
static Vec2 seen_from(Pose eye, const CarStatus *car, float blend) {
    Vec3 local = pose_to_local(eye, vec3_lerp(car->previous.position, car->pose.position, blend));
    return (Vec2){local.x, -local.y};
}

Tailgaters tailgaters_find(const Snapshot *snapshot, float blend, Pose eye) {
    Tailgaters found = {0};
    if (snapshot->car_count == 0 || !character_of(snapshot->cars[0].car))
        return found;
    Vec2 player = seen_from(eye, snapshot->cars, blend);
    for (int number = 1; number < snapshot->car_count && player.y < CHASE_WITHIN_M; number++) {
        Vec2 other = seen_from(eye, &snapshot->cars[number], blend);
        float in_the_way = rampf(1.7f, 1, fabsf(other.x)) * rampf(0.6f, 1.6f, player.y - other.y);
        if (in_the_way > 0 && other.y > -PARTS_WITHIN_M) {
            found.numbers[found.count] = number;
            found.opacities[found.count++] = lerpf(1, FAINTEST, in_the_way);
        }
    }
    return found;
}

int tailgaters_owner(const Tailgaters *tailgaters, const Snapshot *snapshot,
                     const Drawable *drawable) {
    for (int i = 0; i < tailgaters->count; i++) {
        Vec3 at = drawable->pose.position;
        float distance_m = vec3_distance(at, snapshot->cars[tailgaters->numbers[i]].pose.position);
        if (distance_m < minf(PARTS_WITHIN_M, vec3_distance(at, snapshot->cars[0].pose.position)))
            return i;
    }
    return -1;
}
