/* Leading someone by the arm, and carrying a thing overhead. */
#pragma once

#include "game/sim/city/people/crowd.h"

/* `target` is someone who is free, or any other entity with a transform. */
void holding_take(City *city, Person *person, Entity target);
/* A thing is set down at their feet. */
void holding_let_go(City *city, Person *person);
/* Likewise, but a thing is set down there. */
void holding_put_down(City *city, Person *person, Vec3 at);
/* Ends their hold on anything, and anyone's on them. */
void holding_free(City *city, Person *person);

/* NULL if nobody has it. */
Person *holding_holder(const City *city, Entity target);

/* For someone who is led. */
Stride holding_led_stride(const City *city, const Person *person);
/* One tick of someone who holds something, after they have moved. */
void holding_step(City *city, Person *person);
