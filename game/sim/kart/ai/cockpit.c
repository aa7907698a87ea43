#include "game/sim/kart/ai/cockpit.h"

#define EDGE_MARGIN_M 2.2f

/* At a junction the other road takes over part of this one's width, and it may be water. */
Range cockpit_room(const Station *station) {
    float sides_m[2];
    for (int side = LEFT; side <= RIGHT; side++)
        sides_m[side] =
            minf(station->half_width_m, station->open[side] ? station->reach_m[side] : INFINITY);
    float margin_m = minf(EDGE_MARGIN_M, (sides_m[LEFT] + sides_m[RIGHT]) / 2);
    return (Range){margin_m - sides_m[RIGHT], sides_m[LEFT] - margin_m};
}

float cockpit_bend(const Cockpit *cockpit, float from_m, float to_m) {
    enum { SAMPLES = 5 };
    float sum = 0;
    for (int i = 0; i < SAMPLES; i++)
        sum +=
            cockpit_ahead(cockpit, lerpf(from_m, to_m, (float)i / (SAMPLES - 1)))->line_curvature;
    return sum / SAMPLES;
}

bool cockpit_road_is_plain(const Cockpit *cockpit, float to_m) {
    for (int i = 0; (float)i * cockpit->road->spacing_m < to_m; i += 2) {
        const Station *station = course_station(cockpit->road, cockpit->station + i);
        if (station->rolled || station->jump == JUMP_RAMP || station->jump == JUMP_GAP)
            return false;
    }
    return true;
}

bool cockpit_is_alert(const Cockpit *cockpit) {
    return cockpit->self->kart->threat.kind != THREAT_NONE &&
           cockpit_mood(cockpit, WHIM_DODGE) < cockpit->flair->dodges;
}
