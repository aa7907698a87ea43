/* Systems are loops over columns. They run in the order of their list, except that neighbours
 * which touch different components run at the same time, and long columns are shared out. */
#pragma once

#include "game/engine/ecs/world.h"
#include "game/engine/jobs.h"

enum { MAX_SYSTEMS = 48 };

/* A run of rows from one table. */
typedef struct {
    World *world;
    void *game;
    const EntityType *type;
    int count;
    const Entity *entities;
    void *columns[MAX_COMPONENTS];
} Rows;

typedef struct {
    const char *name;
    ComponentSet needs;         /* picks the tables */
    ComponentSet reads, writes; /* in any entity; it writes only to its own rows */
    /* Set one of the two. `alone` has the world to itself, and may spawn and use the physics. */
    void (*each)(const Rows *rows);
    void (*alone)(void *game);
    int rows_per_task; /* about 20 microseconds of work; 0 means 512 */
} System;

/* The simulation has no clock of its own. Whoever wants timings lends one. */
typedef struct {
    double (*now_s)(void);
    _Atomic int64_t spent_ns[MAX_SYSTEMS]; /* summed over threads, until the owner clears it */
} SystemTimes;

/* Runs a list that ends with {0}, and flushes the world after each system or group. `jobs` and
 * `times` may be NULL. */
void systems_run(const System *systems, World *world, Jobs *jobs, SystemTimes *times);

/* Calls `visit` on this thread for the rows of every table that has all of `needs`. */
void world_visit(World *world, ComponentSet needs, void (*visit)(const Rows *rows));
