/* The systems that stand between the players and the rest of the city. */
#pragma once

/* Notes where each is, and takes their requests for waypoints and the autopilot. */
void players_system(void *game);
/* Hands each driver's input to their car. */
void player_controls_system(void *game);
/* Tells of what their cars have hit. */
void player_crash_system(void *game);
