/* The cameras that a player or a viewer chooses among, all on one car. */
#pragma once

#include "game/view/cameras/camera.h"

typedef enum { RIG_CHASE, RIG_BONNET, RIG_TRACKSIDE, RIG_OVERHEAD, RIG_MODE_COUNT } RigMode;

/* {0} is placed afresh at its first shot. */
typedef struct {
    Camera chase; /* runs in every mode, so that a change of mode finds it settled */
    Camera camera;
    float shake, clock_s;
} CameraRig;

typedef struct {
    RigMode mode;
    const CarStatus *car;
    const Course *course;         /* NULL in the city, which has no trackside */
    float blend, seconds, aspect; /* as for camera_follow */
    bool looking_back;
    bool steady; /* no shake */
} Shot;

const Camera *rig_shoot(CameraRig *rig, const Shot *shot);

/* Such as "Trackside". */
const char *rig_mode_title(RigMode mode);
