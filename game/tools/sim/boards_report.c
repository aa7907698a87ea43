#include "game/tools/sim/boards_report.h"

#include <stdio.h>

#include "game/sim/course/course.h"
#include "game/sim/race/medals.h"
#include "game/sim/units.h"
#include "game/sim/version.h"
#include "game/tools/sim/report_values.h"

enum { VERIFIER_PROTOCOL = 1, OUTLINE_STRIDE = 2 };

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
               time_text_at(row, "reference_ms").text);
    printf("\n%-24s %s\n", "CAR", "HASH");
    json_array_foreach (json_object_get(report, "cars"), i, row)
        printf("%-24s %s\n", json_text_at(row, "name", ""), json_text_at(row, "hash", ""));
}
