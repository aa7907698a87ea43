/* Files all that a town has by the chunk in which it lies. */
#include <string.h>

#include "game/sim/town/site.h"

static IndexRun *run_of(Town *town, int chunk, size_t member) {
    return (IndexRun *)((char *)&town->chunks[chunk] + member);
}

/* Lays out that member of every chunk, and turns each item's chunk into its place in the order. */
static void assign_places(Town *town, size_t member, int *places, int count) {
    for (int i = 0; i < count; i++)
        run_of(town, places[i], member)->count++;
    for (int chunk = 0, first = 0; chunk < town->columns * town->rows; chunk++) {
        IndexRun *run = run_of(town, chunk, member);
        run->first = first;
        first += run->count;
        run->count = 0;
    }
    for (int i = 0; i < count; i++) {
        IndexRun *run = run_of(town, places[i], member);
        places[i] = run->first + run->count++;
    }
}

static void move_to_places(void *items, size_t size, const int *places, int count) {
    if (count == 0)
        return;
    AUTO_FREE char *before = memory_copy(items, size * count);
    for (int i = 0; i < count; i++)
        memcpy((char *)items + size * places[i], before + size * i, size);
}

/* For items that have a position `offset` bytes in. */
static void file_items(Town *town, size_t member, void *items, size_t size, size_t offset,
                       int count) {
    AUTO_FREE int *places = memory_zeroed(count + 1, sizeof *places);
    for (int i = 0; i < count; i++)
        places[i] = town_chunk_at(town, *(const Vec3 *)((char *)items + size * i + offset));
    assign_places(town, member, places, count);
    move_to_places(items, size, places, count);
}

#define FILE_ITEMS(town, array, Type, position, count)                                             \
    file_items(town, offsetof(Chunk, array), (town)->array, sizeof(Type),                          \
               offsetof(Type, position), (town)->count)

static void file_triangles(Town *town) {
    int count = town->triangle_count;
    AUTO_FREE int *places = memory_zeroed(count, sizeof *places);
    for (int i = 0; i < count; i++) {
        const int32_t *corners = &town->corners[(size_t)3 * i];
        Vec3 sum = vec3_add(vec3_add(town->vertices[corners[0]], town->vertices[corners[1]]),
                            town->vertices[corners[2]]);
        places[i] = town_chunk_at(town, vec3_scale(sum, 1 / 3.0f));
    }
    assign_places(town, offsetof(Chunk, triangles), places, count);
    move_to_places(town->corners, 3 * sizeof *town->corners, places, count);
    move_to_places(town->surface_ids, sizeof *town->surface_ids, places, count);
}

typedef GROWING(int32_t) Touching;

/* Items come in order, so one that is already listed is the last. */
static void touch(const Town *town, Touching *lists, int item, Vec3 from, Vec3 to) {
    ChunkArea area = town_chunks_near(town, vec3_lerp(from, to, 0.5f), vec3_distance(from, to) / 2);
    for (int row = area.first_row; row <= area.last_row; row++) {
        for (int column = area.first_column; column <= area.last_column; column++) {
            Touching *list = &lists[row * town->columns + column];
            if (list->count == 0 || list->items[list->count - 1] != item)
                *GROWING_PUSH(*list) = item;
        }
    }
}

static Indices keep_list(Town *town, Touching *list) {
    AUTO_FREE int32_t *items = list->items;
    if (!items)
        return (Indices){0};
    return (Indices){arena_copy(&town->arena, items, list->count * sizeof *items),
                     (int)list->count};
}

static void file_lanes_and_footways(Town *town) {
    int chunks = town->columns * town->rows;
    AUTO_FREE Touching *lanes = memory_zeroed(chunks, sizeof *lanes);
    AUTO_FREE Touching *footways = memory_zeroed(chunks, sizeof *footways);
    for (int i = 0; i < town->lane_count; i++)
        for (int point = 1; point < town->lanes[i].point_count; point++)
            touch(town, lanes, i, town->lanes[i].points[point - 1], town->lanes[i].points[point]);
    enum { PIECES = 8 };
    for (int i = 0; i < town->footway_count; i++) {
        Vec3 from = town->foot_nodes[town->footways[i].nodes[0]].at;
        Vec3 to = town->foot_nodes[town->footways[i].nodes[1]].at;
        for (int piece = 0; piece < PIECES; piece++)
            touch(town, footways, i, vec3_lerp(from, to, (float)piece / PIECES),
                  vec3_lerp(from, to, (float)(piece + 1) / PIECES));
    }
    for (int i = 0; i < chunks; i++) {
        town->chunks[i].lanes = keep_list(town, &lanes[i]);
        town->chunks[i].footways = keep_list(town, &footways[i]);
    }
}

void site_file_by_chunk(Site *site) {
    Town *town = site->town;
    town->chunks = arena_zeroed(&town->arena, (size_t)town->columns * town->rows, sizeof(Chunk));
    FILE_ITEMS(town, props, PropSpot, pose.position, prop_count);
    FILE_ITEMS(town, parking, Pose, position, parking_count);
    FILE_ITEMS(town, structures, Structure, pose.position, structure_count);
    FILE_ITEMS(town, markings, Marking, corners, marking_count);
    FILE_ITEMS(town, signals, SignalHead, pose.position, signal_count);
    file_triangles(town);
    file_lanes_and_footways(town);
}
