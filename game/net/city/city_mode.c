#include "game/net/city/city_mode.h"

#include <assert.h>
#include <limits.h>

#include "common/text.h"
#include "common/unused.h"
#include "game/engine/data/fingerprint.h"
#include "game/net/city/city_publisher.h"
#include "game/net/wire/packets.h"
#include "game/sim/shared/lineup.h"

static_assert((int)MAX_SEATS == MAX_PLAYERS, "a seat is a player's number");
static_assert((int)LONGEST_CITY_TICKS < MAX_TICK / 2, "packets carry its ticks, and some beyond");
static_assert(LONGEST_CITY_TICKS / TICKS_PER_SECOND < INT_MAX / 1000,
              "a snapshot's time_ms is an int");

#define OPENING_HOUR 10.0f

typedef struct {
    const Assets *assets;
    int seed;
    Town *town;
    Residents residents;
    CityPublisher publisher;
} HostedCity;

static const char *town_title(const void *plan) {
    return ((const TownPlan *)plan)->title;
}

static Id rules_of(const TownPlan *plan) {
    AUTO(buffer_free) Buffer rules = {0};
    asset_fingerprint(plan, NULL, &rules);
    return id_of(&rules);
}

/* Nobody is in the city until they join it, the first comers included. */
static json_t *arrange(const Assets *assets, const GameSettings *settings, int seed,
                       Entrant *entrants, int count) {
    for (int i = 0; i < count; i++)
        entrants[i].seat = i;
    Id rules = rules_of(lineup_find(assets, &TOWN_KIND, settings->track));
    return json_pack("{ss ss si}", "town", settings->track, "rules", rules.hex, "seed", seed);
}

const TownPlan *city_setup_town(const json_t *setup, const Assets *assets, Error *err) {
    char name[NAME_BYTES];
    text_store(name, sizeof name, json_string_value(json_object_get(setup, "town")) ?: "");
    text_make_printable(name);
    const TownPlan *plan = lineup_find(assets, &TOWN_KIND, name);
    const char *rules = json_string_value(json_object_get(setup, "rules")) ?: "";
    if (plan && text_equal(rules_of(plan).hex, rules))
        return plan;
    error_format(err, "this copy of the game has %s town \"%s\"", plan ? "a different" : "no",
                 name);
    return NULL;
}

static void *prepare(const Assets *assets, const json_t *setup, Error *err) {
    const TownPlan *plan = city_setup_town(setup, assets, err);
    if (!plan)
        return NULL;
    HostedCity *hosted = memory_zeroed(1, sizeof *hosted);
    hosted->assets = assets;
    hosted->seed = (int)json_integer_value(json_object_get(setup, "seed"));
    hosted->town = town_new(plan);
    return hosted;
}

static void begin(void *game, UNUSED Ledger *ledger) {
    HostedCity *hosted = game;
    hosted->residents.city =
        city_new(&(CityDef){hosted->assets, hosted->town, hosted->seed, MAX_PLAYERS, USUAL_TRAFFIC,
                            USUAL_PEDESTRIANS, OPENING_HOUR, .police = true, .unseen = true});
    city_publisher_open(&hosted->publisher, &hosted->residents);
}

City *hosted_city(const void *game) {
    return ((const HostedCity *)game)->residents.city;
}

static void close_city(void *game) {
    AUTO_FREE HostedCity *hosted = game;
    city_publisher_close(&hosted->publisher);
    city_free(&hosted->residents.city);
    town_free(&hosted->town);
}

static int join(void *game, const Entrant *entrant) {
    return residents_join(&((HostedCity *)game)->residents, entrant);
}

static void leave(void *game, int seat) {
    residents_leave(&((HostedCity *)game)->residents, seat);
}

static bool is_deserted(const void *game) {
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (hosted_city(game)->players[seat].present)
            return false;
    return true;
}

static bool is_worn_out(const void *game) {
    return hosted_city(game)->sim.tick >= LONGEST_CITY_TICKS;
}

static void warn_of_closing(City *city) {
    if (city->sim.tick != LONGEST_CITY_TICKS - CLOSING_NOTICE_TICKS)
        return;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (city->players[seat].present)
            city_notify(city, seat,
                        "This city is a week old, and closes in a minute. "
                        "You can start it again from the room");
}

static void step(void *game, const void *const inputs[MAX_SEATS]) {
    HostedCity *hosted = game;
    warn_of_closing(hosted_city(game));
    residents_step(&hosted->residents, inputs);
    city_publisher_note_tick(&hosted->publisher);
}

static void publish(void *game, Ledger *ledger) {
    city_publisher_publish(&((HostedCity *)game)->publisher, ledger);
}

static float interest(const void *game, Viewer viewer, int slot) {
    return city_publisher_interest(&((const HostedCity *)game)->publisher, viewer.seat, slot);
}

const GameMode CITY_MODE = {
    .name = "city",
    .title = "City",
    .place_kind = &TOWN_KIND,
    .car_kind = &CAR_KIND,
    .place_title = town_title,
    .input_bytes = sizeof(CityControls),
    .arrange = arrange,
    .prepare = prepare,
    .begin = begin,
    .close = close_city,
    .join = join,
    .leave = leave,
    .is_deserted = is_deserted,
    .is_worn_out = is_worn_out,
    .input_is_possible = city_controls_are_possible,
    .step = step,
    .publish = publish,
    .interest = interest,
};
