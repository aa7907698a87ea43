/* Player 0's money, progress and cars. A city has a career only if its def asks for one, and all
 * but the first three of these functions need that. Whatever changes something is for a system that
 * runs alone, or for between ticks. */
#pragma once

#include "game/sim/city/status.h"

enum { CAREER_PLAYER = 0, MAX_FLAGS = 256 };

typedef struct Career Career;

/* Before the world is sealed. */
Career *career_new(City *city);
void career_free(Career **handle);
/* Takes the player's requests, and runs the garage, deliveries and street races. */
void career_system(void *game);

/* For the state hash. */
void career_encode(const City *city, Buffer *out);
/* Fills in `status->career`, and adds the pins of races and depots. */
void career_fill_status(const City *city, CityStatus *status);

int career_money(const City *city);
/* `reason` is shown beside the sum, such as "Delivery". */
void career_pay(City *city, int amount, const char *reason);
/* False, and takes nothing, if the player has too little. */
bool career_charge(City *city, int amount, const char *reason);
/* Takes as much of it as the player has, and gives that. */
int career_fine(City *city, int amount, const char *reason);

/* Named facts that are saved. Missions set them, and street races can require them. */
bool career_has_flag(const City *city, const char *flag);
void career_set_flag(City *city, const char *flag);
/* How often the player has won that street race; with NULL, how many different ones they have won.
 */
int career_wins(const City *city, const char *race);

/* A new car of the player's, in the garage at home. With the garage full they get its price. */
void career_give_car(City *city, const Car *car);
bool career_owns(const City *city, Entity car);

/* The police have the player: a race or a delivery is lost, and their car is taken home. */
void career_note_arrest(City *city);

/* Has the game saved as soon as it can. */
void career_ask_for_save(City *city);

/* On the surface under the car, if it stands on all its wheels and above the water. */
bool car_find_footing(const City *city, Entity car, Pose *footing);
