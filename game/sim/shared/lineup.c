#include "game/sim/shared/lineup.h"

#include "common/fields/binary.h"
#include "common/fields/json.h"
#include "common/text.h"

typedef struct {
    char name[ENTRANT_NAME_BYTES], car[NAME_BYTES];
    KartBuildText kart;
    bool person;
} Entry;

static const Field ENTRY_FIELDS[] = {
    FIELD(Entry, name, FIELD_TEXT, .required = true),
    FIELD(Entry, car, FIELD_TEXT, .required = true),
    FIELD(Entry, kart, FIELD_TEXT),
    FIELD(Entry, person, FIELD_BOOL),
    {0},
};
static const Schema ENTRY_SCHEMA = {"entry", sizeof(Entry), ENTRY_FIELDS};

/* A lineup by names. */
typedef struct {
    char track[NAME_BYTES];
    int32_t mode, laps, seed, ai;
    LIST(Entry) entries;
    Id rules;
} Sheet;

static const Field SHEET_FIELDS[] = {
    FIELD(Sheet, mode, FIELD_ENUM, .required = true, .names = MODE_NAMES),
    FIELD(Sheet, track, FIELD_TEXT, .required = true),
    FIELD(Sheet, laps, FIELD_INT, .min = 1, .max = MAX_LAPS, .required = true),
    FIELD(Sheet, seed, FIELD_INT, .max = MAX_SEED, .required = true),
    FIELD(Sheet, ai, FIELD_ENUM, .required = true, .names = AI_LEVEL_NAMES),
    FIELD(Sheet, entries, FIELD_LIST, .min = 1, .max = MAX_CARS, .required = true,
          .item = ITEM_STRUCT(Entry, ENTRY_SCHEMA)),
    FIELD(Sheet, rules, FIELD_TEXT, .required = true),
    {0},
};
static const Schema SHEET_SCHEMA = {"lineup", sizeof(Sheet), SHEET_FIELDS};

const void *lineup_find(const Assets *assets, const AssetKind *kind, const char *name) {
    return assets_find_shipped(assets, kind, name) ?: assets_find(assets, kind, name);
}

static Id rules_of(const RaceSetup *setup) {
    AUTO(buffer_free) Buffer rules = {0};
    binary_put_text(&rules, setup_rules(setup).hex);
    binary_put_text(&rules, car_hash(setup->cars[0]).hex);
    return id_of(&rules);
}

json_t *lineup_to_json(const Lineup *lineup) {
    const RaceSetup *setup = &lineup->setup;
    Entry entries[MAX_CARS] = {0};
    Sheet sheet = {.mode = (int32_t)setup->mode,
                   .laps = setup->laps,
                   .seed = setup->seed,
                   .ai = (int32_t)setup->ai,
                   .entries = {entries, setup->car_count},
                   .rules = rules_of(setup)};
    text_store(sheet.track, sizeof sheet.track, setup->track->asset.name);
    for (int number = 0; number < setup->car_count; number++) {
        Entry *entry = &entries[number];
        text_store(entry->name, sizeof entry->name, lineup->names[number]);
        text_store(entry->car, sizeof entry->car, setup->cars[number]->asset.name);
        entry->kart = kart_build_text(&setup->karts[number]);
        entry->person = lineup->people[number];
    }
    return fields_to_json(&SHEET_SCHEMA, &sheet, false);
}

static bool enter(const Entry *entry, const Assets *assets, Lineup *lineup, Error *err) {
    RaceSetup *setup = &lineup->setup;
    int number = setup->car_count++;
    text_store(lineup->names[number], ENTRANT_NAME_BYTES, entry->name);
    text_make_printable(lineup->names[number]);
    lineup->people[number] = entry->person;
    setup->cars[number] = lineup_find(assets, mode_kinds(setup->mode).car, entry->car);
    if (!setup->cars[number])
        return error_set(err, "this copy of the game has no car \"%s\"", entry->car);
    return setup->mode != MODE_KART ||
           kart_build_parse(assets, entry->kart.text, true, &setup->karts[number], err);
}

bool lineup_from_json(const json_t *json, const Assets *assets, Lineup *lineup, Error *err) {
    AUTO(arena_free) Arena arena = {0};
    Sheet sheet;
    if (!fields_from_json(&SHEET_SCHEMA, json, &sheet,
                          &(JsonLoader){&arena, .allow_unknown_keys = true}, err))
        return error_wrap(err, "the race's lineup");
    const Track *track = lineup_find(assets, mode_kinds(sheet.mode).track, sheet.track);
    if (!track)
        return error_set(err, "this copy of the game has no track \"%s\"", sheet.track);
    *lineup = (Lineup){{track, sheet.mode, sheet.laps, sheet.seed, .ai = sheet.ai}};
    for (int i = 0; i < sheet.entries.count; i++)
        if (!enter(&sheet.entries.items[i], assets, lineup, err))
            return false;
    return text_equal(rules_of(&lineup->setup).hex, sheet.rules.hex) ||
           error_set(err, "the track \"%s\" or its cars are different in this copy of the game",
                     sheet.track);
}

static json_t *standing_of(const Lineup *lineup, const Race *race, int number) {
    const Racer *racer = race_racer(race, number);
    return json_pack("{si si ss sb ss so? so?}", "position", racer->position, "seat", number,
                     "name", lineup->names[number], "person", lineup->people[number], "car",
                     race->setup.cars[number]->asset.name, "time_ms",
                     racer->finished ? json_integer(racer->gate_ms) : NULL, "best_lap_ms",
                     racer->best_lap_ms ? json_integer(racer->best_lap_ms) : NULL);
}

json_t *lineup_results(const Lineup *lineup, const Race *race) {
    const RaceSetup *setup = &race->setup;
    json_t *standings = json_array();
    for (int position = 1; position <= setup->car_count; position++)
        for (int number = 0; number < setup->car_count; number++)
            if (race_racer(race, number)->position == position)
                json_array_append_new(standings, standing_of(lineup, race, number));
    return json_pack("{ss ss si si ss so}", "mode", MODE_NAMES[setup->mode], "track",
                     setup->track->asset.name, "laps", setup->laps, "ticks", race->sim.tick,
                     "state_hash", race_state_hash(race).hex, "standings", standings);
}
