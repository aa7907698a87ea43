#include "game/tools/sim/race_report.h"

#include <stdio.h>

#include "game/sim/ai/race_ai.h"
#include "game/sim/kart/pilot.h"
#include "game/sim/race/board.h"
#include "game/tools/sim/report_values.h"

static json_t *result_json(const Race *race, int number) {
    const Racer *racer = race_racer(race, number);
    const Car *car = race->setup.cars[number];
    return json_pack("{ss ss si sb so so si si}", "car", car->asset.name, "driver",
                     number ? driver_name(number) : "Autopilot", "position", racer->position,
                     "finished", racer->finished, "time_ms",
                     time_or_null(racer->finished ? racer->gate_ms : 0), "best_lap_ms",
                     time_or_null(racer->best_lap_ms), "ideal_lap_ms",
                     (int)(1000 * ideal_lap_s(race->ai->paths, car)), "respawns", racer->respawns);
}

static void add_kart_figures(json_t *result, const Kart *kart, const KartBuild *build) {
    const KartTally *tally = &kart->tally;
    KartBuild whole = character_complete(kart_character(kart), *build);
    json_object_update_new(
        result, json_pack("{ss si si si si si si si}", "kart", kart_build_text(&whole).text,
                          "items_used", tally->items_used, "abilities_used", tally->abilities_used,
                          "tricks", tally->tricks, "drift_boosts", tally->drift_boosts,
                          "hits_taken", tally->hits_taken, "hits_dealt", tally->hits_dealt,
                          "forced_respawns", tally->forced_respawns));
}

/* How often each branch was driven, by all the karts. */
static json_t *branches_json(const Race *race) {
    json_t *counts = json_array();
    for (int branch = 0; branch < race->course->fork_count; branch++) {
        int count = 0;
        for (int number = 0; number < race->setup.car_count; number++) {
            const Pilot *pilot = world_state(race->sim.world, race->cars[number], PILOT);
            count += pilot ? pilot->branches_taken[branch] : 0;
        }
        json_array_append_new(counts, json_integer(count));
    }
    return counts;
}

static json_t *total_of(const json_t *results, const char *key) {
    int total = 0;
    for (size_t i = 0; i < json_array_size(results); i++)
        total += (int)json_integer_at(json_array_get(results, i), key);
    return json_integer(total);
}

json_t *race_report(const Race *race) {
    json_t *results = json_array();
    for (int number = 0; number < race->setup.car_count; number++)
        json_array_append_new(results, result_json(race, number));
    const Board *board = board_of(race->sim.assets, &race->setup);
    BoardName name = board ? board_name(board) : (BoardName){""};
    json_t *report =
        json_pack("{ss ss si si ss? ss? si ss so}", "track", race->setup.track->asset.name, "mode",
                  MODE_NAMES[race->setup.mode], "laps", race->setup.laps, "seed", race->setup.seed,
                  "ai", level_name(&race->setup), "board", board ? name.text : NULL, "ticks",
                  race->sim.tick, "state_hash", race_state_hash(race).hex, "results", results);
    if (race->setup.mode == MODE_KART) {
        json_object_set_new(report, "branches_taken", branches_json(race));
        for (int number = 0; number < race->setup.car_count; number++)
            add_kart_figures(json_array_get(results, number),
                             world_state(race->sim.world, race->cars[number], KART),
                             &race->setup.karts[number]);
        json_object_set_new(report, "items_used", total_of(results, "items_used"));
        json_object_set_new(report, "tricks", total_of(results, "tricks"));
    }
    return report;
}

void race_print(const json_t *report) {
    printf("%s, %s, %d lap%s, %s; driven by AI\n", json_text_at(report, "track", ""),
           json_text_at(report, "mode", ""), (int)json_integer_at(report, "laps"),
           (int)json_integer_at(report, "laps") == 1 ? "" : "s",
           json_text_at(report, "board", NULL) ? "ranked" : "unranked");
    printf("%3s  %-14s %-16s %10s %10s %9s\n", "", "DRIVER", "CAR", "TIME", "BEST LAP", "RESPAWNS");
    const json_t *results = json_object_get(report, "results"), *row;
    for (int position = 1; position <= (int)json_array_size(results); position++) {
        size_t i;
        json_array_foreach (results, i, row)
            if ((int)json_integer_at(row, "position") == position)
                printf("%3d  %-14s %-16s %10s %10s %9d\n", position,
                       json_text_at(row, "driver", ""), json_text_at(row, "car", ""),
                       time_text_at(row, "time_ms").text, time_text_at(row, "best_lap_ms").text,
                       (int)json_integer_at(row, "respawns"));
    }
    printf("%d ticks, state hash %s\n", (int)json_integer_at(report, "ticks"),
           json_text_at(report, "state_hash", ""));
}
