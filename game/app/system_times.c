#include "game/app/system_times.h"

void overlay_show(App *app, const System *systems, const float *system_us,
                  const Snapshot *snapshot) {
    ViewStats stats = view_stats(app->view);
    overlay_draw(&app->canvas, &(OverlayInfo){systems, system_us, stats.budget,
                                              snapshot->entity_count, stats.particles, stats.lights,
                                              stats.triangles, stats.calls, stats.threads});
}

void system_times_collect(SystemTimes *times, int ticks, float *means_us) {
    for (int i = 0; ticks > 0 && i < MAX_SYSTEMS; i++) {
        float spent_us = (float)atomic_exchange(&times->spent_ns[i], 0) / 1000;
        means_us[i] = lerpf(means_us[i], spent_us / (float)ticks, 0.05f);
    }
}
