/* Where a posture puts each bone. */
#pragma once

#include "game/sim/city/people/persona.h"

/* Of a person of size 1. */
#define HIPS_Z 0.8f
#define ANKLE_Z 0.08f
#define FOREARM_M 0.25f
#define SHOULDER_X 0.215f /* at a girth of 1 */

/* In the frame of a person of size 1. Each is left and then right; the trunk's are the first. */
typedef struct {
    Pose bones[BONE_COUNT][2];
} Skeleton;

Skeleton skeleton_pose(const Posture *posture, float girth);
