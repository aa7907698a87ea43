/* Counts the allocations of our own code and of Bullet. Link the `allocations` library to use it.
 */
#pragma once

#include <stdatomic.h>

extern atomic_int allocations;
