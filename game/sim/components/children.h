/* Entities that ride in another's sockets: wheels, exhausts, spoilers, seats. They are for looks
 * alone, so a model can gain or lose them without changing any race. */
#pragma once

#include "game/sim/components/components.h"

typedef struct {
    char socket[NAME_BYTES];
    Ref entity;
} Fitting;

typedef struct {
    LIST(Fitting) fit;
} ChildrenTuning;

typedef struct {
    Ref filled; /* the model whose sockets have been filled */
} Children;

typedef struct {
    Entity parent;
    Pose local;
    Vec3 socket_at; /* in the parent's model, before any dent */
} Attachment;

typedef struct {
    int32_t index; /* among the parent's wheels */
} Wheel;

extern const Schema CHILDREN_TUNING, CHILDREN_STATE, ATTACHMENT_STATE, WHEEL_STATE;

static inline Vec3 socket_position(const Socket *socket, bool mirrored) {
    return (Vec3){mirrored ? -socket->at.x : socket->at.x, socket->at.y, socket->at.z};
}

/* Checks all that the type would spawn, with `model` in place of its own unless that is NULL. */
bool children_check(const EntityType *type, const Model *model, Error *err);
/* Before the world is sealed: room for the parts of that many vehicles, whichever cars they are. */
void children_reserve_for_cars(World *world, const EntityType *type, int count);
void children_start(World *world, Entity entity, const Spawn *spawn);
void children_stop(World *world, Entity entity);
void children_restored(World *world, Entity entity);

/* A child's spawn has its Socket as details, and variant 1 on the mirrored side. */
void attachment_start(World *world, Entity entity, const Spawn *spawn);
void attachment_system(const Rows *rows);
/* The entity that it finally rides on, or itself. */
Entity attachment_root(const World *world, Entity entity);

void wheel_start(World *world, Entity entity, const Spawn *spawn);
void wheel_system(const Rows *rows);
