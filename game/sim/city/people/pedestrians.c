#include "game/sim/city/people/pedestrians.h"

#include "game/sim/city/people/moves.h"

#define BROUGHT_ON_WITHIN_M (PEOPLE_SIGHT_M + 22)
#define KEPT_WITHIN_M (PEOPLE_SIGHT_M + 30)
/* So that a lone country pavement does not get a whole town's worth. */
#define ELBOW_ROOM_M 5.0f
#define ON_THE_PHONE 0.12f

enum { FILLING_TRIES_EACH = 12 };

PersonDef crowd_pick_looks(const Assets *assets, uint32_t whim) {
    AssetList personas = assets_of_kind(assets, &PERSONA_KIND);
    Random random = {~(uint64_t)whim};
    const Persona *picked = player_persona(assets);
    float total = 0;
    for (int i = 0; i < personas.count; i++) {
        const Persona *persona = (const Persona *)personas.items[i];
        total += persona->probability;
        if (persona->probability > 0 && random_unit(&random) * total <= persona->probability)
            picked = persona;
    }
    uint32_t outfit = random_next(&random) % (uint32_t)picked->outfits.count;
    return (PersonDef){picked, picked->outfits.items[outfit].target, POSE_IDENTITY};
}

/* On a pavement of some chunk near by. False if the draw found none. */
static bool draw_place(City *city, Vec3 near, Vec3 *place) {
    const Town *town = city->town;
    Random *random = &city->sim.random;
    near.x += random_between(random, -BROUGHT_ON_WITHIN_M, BROUGHT_ON_WITHIN_M);
    near.y += random_between(random, -BROUGHT_ON_WITHIN_M, BROUGHT_ON_WITHIN_M);
    Indices ways = town->chunks[town_chunk_at(town, near)].footways;
    if (ways.count == 0)
        return false;
    const Footway *way = &town->footways[ways.items[random_next(random) % (uint32_t)ways.count]];
    *place = vec3_lerp(town->foot_nodes[way->nodes[0]].at, town->foot_nodes[way->nodes[1]].at,
                       random_unit(random));
    return !way->crossing;
}

static int count_within(const Crowd *crowd, Vec3 position, float radius_m, bool pedestrians_only) {
    int count = 0;
    for (const Person *person = crowd->people; person != crowd->people + crowd->used; person++)
        count += person->entity.generation &&
                 (person->role == ROLE_PEDESTRIAN || !pedestrians_only) &&
                 level_within(person->walker.position, position, radius_m);
    return count;
}

static bool wants_more(const City *city, int player) {
    const Crowd *crowd = city->crowd;
    Vec3 position = city->players[player].position;
    return count_within(crowd, position, INFINITY, true) < crowd->most_pedestrians &&
           count_within(crowd, position, KEPT_WITHIN_M, true) < city->def.pedestrians;
}

static void try_to_bring_on(City *city, int player, bool in_sight_too) {
    Vec3 near = city->players[player].position, place;
    if (!draw_place(city, near, &place) || !level_within(place, near, BROUGHT_ON_WITHIN_M) ||
        count_within(city->crowd, place, ELBOW_ROOM_M, false) > 0 ||
        car_boxes_at(&city->crowd->cars, place) ||
        (!in_sight_too && city_in_sight(city, place, PEOPLE_SIGHT_M)))
        return;
    uint32_t whim = random_next(&city->sim.random) | 1;
    PersonDef def = crowd_pick_looks(city->sim.assets, whim);
    def.pose.position = place;
    Person *person = crowd_add(city, &def, ROLE_PEDESTRIAN);
    if (!person)
        return;
    person->whim = whim;
    if (random_unit(&city->sim.random) < ON_THE_PHONE)
        person_play_action(person, DEED_PHONE);
}

void pedestrians_top_up(City *city) {
    int player = city->sim.tick % city->def.players;
    if (city->players[player].present && wants_more(city, player))
        try_to_bring_on(city, player, false);
}

void pedestrians_fill(City *city, int player) {
    for (int tries = FILLING_TRIES_EACH * city->def.pedestrians;
         tries > 0 && wants_more(city, player); tries--)
        try_to_bring_on(city, player, true);
}

bool pedestrian_can_go(const City *city, const Person *person) {
    Vec3 position = person->walker.position;
    return person->stroll.leaving ? !city_in_sight(city, position, PEOPLE_SIGHT_M)
                                  : city_distance_to_players_m(city, position) > KEPT_WITHIN_M;
}
