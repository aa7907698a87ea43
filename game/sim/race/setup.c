#include "game/sim/race/setup.h"

#include <stdio.h>
#include <string.h>

#include "common/fields/binary.h"
#include "common/hash.h"
#include "common/memory.h"
#include "common/text.h"
#include "game/engine/data/fingerprint.h"
#include "game/sim/ai/driver.h"
#include "game/sim/kart/pilot.h"
#include "game/sim/race/board.h"
#include "game/sim/units.h"
#include "game/sim/version.h"

const char *const MODE_NAMES[] = {"trial", "race", "kart", NULL};
const char *const AI_LEVEL_NAMES[] = {"novice", "easy", "medium", "hard", "expert", NULL};

ModeKinds mode_kinds(Mode mode) {
    return mode == MODE_KART ? (ModeKinds){&KART_TRACK_KIND, &CHARACTER_KIND, &KART_BOARD_KIND}
                             : (ModeKinds){&TRACK_KIND, &CAR_KIND, &BOARD_KIND};
}

Id id_of(const Buffer *bytes) {
    Id id;
    Sha256 digest = sha256_of(buffer_text(bytes), bytes->size);
    hex_encode(digest.bytes, (sizeof id.hex - 1) / 2, id.hex);
    return id;
}

static Id hash_of(const Car *car, const Schema *ignored) {
    AUTO(buffer_free) Buffer physics = {0};
    asset_fingerprint(car, ignored, &physics);
    return id_of(&physics);
}

/* The AI's tuning counts only for rivals, or retuning it would archive people's time trials. */
Id car_hash(const Car *car) {
    return hash_of(car, character_of(car) ? &PILOT_TUNING : &DRIVER_TUNING);
}

Id setup_rules(const RaceSetup *setup) {
    AUTO(buffer_free) Buffer rules = {0};
    buffer_printf(&rules, "%d %s %d %d ", SIMULATION_VERSION, MODE_NAMES[setup->mode], setup->laps,
                  setup->seed);
    asset_fingerprint(setup->track, NULL, &rules);
    if (setup->car_count > 1)
        binary_put_text(&rules, AI_LEVEL_NAMES[setup->ai]);
    for (int rival = 1; rival < setup->car_count; rival++)
        binary_put_text(&rules, hash_of(setup->cars[rival], NULL).hex);
    for (int rival = 1; setup->mode == MODE_KART && rival < setup->car_count; rival++)
        binary_put_text(&rules, kart_build_text(&setup->karts[rival]).text);
    return id_of(&rules);
}
