#include "game/sim/city/people/cabin.h"

#include "common/text.h"
#include "game/engine/defs/coachwork.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/city/people/skeleton.h"
#include "game/sim/components/children.h"

/* Cars further off keep their dark glass, and nobody is drawn in them. */
#define SEEN_INTO_M 26.0f
/* Of someone of size 1 who is seated: from their hips up to the top of a hat, and from their middle
 * to the side of it. The clips have their hips this far above their origin. */
#define SEATED_HEIGHT_M 0.98f
#define SEATED_HALF_WIDTH_M 0.27f
#define SEATED_HIPS_M 0.1f
#define ELBOW_OUT_M 0.17f /* beyond the shoulder */

static bool find_socket(const Model *model, const char *name, float side, Vec3 *at) {
    for (int i = 0; i < model->sockets.count; i++) {
        const Socket *socket = &model->sockets.items[i];
        bool mirrored = socket->at.x * side < 0;
        if (text_equal(socket->name, name) && (socket->mirror || !mirrored)) {
            *at = socket_position(socket, mirrored);
            return true;
        }
    }
    return false;
}

/* The size of the largest person who fits with their hips there. */
static float room_at(const Drawable *car, Vec3 hips, const Persona *persona) {
    const Coachwork *coach = coachwork_of(car->model);
    if (!coach)
        return 1;
    float to_door_m = curve_at(&coach->width, hips.y) - coach->shoulder - fabsf(hips.x);
    float by_elbow = to_door_m * car->scale.x / (SHOULDER_X * persona->girth + ELBOW_OUT_M);
    if (coach->open_top)
        return minf(by_elbow, 0.9f);
    float above_m = (curve_at(&coach->roof, hips.y) - 0.04f - hips.z) * car->scale.z;
    float beside_m = (coach->roof_width + 0.04f - fabsf(hips.x)) * car->scale.x;
    float by_head = minf(above_m / SEATED_HEIGHT_M, beside_m / SEATED_HALF_WIDTH_M);
    return minf(by_elbow, by_head / maxf(persona->head_size, 1));
}

static Pose on_car(const Drawable *car, Vec3 in_model, float below_m) {
    return (Pose){raised(vec3_add(car->offset, vec3_mul(in_model, car->scale)), -below_m),
                  QUAT_IDENTITY};
}

bool person_look_seat(PersonLook *look, const Drawable *car, SeatName seat) {
    const Persona *persona = look->persona;
    Vec3 hips;
    if (!find_socket(car->model, seat < SEAT_REAR_LEFT ? "seat" : "rear_seat", seat_side(seat),
                     &hips))
        return false;
    float size = minf(persona->size, room_at(car, hips, persona));
    Pose local = on_car(car, hips, SEATED_HIPS_M * size);
    look->previous = pose_compose(car->previous, local);
    look->pose = pose_compose(car->pose, local);
    look->shrunk = 1 - size / persona->size;
    look->seated = 1;
    return true;
}

void person_look_in_doorway(PersonLook *look, const Drawable *car, Pose standing, float side,
                            float inside) {
    const float AT_SILL = 0.55f;
    Vec3 moved = vec3_sub(car->pose.position, car->previous.position), sill;
    Vec3 seated = look->pose.position;
    look->pose = pose_lerp(standing, look->pose, inside);
    if (side != 0 && find_socket(car->model, "door", side, &sill)) {
        sill = pose_compose(car->pose, on_car(car, sill, 0)).position;
        look->pose.position = inside < AT_SILL
                                  ? vec3_lerp(standing.position, sill, inside / AT_SILL)
                                  : vec3_lerp(sill, seated, rampf(AT_SILL, 1, inside));
    }
    look->previous = (Pose){vec3_sub(look->pose.position, moved), look->pose.rotation};
    look->seated = rampf(0, AT_SILL, inside);
    look->shrunk *= look->seated;
}

bool cabin_is_seen_into(const Model *model, Vec3 position, Vec3 eye) {
    const Coachwork *coach = coachwork_of(model);
    return level_within(position, eye, coach && coach->open_top ? PEOPLE_SIGHT_M : SEEN_INTO_M);
}

static uint32_t joints_from(const Model *model, CoachJoint first, CoachJoint last) {
    uint32_t joints = 0;
    for (CoachJoint joint = first; joint <= last; joint++)
        joints |= JOINT_BIT(model_find_joint(model, COACH_JOINT_NAMES[joint]));
    return joints;
}

void cabin_show(Drawable *car, Vec3 eye) {
    const Model *model = car->model;
    /* A door that lies in the road is its car's model with the body removed. */
    if (model->joints.count < COACH_JOINT_COUNT || !coachwork_of(model) ||
        car->showing.removed & JOINT_BIT(NO_JOINT))
        return;
    car->showing.removed |= joints_from(model, COACH_RACER, COACH_RACER);
    if (!level_within(car->pose.position, eye, SEEN_INTO_M))
        return;
    car->clear_glass = joints_from(model, COACH_GLASS, COACH_BOOT_GLASS) & ~car->showing.removed;
    car->showing.removed |= car->clear_glass;
    car->showing.revealed |= joints_from(model, COACH_BACKS, COACH_INSIDE);
}
