/* Prints how many milliseconds it takes to throw away a race of 16 cars and start it again. */
#include <stdio.h>

#include "common/clock.h"
#include "game/sim/snapshot.h"
#include "tests/support/scene.h"

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: restart_load TRACK\n", stderr);
        return 2;
    }
    AUTO(scene_close) Scene scene = {0};
    AUTO(snapshot_free) Snapshot snapshot = {0};
    scene_open(&scene, &(SceneDef){.track = argv[1], .cars = MAX_CARS});
    scene_drive(&scene, (Input){.throttle = INPUT_FULL_PEDAL}, 6);
    RaceDef def = scene_race_def(&scene);
    double start_s = clock_seconds();
    race_free(&scene.race);
    scene.race = race_new(&def);
    race_step(scene.race, NULL);
    snapshot_take(&snapshot, scene.race, false);
    printf("%f\n", 1000 * (clock_seconds() - start_s));
    return 0;
}
