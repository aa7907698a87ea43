/* People as things to draw. None of it changes the city. */
#pragma once

#include "game/sim/city/people/animation.h"
#include "game/sim/city/people/people.h"
#include "game/sim/snapshot.h"

enum { MAX_PERSON_DRAWABLES = 4 * MAX_BODY_PARTS + LAYER_COUNT };

/* All that it takes to draw someone, with no city. */
typedef struct {
    const Persona *persona;
    const Outfit *outfit;
    uint32_t whim; /* picks among their colours; 0 is the first of each */
    Animation animation;
    Pose previous, pose;
    float shrunk; /* by this share, to fit under a car's roof */
    float seated; /* from 0, outside, to 1 */
    float ground_z;
} PersonLook;

/* Gives how many it wrote. The tick is for blinking. */
int person_assemble(const PersonLook *look, int tick, Drawable parts[MAX_PERSON_DRAWABLES]);
void snapshot_add_person(Snapshot *snapshot, const PersonLook *look);

/* Puts them in a seat of the car that is drawn so. False if its model has no such socket. */
bool person_look_seat(PersonLook *look, const Drawable *car, SeatName seat);
