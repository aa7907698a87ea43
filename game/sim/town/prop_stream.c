#include "game/sim/town/prop_stream.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/components/props.h"
#include "game/sim/components/transform.h"

/* Half a second at the fastest car's speed would do; the rest lets the work be spread out. */
#define WAKE_M 48.0f
#define SLEEP_M 64.0f
/* What was knocked over stays so until it is too far off to be seen standing up again. */
#define MEND_M 260.0f
#define DISTURBED_M 0.2f

enum { CHUNKS_AROUND_ONE = 12, SPARE_CHUNKS = 16, BROKEN_AT_ONCE = 8 };

struct PropStream {
    Sim *sim;
    const Town *town;
    Entity *entities; /* for each of the town's props */
    bool *is_live;    /* for each of its chunks */
    int32_t *live;
    int live_count, live_capacity;
    int turn; /* which of the live chunks is next to be asked whether it is still needed */
};

static void reserve_type(const PropStream *stream, const EntityType *type) {
    const Town *town = stream->town;
    int total = 0, densest = 0;
    for (int chunk = 0; chunk < town->columns * town->rows; chunk++) {
        IndexRun props = town->chunks[chunk].props;
        int count = 0;
        for (int i = props.first; i < props.first + props.count; i++)
            count += town->props[i].type == type;
        total += count;
        densest = count > densest ? count : densest;
    }
    int most = densest * stream->live_capacity;
    world_reserve(stream->sim->world, type, most < total ? most : total);
    const BreakableTuning *breakable = type->tuning[BREAKABLE];
    for (int i = 0; breakable && i < breakable->outcome.spawn.count; i++) {
        const Offspring *piece = &breakable->outcome.spawn.items[i];
        world_reserve(stream->sim->world, piece->entity.target, BROKEN_AT_ONCE * piece->count);
    }
}

static void reserve_types(const PropStream *stream) {
    AUTO_FREE bool *done = memory_zeroed(stream->sim->assets->count, sizeof *done);
    for (int i = 0; i < stream->town->prop_count; i++) {
        const EntityType *type = stream->town->props[i].type;
        if (!done[type->asset.index])
            reserve_type(stream, type);
        done[type->asset.index] = true;
    }
}

PropStream *prop_stream_new(Sim *sim, const Town *town, int crowd) {
    PropStream *stream = memory_zeroed(1, sizeof *stream);
    *stream = (PropStream){sim, town, .live_capacity = crowd * CHUNKS_AROUND_ONE + SPARE_CHUNKS};
    stream->entities = memory_zeroed(town->prop_count, sizeof *stream->entities);
    stream->is_live = memory_zeroed((size_t)town->columns * town->rows, sizeof *stream->is_live);
    stream->live = memory_zeroed(stream->live_capacity, sizeof *stream->live);
    reserve_types(stream);
    return stream;
}

void prop_stream_free(PropStream **handle) {
    AUTO_FREE PropStream *stream = STEAL(*handle);
    if (!stream)
        return;
    free(stream->entities);
    free(stream->is_live);
    free(stream->live);
}

typedef struct {
    const Vec3 *positions;
    int count;
} Visitors;

static float distance_m(const PropStream *stream, int chunk, Visitors visitors) {
    float nearest_m = INFINITY;
    for (int i = 0; i < visitors.count; i++)
        nearest_m =
            minf(nearest_m, town_chunk_distance_m(stream->town, chunk, visitors.positions[i]));
    return nearest_m;
}

static bool is_disturbed(const PropStream *stream, int chunk) {
    IndexRun props = stream->town->chunks[chunk].props;
    for (int i = props.first; i < props.first + props.count; i++) {
        const Transform *transform =
            world_state(stream->sim->world, stream->entities[i], TRANSFORM);
        if (!transform || vec3_distance(transform->pose.position,
                                        stream->town->props[i].pose.position) > DISTURBED_M)
            return true;
    }
    return false;
}

