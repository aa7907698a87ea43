#include "game/net/client/looks.h"

#include "game/sim/components/system_rows.h"

static const System BEFORE_MOVING[] = {
    HISTORY_SYSTEM,
    AGEING_SYSTEMS,
    MOTION_SYSTEM,
    {0},
};

static const System AFTER_MOVING[] = {
    WHEEL_SYSTEM,
    BODYWORK_SYSTEMS,
    {0},
};

static void run(const Sim *sim, const System *systems) {
    if (sim->unseen)
        return;
    for (const System *system = systems; system->name; system++)
        world_visit(sim->world, system->needs, system->each);
    world_flush(sim->world);
}

void looks_before_moving(const Sim *sim) {
    run(sim, BEFORE_MOVING);
}

void looks_after_moving(const Sim *sim) {
    run(sim, AFTER_MOVING);
}
