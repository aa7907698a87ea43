#include "game/tools/sim/sim_reports.h"

#include "common/text.h"
#include "game/sim/ai/race_ai.h"
#include "game/sim/city/scenario/scenario.h"
#include "game/sim/kart/kart.h"
#include "game/sim/kart/pilot.h"
#include "game/sim/race/championship.h"
#include "game/sim/race/lap_time.h"
#include "game/sim/race/medals.h"
#include "game/sim/town/town.h"

enum { VERIFIER_PROTOCOL = 1, OUTLINE_STRIDE = 2 };

static int integer_at(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

static json_t *names_of(const Assets *assets, const AssetKind *kind) {
    AssetList list = assets_of_kind(assets, kind);
    json_t *names = json_array();
    for (int i = 0; i < list.count; i++)
        if (assets_find(assets, kind, list.items[i]->name) == list.items[i])
            json_array_append_new(names, json_string(list.items[i]->name));
    return names;
}

static json_t *track_names(const Assets *assets, bool in_town) {
    json_t *names = names_of(assets, &TRACK_KIND);
    for (size_t i = json_array_size(names); i-- > 0;) {
        const char *name = json_string_value(json_array_get(names, i));
        const Track *track = assets_find(assets, &TRACK_KIND, name);
        if ((track->town.target != NULL) != in_town)
            json_array_remove(names, i);
    }
    return names;
}

json_t *list_report(const Assets *assets) {
    return json_pack(
        "{so so so so so so so so so so}", "tracks", track_names(assets, false), "street_tracks",
        track_names(assets, true), "towns", names_of(assets, &TOWN_KIND), "kart_tracks",
        names_of(assets, &KART_TRACK_KIND), "characters", names_of(assets, &CHARACTER_KIND),
        "kart_parts", names_of(assets, &KART_PART_KIND), "cars", names_of(assets, &CAR_KIND),
        "scenarios", names_of(assets, &SCENARIO_KIND), "championships",
        names_of(assets, &CHAMPIONSHIP_KIND), "kart_cups", names_of(assets, &KART_CUP_KIND));
}

void list_print(const json_t *report) {
    const char *key;
    const json_t *names;
    json_object_foreach ((json_t *)report, key, names) {
        if (json_array_size(names))
            printf("%s:\n", key);
        for (size_t i = 0; i < json_array_size(names); i++)
            printf("  %s\n", json_string_value(json_array_get(names, i)));
    }
}

static double tenths(float value) {
    return floor(value * 10.0 + 0.5) / 10;
}

static void add_map_point(json_t *points, const Station *station) {
    json_array_append_new(points,
                          json_pack("[ff]", tenths(station->center.x), tenths(station->center.y)));
}

static json_t *medals_json(const Board *board) {
    json_t *times = json_object();
    for (Medal medal = MEDAL_GOLD; medal != MEDAL_NONE; medal--)
        json_object_set_new(times, MEDAL_NAMES[medal], json_integer(medal_time_ms(board, medal)));
    return times;
}

static const char *level_name(const RaceSetup *setup) {
    return setup->car_count > 1 ? AI_LEVEL_NAMES[setup->ai] : NULL;
}

static json_t *board_json(const Board *board, AssetList cars) {
    RaceSetup setup = board_setup(board, NULL);
    AUTO(course_free) Course *course = course_stake_out(setup.track);
    json_t *outline = json_array(), *gates = json_array(), *admitted = json_array();
    for (int i = 0; i < course->count; i += OUTLINE_STRIDE)
        add_map_point(outline, &course->stations[i]);
    for (int gate = 1; gate <= setup.track->gates; gate++)
        add_map_point(gates, course_station(course, course_gate_station(course, gate)));
    for (int i = 0; i < cars.count; i++)
        if (board_admits(board, (const Car *)cars.items[i]))
            json_array_append_new(admitted, json_string(cars.items[i]->name));
    return json_pack(
        "{ss ss ss ss si si ss si sf so so so ss? so}", "board", board_name(board).text, "track",
        board->track.name, "title", setup.track->title, "mode", MODE_NAMES[board->mode], "laps",
        board->laps, "seed", board->seed, "rules", setup_rules(&setup).hex, "reference_ms",
        board->reference_ms, "length_m", tenths(course->length_m), "outline", outline, "gates",
        gates, "cars", admitted, "ai", level_name(&setup), "medals_ms", medals_json(board));
}

static void add_boards(const Assets *assets, ModeKinds kinds, json_t *board_list,
                       json_t *car_list) {
    AssetList boards = assets_of_kind(assets, kinds.board),
              cars = assets_of_kind(assets, kinds.car);
    for (int i = 0; i < boards.count; i++)
        json_array_append_new(board_list, board_json((const Board *)boards.items[i], cars));
    for (int i = 0; i < cars.count; i++) {
        const Car *car = (const Car *)cars.items[i];
        json_array_append_new(car_list, json_pack("{ss ss ss}", "name", car->asset.name, "title",
                                                  car->title, "hash", car_hash(car).hex));
    }
}

json_t *boards_report(const Assets *assets) {
    json_t *board_list = json_array(), *car_list = json_array();
    add_boards(assets, mode_kinds(MODE_RACE), board_list, car_list);
    add_boards(assets, mode_kinds(MODE_KART), board_list, car_list);
    return json_pack("{si ss si so so}", "protocol", VERIFIER_PROTOCOL, "product", "kerbside",
                     "simulation_version", SIMULATION_VERSION, "boards", board_list, "cars",
                     car_list);
}

void boards_print(const json_t *report) {
    size_t i;
    const json_t *row;
    printf("%-24s %-18s %s\n", "BOARD", "RULES", "REFERENCE");
    json_array_foreach (json_object_get(report, "boards"), i, row)
        printf("%-24s %-18s %s\n", json_text_at(row, "board", ""), json_text_at(row, "rules", ""),
               lap_time_text(integer_at(row, "reference_ms")).text);
    printf("\n%-24s %s\n", "CAR", "HASH");
    json_array_foreach (json_object_get(report, "cars"), i, row)
        printf("%-24s %s\n", json_text_at(row, "name", ""), json_text_at(row, "hash", ""));
}

static json_t *time_or_null(int time_ms) {
    return time_ms ? json_integer(time_ms) : json_null();
}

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
        total += integer_at(json_array_get(results, i), key);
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
           json_text_at(report, "mode", ""), integer_at(report, "laps"),
           integer_at(report, "laps") == 1 ? "" : "s",
           json_text_at(report, "board", NULL) ? "ranked" : "unranked");
    printf("%3s  %-14s %-16s %10s %10s %9s\n", "", "DRIVER", "CAR", "TIME", "BEST LAP", "RESPAWNS");
    const json_t *results = json_object_get(report, "results"), *row;
    for (int position = 1; position <= (int)json_array_size(results); position++) {
        size_t i;
        json_array_foreach (results, i, row)
            if (integer_at(row, "position") == position)
                printf("%3d  %-14s %-16s %10s %10s %9d\n", position,
                       json_text_at(row, "driver", ""), json_text_at(row, "car", ""),
                       lap_time_text(integer_at(row, "time_ms")).text,
                       lap_time_text(integer_at(row, "best_lap_ms")).text,
                       integer_at(row, "respawns"));
    }
    printf("%d ticks, state hash %s\n", integer_at(report, "ticks"),
           json_text_at(report, "state_hash", ""));
}

