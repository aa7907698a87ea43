/* Putting a car back on the road: when it asks, lies on its side, or has left the circuit. */
#pragma once

void respawn_system(void *game);
