#include "game/net/city/roll.h"

#include <stdlib.h>

void roll_free(Roll *roll) {
    free(roll->entries.items);
    free(roll->numbers.items);
}

int roll_number(const Roll *roll, Entity entity) {
    if (!entity.generation || (size_t)entity.index >= roll->numbers.count)
        return -1;
    int number = roll->numbers.items[entity.index];
    return entity_equal(roll->entries.items[number].entity, entity) ? number : -1;
}

static int enrol(Roll *roll, Entity entity) {
    int number = 0;
    while ((size_t)number < roll->entries.count && roll->entries.items[number].entity.generation)
        number++;
    if (number == roll->most)
        return -1;
    if ((size_t)number == roll->entries.count)
        *GROWING_PUSH(roll->entries) = (RollEntry){0};
    while (roll->numbers.count <= (size_t)entity.index)
        *GROWING_PUSH(roll->numbers) = 0;
    roll->numbers.items[entity.index] = number;
    roll->entries.items[number].entity = entity;
    roll->entries.items[number].birth++;
    return number;
}

int roll_call(Roll *roll, Entity entity, Vec3 position) {
    int number = roll_number(roll, entity);
    if (number < 0)
        number = enrol(roll, entity);
    if (number >= 0) {
        roll->entries.items[number].called = true;
        roll->entries.items[number].position = position;
    }
    return number;
}

void roll_sweep(Roll *roll, Ledger *ledger) {
    static const Record GONE;
    for (size_t number = 0; number < roll->entries.count; number++) {
        RollEntry *entry = &roll->entries.items[number];
        if (!entry->called && entry->entity.generation) {
            entry->entity = (Entity){0};
            ledger_put(ledger, roll->first_slot + (int)number, &GONE);
        }
        entry->called = false;
    }
}