json_t *verify_report(const Verification *result) {
    bool valid = result->verdict == VERDICT_VALID;
    json_t *report =
        json_pack("{sb ss? ss}", "valid", valid, "reason", verdict_code(result->verdict), "message",
                  valid ? "physics-verified" : result->why.message);
    if (!result->simulated)
        return report;
    const ReplayHeader *header = &result->rerun.header;
    json_t *splits = json_array();
    for (int i = 0; i < header->splits_ms.count; i++)
        json_array_append_new(splits, json_integer(header->splits_ms.items[i]));
    char input_hash[SHA256_HEX_SIZE];
    json_object_update_new(
        report, json_pack("{ss? ss ss si ss ss ss sb so so si ss ss sf sf}", "board",
                          header->board.text[0] ? header->board.text : NULL, "track", header->track,
                          "mode", header->mode, "laps", header->laps, "rules", header->rules.hex,
                          "car", header->cars.items[0].name, "car_hash", header->car_hash.hex,
                          "bot", header->bot, "time_ms", time_or_null(header->time_ms), "splits",
                          splits, "ticks", (int)result->rerun.input_count, "input_hash",
                          hex_encode(result->input_hash.bytes, SHA256_BYTES, input_hash),
                          "state_hash", result->state_hash.hex, "input_changes_per_s",
                          (double)result->input_changes_per_s, "ai_match",
                          floor(result->ai_match * 1000.0 + 0.5) / 1000));
    return report;
}

void verify_print(const json_t *report) {
    if (!json_is_true(json_object_get(report, "valid"))) {
        fprintf(stderr, "kerbside-sim: not valid (%s): %s\n", json_text_at(report, "reason", ""),
                json_text_at(report, "message", ""));
        return;
    }
    const json_t *standings = json_object_get(report, "standings"), *row;
    size_t i;
    json_array_foreach (standings, i, row) {
        AUTO_FREE char *name = text_copy(json_text_at(row, "name", ""));
        text_make_printable(name);
        printf("%3d  %-24s %-16s %10s%s\n", integer_at(row, "position"), name,
               json_text_at(row, "car", ""), lap_time_text(integer_at(row, "time_ms")).text,
               json_is_true(json_object_get(row, "person")) ? "" : "  AI");
    }
    if (standings) {
        printf("physics-verified: a shared race on %s\nstate hash %s\n",
               json_text_at(report, "track", ""), json_text_at(report, "state_hash", ""));
        return;
    }
    printf("physics-verified: %s in %s on %s, %s%s\nstate hash %s\n",
           lap_time_text(integer_at(report, "time_ms")).text, json_text_at(report, "car", ""),
           json_text_at(report, "track", ""), json_text_at(report, "board", "unranked"),
           json_is_true(json_object_get(report, "bot")) ? ", driven by AI" : "",
           json_text_at(report, "state_hash", ""));
}