static void put_to_sleep(PropStream *stream, int slot) {
    int chunk = stream->live[slot];
    IndexRun props = stream->town->chunks[chunk].props;
    for (int i = props.first; i < props.first + props.count; i++)
        world_destroy(stream->sim->world, stream->entities[i]);
    stream->is_live[chunk] = false;
    stream->live[slot] = stream->live[--stream->live_count];
}

static void wake(PropStream *stream, int chunk) {
    IndexRun props = stream->town->chunks[chunk].props;
    for (int i = props.first; i < props.first + props.count; i++) {
        const PropSpot *spot = &stream->town->props[i];
        stream->entities[i] =
            world_spawn(stream->sim->world, &(Spawn){spot->type, spot->pose, .at_rest = true});
    }
    stream->is_live[chunk] = true;
    stream->live[stream->live_count++] = chunk;
}

/* The nearest that should be live and is not, or -1. */
static int most_wanted(const PropStream *stream, Visitors visitors) {
    const Town *town = stream->town;
    int wanted = -1;
    float nearest_m = WAKE_M;
    for (int i = 0; i < visitors.count; i++) {
        ChunkArea area = town_chunks_near(town, visitors.positions[i], WAKE_M);
        for (int row = area.first_row; row <= area.last_row; row++)
            for (int column = area.first_column; column <= area.last_column; column++) {
                int chunk = row * town->columns + column;
                if (stream->is_live[chunk] || town->chunks[chunk].props.count == 0)
                    continue;
                float away_m = town_chunk_distance_m(town, chunk, visitors.positions[i]);
                wanted = away_m < nearest_m ? chunk : wanted;
                nearest_m = minf(nearest_m, away_m);
            }
    }
    return wanted;
}

static int farthest_slot(const PropStream *stream, Visitors visitors) {
    int farthest = 0;
    for (int slot = 1; slot < stream->live_count; slot++)
        if (distance_m(stream, stream->live[slot], visitors) >
            distance_m(stream, stream->live[farthest], visitors))
            farthest = slot;
    return farthest;
}

static void review_one(PropStream *stream, Visitors visitors) {
    if (stream->live_count == 0)
        return;
    stream->turn = (stream->turn + 1) % stream->live_count;
    int chunk = stream->live[stream->turn];
    float away_m = distance_m(stream, chunk, visitors);
    if (away_m > MEND_M || (away_m > SLEEP_M && !is_disturbed(stream, chunk)))
        put_to_sleep(stream, stream->turn);
}

void prop_stream_follow(PropStream *stream, const Vec3 *positions, int count, bool at_once) {
    Visitors visitors = {positions, count};
    int chunk = most_wanted(stream, visitors);
    if (chunk < 0)
        review_one(stream, visitors);
    for (; chunk >= 0; chunk = at_once ? most_wanted(stream, visitors) : -1) {
        if (stream->live_count == stream->live_capacity) {
            put_to_sleep(stream, farthest_slot(stream, visitors));
            world_flush(stream->sim->world);
        }
        wake(stream, chunk);
    }
}

void prop_stream_visit(PropStream *stream, PropVisitor *visit, void *context) {
    for (int slot = 0; slot < stream->live_count; slot++) {
        IndexRun props = stream->town->chunks[stream->live[slot]].props;
        for (int i = props.first; i < props.first + props.count; i++)
            visit(context, i, &stream->town->props[i], &stream->entities[i]);
    }
}

bool prop_stream_holds(const PropStream *stream, Entity entity) {
    for (int slot = 0; slot < stream->live_count; slot++) {
        IndexRun props = stream->town->chunks[stream->live[slot]].props;
        for (const Entity *own = &stream->entities[props.first]; props.count--; own++)
            if (own->index == entity.index && own->generation == entity.generation)
                return true;
    }
    return false;
}

Indices prop_stream_chunks(const PropStream *stream) {
    return (Indices){stream->live, stream->live_count};
}
