/* Entities as bytes. Decoding checks every value, and changes nothing unless all of them pass. */
#pragma once

#include "common/fields/binary.h"
#include "game/engine/ecs/world.h"

enum { ENTITY_FORMAT_VERSION = 1, MAX_SELECTED_FIELDS = 96 };

/* The whole entity, for saves. Each field carries its name, so a later version skips the ones it
 * has dropped and leaves the ones it has added as they were spawned. */
void entity_encode(const World *world, Entity entity, Buffer *out);

/* Decodes into `*entity`, or spawns and flushes a new one if that is {0}. */
bool entity_decode(World *world, const Assets *assets, Reader *reader, Entity *entity, Error *err);

/* Chosen fields with no names, for when both ends hold the same selection, as on a network. */
typedef struct {
    struct {
        int component;
        const Field *field;
    } items[MAX_SELECTED_FIELDS];
    int count;
} Selection;

/* `paths` ends with NULL. Each is a component, or one field as in "body.velocity_mps". */
bool selection_make(const WorldDef *def, const char *const *paths, Selection *out, Error *err);

/* Selected components that the entity lacks are passed over. */
void entity_encode_selected(const World *world, Entity entity, const Selection *selection,
                            Buffer *out);
bool entity_decode_selected(World *world, const Assets *assets, Reader *reader, Entity entity,
                            const Selection *selection, Error *err);

/* Appends the state that is not cosmetic, of every entity that has any of `components`. */
void world_encode_physical(const World *world, ComponentSet components, Buffer *out);
