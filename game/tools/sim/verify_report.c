#include "game/tools/sim/verify_report.h"

#include <stdio.h>

#include "common/text.h"
#include "game/tools/sim/report_values.h"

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
        printf("%3d  %-24s %-16s %10s%s\n", (int)json_integer_at(row, "position"), name,
               json_text_at(row, "car", ""), time_text_at(row, "time_ms").text,
               json_is_true(json_object_get(row, "person")) ? "" : "  AI");
    }
    if (standings) {
        printf("physics-verified: a shared race on %s\nstate hash %s\n",
               json_text_at(report, "track", ""), json_text_at(report, "state_hash", ""));
        return;
    }
    printf("physics-verified: %s in %s on %s, %s%s\nstate hash %s\n",
           time_text_at(report, "time_ms").text, json_text_at(report, "car", ""),
           json_text_at(report, "track", ""), json_text_at(report, "board", "unranked"),
           json_is_true(json_object_get(report, "bot")) ? ", driven by AI" : "",
           json_text_at(report, "state_hash", ""));
}
