/* A kart race's two steps in each tick. Both do nothing in a race of cars. */
#pragma once

/* Before the physics: controls become moves, powers and velocities. */
void kart_system(void *game);
/* After it: pick-ups, weapons, hazards and rams, and the warnings of them. */
void kart_battle_system(void *game);
