#include "game/tools/sim/race_notes.h"

#include <stdio.h>

/* Shuffling about within two lengths gets a car nowhere. */
#define HEADWAY_M 8.0f

static void note_headway(Headway *headway, const EntrantStatus *entrant, int time_ms) {
    if (headway->first_to_go_m == 0)
        *headway = (Headway){entrant->to_go_m, entrant->to_go_m};
    if (entrant->to_go_m < headway->to_go_m - HEADWAY_M) {
        headway->to_go_m = entrant->to_go_m;
        headway->since_ms = time_ms;
    }
    if (time_ms - headway->since_ms > headway->longest_ms)
        headway->longest_ms = time_ms - headway->since_ms;
}

static json_t *tenths_json(double value) {
    return json_real(round(10 * value) / 10);
}

static json_t *entrant_json(const EntrantStatus *entrant, const Bidder *bidder,
                            const Headway *headway) {
    return json_pack("{s:s, s:s?, s:b, s:i, s:i, s:b, s:o, s:o, s:o}", "name", entrant->name, "car",
                     entrant->car ? entrant->car->asset.name : NULL, "drove_to_grid",
                     !entrant->fetched, "bid", bidder->bid, "position", entrant->position, "out",
                     entrant->out, "covered_m",
                     tenths_json(maxf(headway->first_to_go_m - entrant->to_go_m, 0)), "to_go_m",
                     tenths_json(entrant->to_go_m), "longest_hold_up_s",
                     tenths_json(headway->longest_ms / 1000.0));
}

static json_t *race_json(const RaceNotes *notes, const RaceStatus *race) {
    json_t *entrants = json_array();
    for (int i = 0; i < race->bidding.count; i++)
        json_array_append_new(entrants, entrant_json(&race->entrants[i], &race->bidding.bidders[i],
                                                     &notes->headways[i]));
    return json_pack("{s:s, s:o, s:o, s:i, s:s, s:o}", "race", race->race->asset.name,
                     "gathering_s", tenths_json((double)notes->gathering_ticks / TICKS_PER_SECOND),
                     "time_s", tenths_json(race->time_ms / 1000.0), "pot",
                     bidding_pot(&race->bidding), "ending", race->ending, "entrants", entrants);
}

void race_notes_take(RaceNotes *notes, const City *city) {
    RaceStatus race = street_race_status(city);
    bool changed = race.phase != notes->phase;
    if (changed && race.phase == STREET_RACE_GATHERING)
        *notes = (RaceNotes){notes->races};
    notes->phase = race.phase;
    notes->gathering_ticks += race.phase == STREET_RACE_GATHERING;
    for (int i = 0; race.phase == STREET_RACE_RUNNING && i < race.bidding.count; i++)
        if (race.entrants[i].position)
            note_headway(&notes->headways[i], &race.entrants[i], race.time_ms);
    if (changed && race.phase == STREET_RACE_OVER)
        json_array_append_new(notes->races, race_json(notes, &race));
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

void race_notes_print(const json_t *races) {
    size_t index, seat;
    const json_t *race, *entrant;
    json_array_foreach (races, index, race) {
        printf("%s: %s, after %.1f s\n", json_text_at(race, "race", ""),
               json_text_at(race, "ending", ""), number_at(race, "time_s"));
        json_array_foreach (json_object_get(race, "entrants"), seat, entrant)
            printf("  %.0f  %-16s %-8s %5.0f m to go\n", number_at(entrant, "position"),
                   json_text_at(entrant, "name", ""), json_text_at(entrant, "car", ""),
                   number_at(entrant, "to_go_m"));
    }
}
