#include "game/app/telemetry.h"

bool telemetry_open(const Options *options, FILE **file, Error *err) {
    if (!options->telemetry)
        return true;
    *file = fopen(options->telemetry, "we");
    return *file || error_set(err, "writing %s: %m", options->telemetry);
}

void telemetry_close(FILE **file) {
    if (*file)
        fclose(STEAL(*file));
}

void telemetry_write(FILE *file, const Snapshot *snapshot) {
    const CarStatus *car = &snapshot->cars[0];
    Vec3 at = car->pose.position, nose = quat_rotate(car->pose.rotation, VEC3_FORWARD);
    fprintf(file,
            "{\"time_ms\": %d, \"position\": [%.2f, %.2f, %.2f], \"heading_rad\": %.4f, "
            "\"speed_mps\": %.2f, \"gear\": %d, \"rpm\": %.0f, \"distance_m\": %.1f, "
            "\"offset_m\": %.2f, \"gates\": %d, \"finished\": %s, \"nitro\": %.2f, "
            "\"health\": %.2f",
            snapshot->time_ms, at.x, at.y, at.z, atan2f(nose.y, nose.x),
            vec3_length(car->velocity_mps), car->gear, car->rpm, car->racer.distance_m,
            car->racer.offset_m, car->racer.gates_passed, car->racer.finished ? "true" : "false",
            car->nitro, car->damage.health);
    if (car->kart_tuning)
        fprintf(file,
                ", \"route\": %d, \"drift_level\": %d, \"boosting\": %s, \"has_item\": %s, "
                "\"ability\": %.2f",
                car->racer.route, car->kart.drift_level, car->kart.boost_ticks ? "true" : "false",
                car->kart.item.target ? "true" : "false", car->kart.ability_charge);
    fputs("}\n", file);
    fflush(file);
}

void telemetry_write_city(FILE *file, const CitySnapshot *snapshot) {
    const CityStatus *status = &snapshot->status;
    Vec3 at = status->pose.position, nose = quat_rotate(status->pose.rotation, VEC3_FORWARD);
    Vec3 goal = status->goal.at;
    fprintf(
        file,
        "{\"time_ms\": %d, \"position\": [%.2f, %.2f, %.2f], \"heading_rad\": %.4f, "
        "\"speed_mps\": %.2f, \"hour\": %.3f, \"in_car\": %s, \"driving\": %s, \"entities\": %d",
        snapshot->world.time_ms, at.x, at.y, at.z, atan2f(nose.y, nose.x),
        vec3_length(status->velocity_mps), status->hour, status->in_car ? "true" : "false",
        status->driving ? "true" : "false", snapshot->world.entity_count);
    if (status->goal.set)
        fprintf(file, ", \"goal\": [%.2f, %.2f, %.2f]", goal.x, goal.y, goal.z);
    fputs("}\n", file);
    fflush(file);
}
