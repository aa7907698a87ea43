/* The camera in a town, on a player who may be on foot or in a car. It stays out of walls. */
#pragma once

#include "game/sim/city/status.h"
#include "game/view/cameras/rig.h"

typedef struct {
    Physics *walls; /* its own, with nothing in it but the town */
    CameraRig rig;
    Camera camera;
    Vec3 facing; /* level, and one long */
    /* What its lag works on. The last four are from `head`. */
    bool in_car;
    float pitch_rad, boom_share, hands_off_s;
    Vec3 head, last_eye, last_target, eye_drift, target_drift;
} StreetCamera;

typedef struct {
    const CitySnapshot *snapshot;
    RigMode mode; /* in a car */
    float blend, seconds, aspect;
    Vec2 turn_rad; /* that the player asks for in this frame: to the left, and up */
    bool looking_back, steady;
} StreetShot;

void street_camera_open(StreetCamera *camera, const Town *town);
void street_camera_close(StreetCamera *camera);
const Camera *street_camera_shoot(StreetCamera *camera, const StreetShot *shot);
