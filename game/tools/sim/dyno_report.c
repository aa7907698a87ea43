#include "game/tools/sim/dyno_report.h"

#include <stdio.h>

#include "common/memory.h"
#include "game/sim/dyno/dyno.h"

static json_t *hundredths(float value) {
    return json_real(floor(value * 100.0 + 0.5) / 100);
}

static json_t *time_or_null(float seconds) {
    return seconds > 0 ? hundredths(seconds) : json_null();
}

json_t *dyno_report(const Car *car) {
    RoadTest test = dyno_road_test(car);
    return json_pack("{ss so so so so so}", "car", car->title, "zero_to_100_s",
                     time_or_null(test.zero_to_100_s), "quarter_mile_s",
                     time_or_null(test.quarter_mile_s), "top_speed_kmh",
                     hundredths(test.top_speed_kmh), "braking_100_m",
                     hundredths(test.braking_100_m), "cornering_g", hundredths(test.cornering_g));
}

void dyno_print(const json_t *report) {
    static const struct {
        const char *key, *label, *unit;
        int decimals;
    } ROWS[] = {
        {"zero_to_100_s", "0-100 km/h", "s", 1},   {"quarter_mile_s", "quarter mile", "s", 1},
        {"top_speed_kmh", "top speed", "km/h", 0}, {"braking_100_m", "100-0 km/h", "m", 1},
        {"cornering_g", "cornering", "g", 2},
    };
    printf("%s\n", json_string_value(json_object_get(report, "car")));
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        const json_t *value = json_object_get(report, ROWS[i].key);
        if (json_is_null(value))
            printf("  %-13s never\n", ROWS[i].label);
        else
            printf("  %-13s %5.*f %s\n", ROWS[i].label, ROWS[i].decimals, json_real_value(value),
                   ROWS[i].unit);
    }
}
