/* Gives the entities of one kind small numbers, for as long as they exist, and so slots. */
#pragma once

#include "common/memory.h"
#include "game/engine/ecs/world.h"
#include "game/net/wire/ledger.h"

typedef struct {
    Entity entity; /* {0} if the number is free */
    int32_t birth; /* how many have had the number */
    bool called;   /* since the last sweep */
    Vec3 position;
} RollEntry;

/* Set the first two, and leave the rest zero. */
typedef struct {
    int first_slot, most;
    GROWING(RollEntry) entries;
    GROWING(int) numbers; /* by the entity's index; they may be stale */
} Roll;

void roll_free(Roll *roll);
/* Its number, or -1 if it has none. */
int roll_number(const Roll *roll, Entity entity);
/* Notes that it is still there, giving it a number if it is new. -1 if there are none left. */
int roll_call(Roll *roll, Entity entity, Vec3 position);
/* Frees the numbers, and empties the slots, of all that were not called since the last sweep. */
void roll_sweep(Roll *roll, Ledger *ledger);
