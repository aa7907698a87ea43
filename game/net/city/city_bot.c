#include "game/net/city/city_bot.h"

#include <stdio.h>

#include "game/net/city/city_mirror.h"
#include "game/net/city/city_mode.h"
#include "game/sim/city/people/crowd.h"

#define DRIVEN_OFF_M 10.0f

struct CityBot {
    Town *town;
    CityMirror *mirror;
    Corrections driving, walking;
    int first_tick, last_tick;
    float walked_m, driven_m;
    int most_cars, most_people;
    bool seen[MAX_SEATS][2]; /* near by, on foot and in a car */
};

CityBot *city_bot_new(const Assets *assets, const Lobby *lobby, Playhead *playhead, Error *err) {
    int seat = lobby->admission.seat;
    if (seat == NO_SEAT) {
        error_format(err, "the city is full");
        return NULL;
    }
    const TownPlan *plan = city_setup_town(lobby->setup, assets, err);
    if (!plan)
        return NULL;
    CityBot *bot = memory_zeroed(1, sizeof *bot);
    bot->town = town_new(plan);
    bot->mirror = city_mirror_new(
        &(CityMirrorDef){assets, bot->town, seat, true, &bot->driving, &bot->walking});
    *playhead = (Playhead){&CITY_MIRROR, bot->mirror, seat};
    return bot;
}

void city_bot_free(CityBot **handle) {
    AUTO_FREE CityBot *bot = STEAL(*handle);
    if (!bot)
        return;
    city_mirror_free(&bot->mirror);
    town_free(&bot->town);
    corrections_free(&bot->driving);
    corrections_free(&bot->walking);
}

static void note_neighbours(CityBot *bot) {
    Neighbour other;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (!city_mirror_neighbour(bot->mirror, seat, &other) || !other.near)
            continue;
        if (!bot->seen[seat][other.in_car])
            fprintf(stderr, "sees %s %s\n", other.name, other.in_car ? "in a car" : "on foot");
        bot->seen[seat][other.in_car] = true;
    }
}

double city_bot_look(CityBot *bot) {
    const City *city = city_mirror_city(bot->mirror);
    const Player *player = &city->players[0];
    if (!city_mirror_has_arrived(bot->mirror) || city->sim.tick == 0)
        return 0;
    if (!bot->first_tick)
        bot->first_tick = bot->last_tick = city->sim.tick;
    float moved_m =
        vec3_length(player->velocity_mps) * (float)(city->sim.tick - bot->last_tick) * TICK_S;
    if (player->driving && bot->driven_m < DRIVEN_OFF_M && bot->driven_m + moved_m >= DRIVEN_OFF_M)
        fprintf(stderr, "has driven off\n");
    *(player->driving ? &bot->driven_m : &bot->walked_m) += moved_m;
    bot->last_tick = city->sim.tick;
    if (city->crowd->cars.count > bot->most_cars)
        bot->most_cars = city->crowd->cars.count;
    if (city->crowd->notable_count > bot->most_people)
        bot->most_people = city->crowd->notable_count;
    note_neighbours(bot);
    return (double)(bot->last_tick - bot->first_tick) / TICKS_PER_SECOND;
}

json_t *city_bot_report(const CityBot *bot) {
    return json_pack("{si si si si so so}", "walked_m", (int)bot->walked_m, "driven_m",
                     (int)bot->driven_m, "most_cars", bot->most_cars, "most_people",
                     bot->most_people, "corrections_mm", corrections_json(&bot->driving),
                     "walking_corrections_mm", corrections_json(&bot->walking));
}
