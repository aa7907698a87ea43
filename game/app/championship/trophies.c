#include "game/app/championship/trophies.h"

#include <stdlib.h>

#include "common/fields/json.h"
#include "common/text.h"
#include "game/app/player_file.h"

enum { FORMAT_VERSION = 1, MAX_TROPHIES = 4096 };

static const char FILE_NAME[] = "trophies.json";

typedef struct {
    int32_t version;
    LIST(Trophy) trophies;
} Stored;

static const Field TROPHY_FIELDS[] = {
    FIELD(Trophy, cup, FIELD_TEXT, .required = true),
    FIELD(Trophy, karts, FIELD_BOOL),
    FIELD(Trophy, place, FIELD_INT, .min = 1, .max = MAX_CARS, .required = true),
    FIELD(Trophy, ai, FIELD_ENUM, .fallback = {AI_EASY}, .names = AI_LEVEL_NAMES),
    FIELD(Trophy, novice, FIELD_BOOL),
    {0},
};
static const Schema TROPHY_SCHEMA = {"trophy", sizeof(Trophy), TROPHY_FIELDS};

static const Field STORED_FIELDS[] = {
    FIELD(Stored, version, FIELD_INT, .min = 1, .max = FORMAT_VERSION, .required = true),
    FIELD(Stored, trophies, FIELD_LIST, .max = MAX_TROPHIES,
          .item = ITEM_STRUCT(Trophy, TROPHY_SCHEMA)),
    {0},
};
static const Schema STORED_SCHEMA = {"trophies", sizeof(Stored), STORED_FIELDS};

bool trophies_load(Trophies *trophies, Error *err) {
    AUTO(arena_free) Arena arena = {0};
    Stored stored = {0};
    trophies->count = 0;
    if (!player_file_load(FILE_NAME, FORMAT_VERSION, &STORED_SCHEMA, &stored, &arena, err))
        return false;
    for (int i = 0; i < stored.trophies.count; i++)
        *GROWING_PUSH(*trophies) = stored.trophies.items[i];
    return true;
}

void trophies_free(Trophies *trophies) {
    free(trophies->items);
    *trophies = (Trophies){0};
}

static bool is_for_karts(const Championship *cup) {
    return cup->asset.kind == &KART_CUP_KIND;
}

static Trophy *find(const Trophies *trophies, const Championship *cup) {
    for (size_t i = 0; i < trophies->count; i++) {
        Trophy *trophy = &trophies->items[i];
        if (trophy->karts == is_for_karts(cup) && text_equal(trophy->cup, cup->asset.name))
            return trophy;
    }
    return NULL;
}

Trophy trophy_for(const Trophies *trophies, const Championship *cup) {
    const Trophy *trophy = find(trophies, cup);
    return trophy ? *trophy : (Trophy){0};
}

static bool save(const Trophies *trophies, Error *err) {
    Stored stored = {FORMAT_VERSION, {trophies->items, (int)trophies->count}};
    AUTO_JSON json_t *json = fields_to_json(&STORED_SCHEMA, &stored, false);
    return player_file_write(FILE_NAME, json, 0644, err);
}

static bool beats(int place, AiLevel ai, const Trophy *held) {
    const int PODIUM_PLACES = 3;
    if (ai == AI_NOVICE && trophy_level(held) > ai && held->place <= PODIUM_PLACES)
        return false;
    return place < held->place || (place == held->place && ai > trophy_level(held));
}

bool trophy_award(const Championship *cup, int place, AiLevel ai, Error *err) {
    AUTO(trophies_free) Trophies trophies = {0};
    if (!trophies_load(&trophies, err))
        return false;
    Trophy *best = find(&trophies, cup);
    if (best && !beats(place, ai, best))
        return true;
    if (!best)
        best = GROWING_PUSH(trophies);
    *best = (Trophy){.karts = is_for_karts(cup),
                     .place = place,
                     .ai = ai == AI_NOVICE ? AI_EASY : (int32_t)ai,
                     .novice = ai == AI_NOVICE};
    text_store(best->cup, sizeof best->cup, cup->asset.name);
    return save(&trophies, err);
}
