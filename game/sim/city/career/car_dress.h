/* Makes a car's entity what its record says. All of these flush the world. */
#pragma once

#include "game/sim/city/career/car_record.h"

/* Its paint, its damage, its parts and the way that they make it drive. */
void car_dress(World *world, const Assets *assets, Entity car, const CarRecord *record);

/* Takes away what rides in that socket of the car's model. */
void car_empty_socket(World *world, Entity car, const Socket *socket);
/* Puts in the part, or with NULL what the model asks for. */
void car_fill_socket(World *world, Entity car, const Socket *socket, const CarPart *part);

/* Before the world is sealed: room for the parts of this many cars. */
void car_parts_reserve(World *world, const Assets *assets, int cars);
