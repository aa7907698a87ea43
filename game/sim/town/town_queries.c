/* Questions about a town that has been built. */
#include "common/text.h"
#include "game/sim/town/site.h"
#include "game/sim/units.h"

enum {
    GREEN_TICKS = 10 * TICKS_PER_SECOND,
    AMBER_TICKS = 2 * TICKS_PER_SECOND,
    ALL_RED_TICKS = TICKS_PER_SECOND,
    PHASE_TICKS = GREEN_TICKS + AMBER_TICKS + ALL_RED_TICKS,
    /* People set out during the first, and have the second to get across. */
    WALK_TICKS = 2 * TICKS_PER_SECOND,
    CLEARING_TICKS = 6 * TICKS_PER_SECOND,
};

static int chunk_along(float from_origin_m, int count) {
    return (int)clampf(from_origin_m / CHUNK_M, 0, (float)count - 1);
}

int town_chunk_at(const Town *town, Vec3 position) {
    return chunk_along(position.y - town->origin.y, town->rows) * town->columns +
           chunk_along(position.x - town->origin.x, town->columns);
}

ChunkArea town_chunks_near(const Town *town, Vec3 position, float radius_m) {
    float x = position.x - town->origin.x, y = position.y - town->origin.y;
    return (ChunkArea){
        chunk_along(x - radius_m, town->columns), chunk_along(x + radius_m, town->columns),
        chunk_along(y - radius_m, town->rows), chunk_along(y + radius_m, town->rows)};
}

float town_chunk_distance_m(const Town *town, int chunk, Vec3 position) {
    int column = chunk % town->columns, row = chunk / town->columns;
    Vec3 least = {town->origin.x + (float)column * CHUNK_M, town->origin.y + (float)row * CHUNK_M};
    Vec3 most = {least.x + CHUNK_M, least.y + CHUNK_M};
    return level_distance_m(position, vec3_min(vec3_max(position, least), most));
}

const Place *town_find_place(const Town *town, const char *name) {
    for (int i = 0; i < town->place_count; i++)
        if (text_equal(town->places[i].name, name))
            return &town->places[i];
    return NULL;
}

const Mark *place_find_mark(const Place *place, const char *name) {
    for (int i = 0; i < place->mark_count; i++)
        if (text_equal(place->marks[i].name, name))
            return &place->marks[i];
    return NULL;
}

const char *town_district_at(const Town *town, Vec3 position) {
    const District *district = plan_district_at(town->plan, position);
    return district && district->title[0] ? district->title : town->plan->title;
}

LandCell town_land_cell(const Town *town, Vec3 position) {
    int columns = town_land_columns(town), rows = town_land_rows(town);
    float x = clampf((position.x - town->origin.x) / LAND_CELL_M, 0, (float)columns - 1);
    float y = clampf((position.y - town->origin.y) / LAND_CELL_M, 0, (float)rows - 1);
    int column = (int)minf(x, (float)columns - 2), row = (int)minf(y, (float)rows - 2);
    return (LandCell){row * columns + column, x - (float)column, y - (float)row};
}

float town_land_z(const Town *town, Vec3 position) {
    LandCell cell = town_land_cell(town, position);
    const float *south = &town->land_z[cell.first], *north = south + town_land_columns(town);
    if (cell.east > cell.north)
        return south[0] + (south[1] - south[0]) * cell.east + (north[1] - south[1]) * cell.north;
    return south[0] + (north[0] - south[0]) * cell.north + (north[1] - north[0]) * cell.east;
}

static int lane_piece_at(const Lane *lane, float along_m) {
    return (int)clampf(along_m / lane->step_m, 0, (float)lane->point_count - 2);
}

Pose lane_pose(const Lane *lane, float along_m) {
    int piece = lane_piece_at(lane, along_m);
    Vec3 from = lane->points[piece], to = lane->points[piece + 1], forward = vec3_sub(to, from);
    Vec3 up = vec3_unit(vec3_cross(forward, vec3_cross(VEC3_UP, forward)));
    return (Pose){vec3_lerp(from, to, clampf(along_m / lane->step_m - (float)piece, 0, 1)),
                  quat_facing(forward, up)};
}

static float piece_share(const Lane *lane, int piece, Vec3 position) {
    return segment_share(lane->points[piece], lane->points[piece + 1], position);
}

float lane_follow(const Lane *lane, float hint_m, Vec3 position) {
    int piece = lane_piece_at(lane, hint_m);
    while (piece < lane->point_count - 2 && piece_share(lane, piece, position) >= 1)
        piece++;
    while (piece > 0 && piece_share(lane, piece, position) <= 0 &&
           piece_share(lane, piece - 1, position) < 1)
        piece--;
    return minf(((float)piece + piece_share(lane, piece, position)) * lane->step_m, lane->length_m);
}

