#include "game/net/client/looks.h"

#include "game/sim/components/bodywork.h"
#include "game/sim/components/children.h"
#include "game/sim/components/look.h"
#include "game/sim/components/props.h"
#include "game/sim/components/transform.h"

static const System BEFORE_MOVING[] = {
    {"history", HAS(TRANSFORM), .each = history_system},
    {"animation", HAS(ANIMATOR), .each = animator_system},
    {"lifetimes", HAS(LIFETIME), .each = lifetime_system},
    {"motion", HAS(MOTION), .each = motion_system},
    {0},
};

static const System AFTER_MOVING[] = {
    {"wheels", HAS(WHEEL), .each = wheel_system},
    {"bodywork", HAS(BODYWORK), .each = bodywork_system},
    {"sockets", HAS(ATTACHMENT), .each = bent_socket_system},
    {"attachments", HAS(ATTACHMENT), .each = attachment_system},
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
