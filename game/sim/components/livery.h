/* The main paint of a car that is one of many. */
#pragma once

#include "game/sim/car/car.h"
#include "game/sim/components/look.h"

/* Number 0 has the car's own paint, and from 1 they take the tuning's colours in turn. */
Color livery_paint(const LookTuning *tuning, const Car *car, int number);
