#include "game/app/race/ghosts.h"

#include <stdio.h>
#include <stdlib.h>

#define FULL_OPACITY 0.65f
#define LEAVING_MS 400.0f

void race_ghost_free(RaceGhost *ghost) {
    ghost_lap_free(&ghost->lap);
    figure_free(&ghost->figure);
    free(ghost->splits_ms);
    *ghost = (RaceGhost){0};
}

void race_ghost_set(RaceGhost *ghost, GhostLap lap, const Assets *assets, const Course *course,
                    const RaceSetup *setup) {
    race_ghost_free(ghost);
    ghost->lap = lap;
    if (lap.pose_count == 0)
        return;
    /* The label comes first, where cutting a long name short cannot lose it. */
    snprintf(ghost->title, sizeof ghost->title, "%s%s", lap.bot ? "AI: " : "", lap.driver);
    ghost->splits_ms = ghost_lap_splits(&lap, course, setup->laps);
    KartBuild kart;
    const Car *car = ghost_lap_car(&lap, assets, setup, &kart);
    if (character_of(car))
        figure_of_kart(character_of(car), &kart, NULL, &ghost->figure);
    else
        figure_of_car(assets, car, &ghost->figure);
}

bool race_ghost_at(const RaceGhost *ghost, float time_ms, Vec3 player, Ghost *out) {
    float finish_ms = (float)ghost->lap.time_ms;
    if (ghost->lap.pose_count == 0 || time_ms > finish_ms + LEAVING_MS)
        return false;
    Pose pose = ghost_lap_at(&ghost->lap, time_ms).pose;
    if (time_ms > finish_ms)
        pose.position = vec3_step(pose.position, ghost_lap_velocity_mps(&ghost->lap, finish_ms),
                                  (time_ms - finish_ms) / 1000);
    *out = (Ghost){&ghost->figure, pose,
                   FULL_OPACITY * smooth_rampf(0.8f, 7, vec3_distance(pose.position, player)) *
                       rampf(finish_ms + LEAVING_MS, finish_ms, time_ms)};
    return true;
}
