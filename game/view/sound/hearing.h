/* What the listener hears apart from effects: wind, the countdown, gear changes, laps and the flag.
 */
#pragma once

#include "game/sim/snapshot.h"
#include "game/view/sound/mixer.h"

/* {0} is the state before an attempt. */
typedef struct {
    bool begun;
    Vec3 position, velocity_mps; /* of the ear */
    int signal, gear;
    int32_t last_lap_ms, lap_start_ms;
    bool finished;
} Hearing;

/* Starts the mixer's frame. `seconds` is race time, and so 0 in a pause. */
void hearing_update(Hearing *hearing, Mixer *mixer, const Assets *assets, const Snapshot *snapshot,
                    Pose ear, float seconds);
/* Likewise where there is no race, and with the town's own murmur. */
void hearing_update_in_city(Hearing *hearing, Mixer *mixer, const Assets *assets,
                            const Snapshot *snapshot, Pose ear, float seconds);
