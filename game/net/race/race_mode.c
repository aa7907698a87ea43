#include "game/net/race/race_mode.h"

#include <assert.h>

#include "common/text.h"
#include "game/net/race/publisher.h"
#include "game/sim/shared/race_log.h"

static_assert((int)MAX_SEATS == MAX_CARS, "a seat is a car's number");

enum {
    /* A race ends this long after the first person has finished, or the last. */
    AFTER_FIRST_TICKS = 90 * TICKS_PER_SECOND,
    AFTER_LAST_TICKS = 8 * TICKS_PER_SECOND,
};

typedef struct {
    const Assets *assets;
    Lineup lineup;
    Course *course;
    Race *race;
    Publisher publisher;
    Buffer log;
} HostedRace;

static const char *track_title(const void *track) {
    return ((const Track *)track)->title;
}

/* People start behind the AI, as they do alone, in an order that the seed draws. */
static void seat_people(Entrant *entrants, int count, int car_count, int seed) {
    Random random = {(uint64_t)seed};
    for (int i = 0; i < count; i++) {
        int other = (int)(random_next(&random) % (unsigned)(i + 1));
        entrants[i].seat = entrants[other].seat;
        entrants[other].seat = (car_count - i) % car_count;
    }
}

static void enter_people(const Assets *assets, const Entrant *entrants, int count, Lineup *lineup) {
    RaceSetup *setup = &lineup->setup;
    for (const Entrant *entrant = entrants; entrant != entrants + count; entrant++) {
        int seat = entrant->seat;
        Error checked_already;
        lineup->people[seat] = true;
        text_store(lineup->names[seat], ENTRANT_NAME_BYTES, entrant->name);
        setup->cars[seat] = lineup_find(assets, mode_kinds(setup->mode).car, entrant->choice->car);
        if (setup->mode == MODE_KART)
            kart_build_parse(assets, entrant->choice->kart.text, true, &setup->karts[seat],
                             &checked_already);
    }
}

static json_t *arrange(const Assets *assets, const GameSettings *settings, int seed,
                       Entrant *entrants, int count) {
    Mode mode = name_index(MODE_NAMES, settings->mode);
    Lineup lineup = {{lineup_find(assets, mode_kinds(mode).track, settings->track), mode,
                      settings->laps, seed, count > settings->cars ? count : settings->cars,
                      .ai = settings->ai}};
    for (int number = 0; number < lineup.setup.car_count; number++)
        text_store(lineup.names[number], ENTRANT_NAME_BYTES, driver_name(number));
    seat_people(entrants, count, lineup.setup.car_count, seed);
    /* Rivals are drawn to match the first car, and then make way for the other people's. */
    enter_people(assets, entrants, count, &lineup);
    setup_draw_rivals(assets, &lineup.setup);
    enter_people(assets, entrants, count, &lineup);
    return lineup_to_json(&lineup);
}

static void *prepare(const Assets *assets, const json_t *setup, Error *err) {
    AUTO_FREE HostedRace *hosted = memory_zeroed(1, sizeof *hosted);
    hosted->assets = assets;
    if (!lineup_from_json(setup, assets, &hosted->lineup, err))
        return NULL;
    hosted->course = course_new(hosted->lineup.setup.track);
    return STEAL(hosted);
}

static void begin(void *game, Ledger *ledger) {
    HostedRace *hosted = game;
    hosted->race =
        race_new(&(RaceDef){hosted->assets, hosted->course, &hosted->lineup.setup, .unseen = true});
    hosted->race->shared = true;
    hosted->publisher.race = hosted->race;
    publisher_begin(&hosted->publisher, ledger);
}

Race *hosted_race(const void *game) {
    return ((const HostedRace *)game)->race;
}

static void close_race(void *game) {
    AUTO_FREE HostedRace *hosted = game;
    buffer_free(&hosted->log);
    publisher_free(&hosted->publisher);
    race_free(&hosted->race);
    course_free(&hosted->course);
}

static bool input_is_possible(const void *input) {
    return ((const Input *)input)->steer >= -INPUT_FULL_STEER;
}

static void step(void *game, const void *const inputs[MAX_SEATS]) {
    HostedRace *hosted = game;
    const Input *driven[MAX_CARS];
    for (int seat = 0; seat < MAX_CARS; seat++)
        driven[seat] = inputs[seat];
    race_log_add_tick(&hosted->log, driven);
    race_step_shared(hosted->race, driven);
    publisher_note_tick(&hosted->publisher);
}

static void publish(void *game, Ledger *ledger) {
    publisher_publish(&((HostedRace *)game)->publisher, ledger);
}

static float interest(const void *game, Viewer viewer, int slot) {
    return publisher_interest(&((const HostedRace *)game)->publisher, viewer, slot);
}

static bool has_finished(const void *game, int seat) {
    const Race *race = hosted_race(game);
    return seat < race->setup.car_count && race_racer(race, seat)->finished;
}

static bool is_over(const HostedRace *hosted) {
    const Race *race = hosted->race;
    int longest_ago = 0, shortest_ago = MAX_RACE_TICKS;
    for (int seat = 0; seat < race->setup.car_count; seat++) {
        const Racer *racer = race_racer(race, seat);
        if (!hosted->lineup.people[seat])
            continue;
        int ago =
            racer->finished ? (race_time_ms(race) - racer->gate_ms) * TICKS_PER_SECOND / 1000 : 0;
        longest_ago = ago > longest_ago ? ago : longest_ago;
        shortest_ago = ago < shortest_ago ? ago : shortest_ago;
    }
    return longest_ago >= AFTER_FIRST_TICKS || shortest_ago >= AFTER_LAST_TICKS ||
           race_all_finished(race) || race_out_of_time(race);
}

static json_t *conclude(void *game, Buffer *log) {
    const HostedRace *hosted = game;
    if (!is_over(hosted))
        return NULL;
    race_log_write_body(&hosted->lineup, hosted->race, &hosted->log, log);
    return lineup_results(&hosted->lineup, hosted->race);
}

#define AS_ANY_RACE                                                                                \
    .place_title = track_title, .input_bytes = sizeof(Input), .arrange = arrange,                  \
    .prepare = prepare, .begin = begin, .close = close_race,                                       \
    .input_is_possible = input_is_possible, .step = step, .publish = publish,                      \
    .interest = interest, .conclude = conclude, .has_finished = has_finished

const GameMode CIRCUIT_MODE = {"race", "Race", &TRACK_KIND, &CAR_KIND, AS_ANY_RACE};
const GameMode KART_MODE = {"kart", "Kart race", &KART_TRACK_KIND, &CHARACTER_KIND, AS_ANY_RACE};
