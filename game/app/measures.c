#include "game/app/measures.h"

#include <stdlib.h>

#include "common/json.h"

void frame_log_add(FrameLog *log, float frame_ms) {
    *GROWING_PUSH(log->frames_ms) = frame_ms;
    log->total_ms += frame_ms;
}

void frame_log_print(FrameLog *log, bool json) {
    size_t count = log->frames_ms.count;
    if (count == 0)
        return;
    qsort(log->frames_ms.items, count, sizeof(float), compare_floats);
    double fps = 1000.0 * (double)count / log->total_ms;
    double median_ms = log->frames_ms.items[count / 2],
           p99_ms = log->frames_ms.items[count * 99 / 100];
    AUTO_JSON json_t *report = json_pack("{sf sf sf sf}", "fps", fps, "frame_ms_median", median_ms,
                                         "frame_ms_p99", p99_ms, "load_ms", (double)log->load_ms);
    if (json)
        json_print(report);
    else
        printf("%.1f fps; frames take %.1f ms, and %.1f ms at p99; %.0f ms to the grid\n", fps,
               median_ms, p99_ms, log->load_ms);
}

void telemetry_write(FILE *file, const Snapshot *snapshot) {
    const CarStatus *car = &snapshot->cars[0];
    Vec3 at = car->pose.position, nose = quat_rotate(car->pose.rotation, VEC3_FORWARD);
    fprintf(file,
            "{\"time_ms\": %d, \"position\": [%.2f, %.2f, %.2f], \"heading_rad\": %.4f, "
            "\"speed_mps\": %.2f, \"gear\": %d, \"rpm\": %.0f, \"distance_m\": %.1f, "
            "\"offset_m\": %.2f, \"gates\": %d, \"finished\": %s}\n",
            snapshot->time_ms, at.x, at.y, at.z, atan2f(nose.y, nose.x),
            vec3_length(car->velocity_mps), car->gear, car->rpm, car->racer.distance_m,
            car->racer.offset_m, car->racer.gates_passed, car->racer.finished ? "true" : "false");
    fflush(file);
}

void system_times_collect(SystemTimes *times, int ticks, float *means_us) {
    for (int i = 0; ticks > 0 && i < MAX_SYSTEMS; i++) {
        float spent_us = (float)atomic_exchange(&times->spent_ns[i], 0) / 1000;
        means_us[i] = lerpf(means_us[i], spent_us / (float)ticks, 0.05f);
    }
}
