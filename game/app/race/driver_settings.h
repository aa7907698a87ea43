/* What the player's settings mean at the wheel, in any mode. */
#pragma once

#include "game/app/controls/driving.h"
#include "game/app/settings.h"
#include "game/view/cameras/rig.h"

static inline DrivingAids chosen_aids(const Settings *settings, bool kart) {
    return (DrivingAids){settings->gearbox == GEARBOX_MANUAL, !settings->assists,
                         settings->auto_accelerate, kart};
}

static inline RigMode chosen_camera(const Settings *settings) {
    return settings->camera == CAMERA_BONNET ? RIG_BONNET : RIG_CHASE;
}

static inline void switch_camera(Settings *settings) {
    settings->camera = settings->camera == CAMERA_CHASE ? CAMERA_BONNET : CAMERA_CHASE;
}
