#include "game/view/scene/figure.h"

#include <stdlib.h>

#include "game/sim/city/career/car_dress.h"
#include "game/sim/components/bodywork.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/kart/assembly.h"

enum { STAGE_POINTS = 8, SETTLING_TICKS = TICKS_PER_SECOND / 4 };

#define STAGE_RADIUS_M 60.0f
#define KART_HEIGHT_M 1.45f /* with its driver, who is no part of its hull */

/* A level ring with nothing on it, so that all there is to draw is the car. */
static Track bare_track(const Assets *assets, TrackPoint *points) {
    Track track;
    fields_set_defaults(TRACK_KIND.schema, &track);
    track.asset = (Asset){&TRACK_KIND, "", "", .shipped = true};
    for (const Field *field = TRACK_KIND.schema->fields; field->key; field++)
        assets_link_field(assets, field, (char *)&track + field->offset, NULL, &(Error){0});
    const Schema *point_schema = schema_find(TRACK_KIND.schema, "points")->item->schema;
    for (int i = 0; i < STAGE_POINTS; i++) {
        float angle_rad = 2 * PI * (float)i / STAGE_POINTS;
        fields_set_defaults(point_schema, &points[i]);
        points[i].at = vec3_scale((Vec3){cosf(angle_rad), sinf(angle_rad), 0}, STAGE_RADIUS_M);
    }
    track.points.items = points;
    track.points.count = STAGE_POINTS;
    return track;
}

static void inflict(Race *race, const Damage *damage) {
    ((Vehicle *)world_state(race->sim.world, race->cars[0], VEHICLE))->damage = *damage;
    if (world_state(race->sim.world, race->cars[0], BODYWORK))
        bodywork_restored(race->sim.world, race->cars[0]);
    race_step(race, &(Input){0});
}

/* Only a race knows how to put a car together, so the car is stood on the grid of one. */
static void assemble(const Assets *assets, const Car *car, const Damage *damage,
                     const CarRecord *record, Figure *figure) {
    TrackPoint points[STAGE_POINTS];
    Track track = bare_track(assets, points);
    AUTO(course_free) Course *course = course_new(&track);
    RaceSetup setup = {.track = &track, .laps = 1, .car_count = 1, .cars = {car}};
    AUTO(race_free) Race *race = race_new(&(RaceDef){assets, course, &setup});
    for (int tick = 0; tick < SETTLING_TICKS; tick++)
        race_step(race, &(Input){0});
    if (record)
        car_dress(race->sim.world, assets, race->cars[0], record);
    inflict(race, damage);
    AUTO(snapshot_free) Snapshot snapshot = {0};
    snapshot_take(&snapshot, race, false);
    const CarStatus *status = &snapshot.cars[0];
    Quat unturn = quat_inverse(status->pose.rotation);
    figure->ground_offset = status->ground_offset;
    figure->size_m = status->size_m;
    for (size_t i = 0; i < snapshot.drawables.count; i++) {
        Drawable part = snapshot.drawables.items[i];
        part.pose = part.previous = (Pose){pose_to_local(status->pose, part.pose.position),
                                           quat_mul(unturn, part.pose.rotation)};
        part.brake_light = 0;
        part.ground_normal = (Vec3){0};
        *GROWING_PUSH(figure->parts) = part;
    }
}

void figure_of_damaged_car(const Assets *assets, const Car *car, const Damage *damage,
                           Figure *figure) {
    assemble(assets, car, damage, NULL, figure);
}

void figure_of_recorded_car(const Assets *assets, const CarRecord *record, Figure *figure) {
    assemble(assets, car_record_car(record, assets), &record->damage, record, figure);
}

void figure_of_kart(const Character *character, const KartBuild *build, const KartPosture *posture,
                    Figure *figure) {
    CarPhysics physics = car_physics(&character->car);
    figure->ground_offset = (Vec3){0, 0, physics.ground_z};
    figure->size_m = (Vec3){physics.hull_size_m.x, physics.hull_size_m.y, KART_HEIGHT_M};
    const KartPosture still = {QUAT_IDENTITY};
    Drawable parts[MAX_KART_DRAWABLES];
    int count = kart_assemble(character, build, posture ?: &still, physics.ground_z, parts);
    for (int i = 0; i < count; i++)
        *GROWING_PUSH(figure->parts) = parts[i];
}

void figure_of_car(const Assets *assets, const Car *car, Figure *figure) {
    if (character_of(car))
        figure_of_kart(character_of(car), &(KartBuild){0}, NULL, figure);
    else
        figure_of_damaged_car(assets, car, &(Damage){.health = 1}, figure);
}

void figure_free(Figure *figure) {
    free(figure->parts.items);
    *figure = (Figure){0};
}
