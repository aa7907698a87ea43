/* Cars as those on foot know them: upright boxes, seen from above. */
#pragma once

#include "game/engine/ecs/world.h"

typedef struct {
    Entity car;
    Vec3 center, ahead; /* `ahead` is level */
    Vec3 half_m;        /* across, along and up */
    float reach_m;      /* from the centre to a corner */
    Vec3 velocity_mps;
} CarBox;

typedef struct {
    CarBox *items;
    int count, capacity;
} CarBoxes;

/* False if it is no car. */
bool car_box_of(const World *world, Entity car, CarBox *box);
/* Of every car. It allocates only the first time in a sealed world. */
void car_boxes_gather(CarBoxes *boxes, const World *world);

/* x is to its left, y ahead of it and z above its centre. */
Vec3 car_box_local(const CarBox *box, Vec3 point);

/* The shortest level move that leaves someone there `margin_m` clear of it. It is zero if they are
 * clear already, or on top of it, or on another level. */
Vec3 car_box_escape(const CarBox *box, Vec3 feet, float margin_m);

/* The box that someone standing there would be in, or NULL. */
const CarBox *car_boxes_at(const CarBoxes *boxes, Vec3 feet);
