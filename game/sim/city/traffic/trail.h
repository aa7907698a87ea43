/* The line that a driver means to follow for the next few seconds, whatever it was taken from. */
#pragma once

#include <stdbool.h>

#include "game/engine/vec.h"

enum { TRAIL_POINTS = 64 };

/* What holds on a stretch of it. */
typedef struct {
    float limit_mps;
    float left_m, right_m; /* how far from the line the car's middle may stray */
} Leeway;

typedef struct {
    Vec3 at, ahead; /* `ahead` is level */
    Leeway leeway;
} TrailPoint;

typedef struct {
    TrailPoint points[TRAIL_POINTS]; /* `step_m` apart */
    int smoothing;                   /* a bend is judged over this many more points each way */
    int count;
    float step_m;
    Vec3 end; /* as far as it has been led */
    float length_m;
} Trail;

typedef struct {
    float along_m, left_m, above_m;
    Vec3 ahead;
} TrailPlace;

void trail_start(Trail *trail, Pose pose, Leeway leeway, float step_m);
/* In a straight line. False once the trail is full. */
bool trail_lead_to(Trail *trail, Vec3 to, Leeway leeway);

/* These two take the trail to run straight on past either end. */
Vec3 trail_point_at(const Trail *trail, float along_m, float left_m);
TrailPlace trail_locate(const Trail *trail, Vec3 position);

/* The narrowest, up to that far along. */
Leeway trail_leeway(const Trail *trail, float along_m);
/* The fastest that the car can take that point, for the bend and the crest there. */
float trail_speed_at(const Trail *trail, int index, float corner_mps2);
