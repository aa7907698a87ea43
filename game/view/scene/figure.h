/* A whole car, with its wheels and other parts, as something to draw outside a race. */
#pragma once

#include "game/sim/city/career/car_record.h"
#include "game/sim/kart/posture.h"
#include "game/sim/snapshot.h"

/* Poses are in the car's own frame, the one of CarStatus.pose and of a ghost's poses. It points
 * into the car's set of assets. */
typedef struct {
    GROWING(Drawable) parts;
    Vec3 ground_offset, size_m; /* as in CarStatus */
} Figure;

/* A car that is seen through. */
typedef struct {
    const Figure *figure;
    Pose pose;
    float opacity;
} Ghost;

/* `figure` must be empty. It needs no GL, and takes a few milliseconds. */
void figure_of_car(const Assets *assets, const Car *car, Figure *figure);
/* Likewise, but as it is after crashes. What it has lost is nowhere to be seen. */
void figure_of_damaged_car(const Assets *assets, const Car *car, const Damage *damage,
                           Figure *figure);
/* With its owner's paint and parts too. The data must have the car. */
void figure_of_recorded_car(const Assets *assets, const CarRecord *record, Figure *figure);
/* An empty slot has the character's own part, and with no posture it stands still. It is cheap
 * enough to make for every frame. */
void figure_of_kart(const Character *character, const KartBuild *build, const KartPosture *posture,
                    Figure *figure);
void figure_free(Figure *figure);
