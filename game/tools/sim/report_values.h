/* Values that several of the reports have. */
#pragma once

#include "common/json.h"
#include "game/sim/race/lap_time.h"
#include "game/sim/race/setup.h"

/* NULL with no rivals. */
static inline const char *level_name(const RaceSetup *setup) {
    return setup->car_count > 1 ? AI_LEVEL_NAMES[setup->ai] : NULL;
}

static inline json_t *time_or_null(int time_ms) {
    return time_ms ? json_integer(time_ms) : json_null();
}

static inline LapTimeText time_text_at(const json_t *object, const char *key) {
    return lap_time_text((int)json_integer_at(object, key));
}
