/* One person on their feet against the static world. It needs no city, so a client can predict
 * with it. */
#pragma once

#include "game/engine/physics/physics.h"
#include "game/sim/city/city_input.h"

#define WALKER_RADIUS_M 0.3f
#define WALKER_HEIGHT_M 1.7f
#define WALKER_STEP_M 0.42f /* the highest that they climb without a jump */
#define WALK_MPS 2.0f
#define RUN_MPS 5.6f

typedef struct {
    Vec3 position; /* between the feet */
    Vec3 velocity_mps;
    float heading_rad; /* about z; 0 faces -y */
    int32_t air_ticks; /* 0 on the ground */
    bool swimming;
} Walker;

typedef struct {
    Vec3 velocity_mps; /* level */
    bool jump;
} Stride;

/* `pressed` is the keys that went down in this tick. */
Stride stride_from_input(const CityInput *input, uint8_t pressed);

/* One tick. Of the physics it uses only rays. */
void walker_step(Walker *walker, Stride stride, const Physics *physics, float water_z);

/* Moves them as far that way as walls allow. */
void walker_shove(Walker *walker, Vec3 level_m, const Physics *physics);
/* One tick's turn towards that direction. True once they face it. */
bool walker_turn(Walker *walker, Vec3 direction);

/* Finds the floor from `above_m` over the point to `below_m` under it, and sets the point on it. */
bool walker_find_floor(const Physics *physics, Vec3 *point, float above_m, float below_m);
/* Whether someone could stand there without touching a wall or a prop. */
bool walker_has_room(const Physics *physics, Vec3 position);

static inline Pose walker_pose(const Walker *walker) {
    return (Pose){walker->position, quat_around(VEC3_UP, walker->heading_rad)};
}
