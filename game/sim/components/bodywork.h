/* A car's damage as it is seen. It works the joints and morphs of the car's model that have the
 * names which coachwork gives them, and throws off the panels that the car has lost. No race
 * depends on any of it. */
#pragma once

#include "game/sim/components/components.h"
#include "game/sim/components/damage.h"

/* A door or a lid that has left its car. */
typedef struct {
    Pose previous, pose; /* of its centre */
    Vec3 center, face;   /* in the car's model; `face` is the normal of its outside */
    Vec3 velocity_mps, spin_radps;
    int32_t ticks_left; /* 0 if there is nothing to see */
    bool thrown;
} Debris;

/* Joints and morphs are -1 where the model has none of that name. */
typedef struct {
    int32_t flap_joints[FLAP_COUNT], inside_joint, racer_joint, reversing_joint;
    uint32_t flap_parts[FLAP_COUNT]; /* the JOINT_BITs of each hinge and of those that it carries */
    int32_t dent_morphs[PANEL_COUNT];
    bool newly_dented;
    Debris debris[FLAP_COUNT];
} Bodywork;

extern const Schema BODYWORK_STATE;

/* 1, until it shrinks away at the end of its time. */
float debris_size(const Debris *debris);

void bodywork_start(World *world, Entity entity, const Spawn *spawn);
void bodywork_restored(World *world, Entity entity);
void bodywork_system(const Rows *rows);

/* Moves what rides in a car's sockets along with the dents under it. */
void bent_socket_system(const Rows *rows);
