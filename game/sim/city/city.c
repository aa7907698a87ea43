#include "game/sim/city/city.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/players.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scripts/scripts.h"
#include "game/sim/city/story/story.h"
#include "game/sim/city/traffic/traffic.h"
#include "game/sim/components/system_rows.h"

static void stream_props(City *city, bool at_once) {
    Vec3 positions[MAX_PLAYERS];
    int count = 0;
    for (int number = 0; number < city->def.players; number++)
        if (city->players[number].present)
            positions[count++] = city->players[number].position;
    prop_stream_follow(city->props, positions, count, at_once);
}

static void props_system(void *game) {
    stream_props(game, false);
}

const System CITY_SYSTEMS[] = {
    {"players", .alone = players_system},
    HISTORY_SYSTEM,
    AGEING_SYSTEMS,
    {"props", .alone = props_system},
    /* Those that give orders: the career, the police, the story and scripts. */
    {"career", .alone = career_system},
    {"scripts", .alone = scripts_system},
    {"police", .alone = police_system},
    {"story", .alone = story_system},

    {"traffic", .alone = traffic_system},
    {"controls", .alone = player_controls_system},
    PHYSICS_SYSTEMS(vehicle_system),
    {"crashes", .alone = player_crash_system},
    BREAKAGE_SYSTEMS,
    /* People. */
    {"people", .alone = people_system},

    WHEEL_SYSTEM,
    BODYWORK_SYSTEMS,
    {0},
};

City *city_new(const CityDef *def) {
    City *city = memory_zeroed(1, sizeof *city);
    city->sim = (Sim){def->assets, def->jobs, def->times, def->unseen, def->town->lowest_z};
    city->def = *def;
    city->def.players = def->players ?: 1;
    city->town = def->town;
    city->day_ticks = (int32_t)(def->hour / 24 * TICKS_PER_DAY) % TICKS_PER_DAY;
    sim_open(&city->sim, def->town->ground, def->seed);
    city->props = prop_stream_new(&city->sim, def->town, city->def.players);
    city->traffic = traffic_new(city);

    /* People. */
    city->crowd = crowd_new(city);

    /* Money and cars. */
    if (def->career)
        city->career = career_new(city);

    /* The police and the story. */
    city->scripts = scripts_new(city);
    if (def->police)
        city->police = police_new(city);
    if (def->story && def->career)
        city->story = story_new(city);

    sim_seal(&city->sim);
    return city;
}

void city_free(City **handle) {
    AUTO_FREE City *city = STEAL(*handle);
    if (!city)
        return;
    prop_stream_free(&city->props);
    traffic_free(&city->traffic);

    /* People. */
    crowd_free(&city->crowd);

    /* Money and cars. */
    career_free(&city->career);

    /* The police and the story. */
    scripts_free(&city->scripts);
    police_free(&city->police);
    story_free(&city->story);

    sim_close(&city->sim);
}

void city_join(City *city, int player, Pose pose) {
    assert(player < city->def.players && !city->players[player].present);
    city->players[player] = (Player){.present = true, .position = pose.position};
    stream_props(city, true);
    /* People. */
    crowd_join(city, player, pose);

    traffic_fill(city, player);
    world_flush(city->sim.world);
}

void city_leave(City *city, int player) {
    /* The police and the story. */
    police_leave(city, player);

    /* People. */
    crowd_leave(city, player);

    city->players[player] = (Player){0};
    world_flush(city->sim.world);
}

void city_step(City *city, const CityInput *inputs) {
    for (int number = 0; number < city->def.players; number++) {
        Player *player = &city->players[number];
        if (!player->present)
            continue;
        player->pressed = inputs[number].keys & ~player->input.keys;
        player->input = inputs[number];
    }
    sim_step(&city->sim, CITY_SYSTEMS);
    city->day_ticks = (city->day_ticks + 1) % TICKS_PER_DAY;
    city->heard.count = city->told.count;
    memcpy(city->heard.items, city->told.items, city->heard.count * sizeof(CityEvent));
    city->told.count = 0;
}

Id city_state_hash(const City *city) {
    AUTO(buffer_free) Buffer state = {0};
    sim_encode(&city->sim, HAS(BODY), &state);
    for (int number = 0; number < city->def.players; number++)
        buffer_append(&state, &city->players[number].position, sizeof(Vec3));
    crowd_encode(city, &state);
    career_encode(city, &state);
    return id_of(&state);
}
