#include "game/sim/kart/ai/prizes.h"

#include "common/memory.h"
#include "game/sim/ai/race_ai.h"
#include "game/sim/components/transform.h"

static Prize prize_at(const Course *course, const Table *table, int row) {
    Vec3 position = ((const Transform *)table->columns[TRANSFORM])[row].pose.position;
    int nearest = 0;
    for (int i = 1; i < course->laid_count; i++)
        if (vec3_distance(course->stations[i].center, position) <
            vec3_distance(course->stations[nearest].center, position))
            nearest = i;
    return (Prize){table->entities[row], table->type->tuning[PICKUP], position,
                   route_place_of_laid(course, nearest), course->stations[nearest].lap_m};
}

float prize_offset_m(const Prize *prize, const Cockpit *cockpit) {
    int level = route_station_at(cockpit->self->race->course, prize->place, cockpit->pilot->route);
    const Station *station =
        &cockpit->road->stations[course_follow(cockpit->road, level, prize->position)];
    return vec3_distance(prize->position, station->center) < station->half_width_m + 1
               ? vec3_dot(vec3_sub(prize->position, station->center), station->left)
               : INFINITY;
}

const Prizes *prizes_of(Race *race) {
    if (race->ai->prizes)
        return race->ai->prizes;
    Prizes *found =
        memory_zeroed(1, sizeof *found + world_population(race->sim.world) * sizeof(Prize));
    for (Table *const *tables = world_occupied_tables(race->sim.world); *tables; tables++)
        for (int row = 0; (*tables)->columns[PICKUP] && row < (*tables)->count; row++)
            found->items[found->count++] = prize_at(race->course, *tables, row);
    return race->ai->prizes = found;
}