typedef struct {
    Vec3 position, heading;
    float least_m; /* never less than the distance seen from above */
    int found;
    float along_m;
} Search;

typedef void ChunkSearch(const Town *town, const Chunk *chunk, Search *search);

/* Looks through ever wider rings of chunks, until no farther one could hold anything nearer. */
static void search_outwards(const Town *town, Search *search, ChunkSearch *look) {
    int middle = town_chunk_at(town, search->position);
    int middle_column = middle % town->columns, middle_row = middle / town->columns;
    int rings = town->columns > town->rows ? town->columns : town->rows;
    for (int ring = 0; ring < rings && (float)(ring - 1) * CHUNK_M < search->least_m; ring++) {
        for (int row = middle_row - ring; row <= middle_row + ring; row++) {
            int step = row == middle_row - ring || row == middle_row + ring ? 1 : 2 * ring;
            for (int column = middle_column - ring; column <= middle_column + ring;
                 column += step) {
                int chunk = row * town->columns + column;
                if (row >= 0 && row < town->rows && column >= 0 && column < town->columns &&
                    town_chunk_distance_m(town, chunk, search->position) < search->least_m)
                    look(town, &town->chunks[chunk], search);
            }
        }
    }
}

static float weighed_distance_m(Vec3 from, Vec3 to) {
    const Vec3 HEIGHT_COUNTS_MORE = {1, 1, 3};
    return vec3_length(vec3_mul(vec3_sub(to, from), HEIGHT_COUNTS_MORE));
}

static void look_for_lane(const Town *town, const Chunk *chunk, Search *search) {
    const float WRONG_WAY_M = 12;
    for (int i = 0; i < chunk->lanes.count; i++) {
        const Lane *lane = &town->lanes[chunk->lanes.items[i]];
        for (int piece = 0; piece < lane->point_count - 1; piece++) {
            Vec3 from = lane->points[piece], to = lane->points[piece + 1];
            float share = piece_share(lane, piece, search->position);
            Vec3 nearest = vec3_lerp(from, to, share);
            float spare_m = level_distance_m(nearest, search->position) - search->least_m;
            if (spare_m > 0) {
                piece += (int)maxf(0, spare_m / lane->step_m - 1);
                continue;
            }
            float along = vec3_dot(vec3_sub(to, from), search->heading) / lane->step_m;
            float away_m = weighed_distance_m(nearest, search->position) +
                           maxf(0, vec3_length(search->heading) - along) * WRONG_WAY_M / 2;
            if (away_m < search->least_m)
                *search = (Search){search->position, search->heading, away_m, chunk->lanes.items[i],
                                   minf(((float)piece + share) * lane->step_m, lane->length_m)};
        }
    }
}

LanePlace town_nearest_lane(const Town *town, Vec3 position, Vec3 heading) {
    Search search = {position, vec3_length(heading) > 1e-6f ? vec3_unit(heading) : (Vec3){0},
                     INFINITY};
    search_outwards(town, &search, look_for_lane);
    return (LanePlace){search.found, search.along_m};
}

static void look_for_foot_node(const Town *town, const Chunk *chunk, Search *search) {
    for (int i = 0; i < 2 * chunk->footways.count; i++) {
        int node = town->footways[chunk->footways.items[i / 2]].nodes[i % 2];
        float away_m = weighed_distance_m(town->foot_nodes[node].at, search->position);
        if (away_m < search->least_m) {
            search->least_m = away_m;
            search->found = node;
        }
    }
}

int town_nearest_foot_node(const Town *town, Vec3 position) {
    Search search = {position, .least_m = INFINITY, .found = -1};
    search_outwards(town, &search, look_for_foot_node);
    return search.found;
}

SignalLight town_light(const Town *town, int junction, int phase, int tick) {
    if (junction == NO_JUNCTION || phase < 0 || town->junctions[junction].phase_count == 0)
        return LIGHT_NONE;
    int on_foot = town->junctions[junction].phase_count - 1;
    int cycle = on_foot * PHASE_TICKS + WALK_TICKS + CLEARING_TICKS;
    /* Neighbours are out of step, so that the whole town does not stop at once. */
    int64_t lead = (int64_t)junction * 7 * TICKS_PER_SECOND;
    int into = (int)((tick + lead) % cycle) - phase * PHASE_TICKS;
    int green = phase == on_foot ? WALK_TICKS : GREEN_TICKS;
    int amber = phase == on_foot ? CLEARING_TICKS : AMBER_TICKS;
    if (into < 0 || into >= green + amber)
        return LIGHT_RED;
    return into < green ? LIGHT_GREEN : LIGHT_AMBER;
}
