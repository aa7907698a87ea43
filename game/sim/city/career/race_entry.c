/* Who may enter a street race, and when. */
#include <stdarg.h>
#include <stdio.h>

#include "common/text.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/police/police.h"

static RaceBar bar(const char *format, ...) __attribute__((format(printf, 1, 2)));
static RaceBar bar(const char *format, ...) {
    RaceBar barred;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(barred.text, sizeof barred.text, format, arguments);
    va_end(arguments);
    return barred;
}

static bool is_invited(const City *city, const StreetRace *race) {
    const StreetRace *invited = city->career->invited;
    return invited && text_equal(invited->asset.name, race->asset.name);
}

static bool is_its_hour(const City *city, const StreetRace *race) {
    int hour = city->day_ticks / (TICKS_PER_DAY / 24);
    int hours_open = (race->closes - race->opens + 23) % 24 + 1;
    return (hour - race->opens + 24) % 24 < hours_open;
}

RaceBar street_race_closed(const City *city, const StreetRace *race) {
    if (is_invited(city, race))
        return (RaceBar){0};
    int short_of = race->wins - career_wins(city, NULL);
    if (short_of > 0)
        return bar("Win %d %sstreet race%s first", short_of,
                   career_wins(city, NULL) ? "other " : "", short_of == 1 ? "" : "s");
    for (const RaceCondition *need = race->needs.items;
         need != race->needs.items + race->needs.count; need++)
        if (!career_has_flag(city, need->flag) && career_wins(city, need->flag) == 0)
            return bar("%s", need->hint);
    if (!is_its_hour(city, race))
        return bar("Run from %02d:00 to %02d:00. You can sleep at home", race->opens, race->closes);
    return (RaceBar){0};
}

RaceBar race_entry_bar(const City *city, const StreetRace *race) {
    const Player *player = &city->players[CAREER_PLAYER];
    const Vehicle *vehicle = world_state(city->sim.world, player->car, VEHICLE);
    RaceBar closed = street_race_closed(city, race);
    if (closed.text[0])
        return closed;
    if (!vehicle || !player->driving)
        return bar("Come back in a car");
    if (police_stars(city, CAREER_PLAYER) > 0)
        return bar("Lose the police first");
    if (delivery_truck(city).generation)
        return bar("Finish your delivery first");
    if (is_invited(city, race))
        return (RaceBar){0};
    int number = garage_number_of(city, player->car);
    if (number == NO_CAR || city->career->cars[number].record.found)
        return bar("Come back in a car that you have the papers for");
    if (vehicle->damage.health == 0)
        return bar("This car is a wreck. The workshop can mend it");
    if (career_money(city) < race->stake)
        return bar("The least stake is %s. Depots pay for deliveries, and lend the truck",
                   money_text(race->stake).text);
    return (RaceBar){0};
}

void street_race_invite(City *city, const StreetRace *race) {
    city->career->invited = race;
}

CityRequest street_race_next_request(const City *city, const StreetRace *race) {
    const RaceMeet *meet = &city->career->meet;
    if (meet->phase == STREET_RACE_BIDDING && meet->bidding.turn == 0)
        return (CityRequest){REQUEST_BID, .amount = meet->bidding.stake};
    const RaceRoute *route = race_route_at_hand(city);
    if (meet->phase != STREET_RACE_NONE || !route || (race && route != race_route_of(city, race)) ||
        race_entry_bar(city, route->race).text[0])
        return (CityRequest){0};
    CityRequest request = {REQUEST_ENTER_RACE};
    text_store(request.name, sizeof request.name, route->race->asset.name);
    return request;
}
