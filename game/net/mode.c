#include "game/net/mode.h"

#include "common/text.h"
#include "game/engine/data/fingerprint.h"
#include "game/net/city/city_mode.h"
#include "game/net/race/race_mode.h"
#include "game/sim/shared/lineup.h"
#include "game/sim/version.h"

const GameMode *const GAME_MODES[] = {&CIRCUIT_MODE, &KART_MODE, &CITY_MODE, NULL};

const GameMode *mode_named(const char *name) {
    const GameMode *const *mode = GAME_MODES;
    while (*mode && !text_equal((*mode)->name, name))
        mode++;
    return *mode;
}

static void add_kind(const Assets *assets, const AssetKind *kind, Buffer *rules) {
    AssetList list = assets_of_kind(assets, kind);
    for (int i = 0; i < list.count; i++)
        if (list.items[i]->shipped)
            asset_fingerprint(list.items[i], NULL, rules);
}

Id net_rules(const Assets *assets) {
    AUTO(buffer_free) Buffer rules = {0};
    buffer_printf(&rules, "%d ", SIMULATION_VERSION);
    for (const GameMode *const *mode = GAME_MODES; *mode; mode++) {
        add_kind(assets, (*mode)->place_kind, &rules);
        add_kind(assets, (*mode)->car_kind, &rules);
    }
    return id_of(&rules);
}

static void name_first_of_ours(const Assets *assets, const AssetKind *kind, char name[NAME_BYTES]) {
    AssetList list = assets_of_kind(assets, kind);
    for (int i = 0; i < list.count && !name[0]; i++)
        if (list.items[i]->shipped)
            text_store(name, NAME_BYTES, list.items[i]->name);
}

bool mode_check_settings(const Assets *assets, GameSettings *settings, Error *err) {
    const GameMode *mode = mode_named(settings->mode);
    if (!mode)
        return error_set(err, "this server has no mode \"%s\"", settings->mode);
    if (settings->ai < LEAST_SHARED_AI)
        return error_set(err, "rivals in a shared race are %s or better",
                         AI_LEVEL_NAMES[LEAST_SHARED_AI]);
    name_first_of_ours(assets, mode->place_kind, settings->track);
    return lineup_find(assets, mode->place_kind, settings->track) ||
           error_set(err, "this server has no track \"%s\" for that mode", settings->track);
}

bool mode_check_choice(const GameMode *mode, const Assets *assets, Choice *choice, Error *err) {
    name_first_of_ours(assets, mode->car_kind, choice->car);
    if (!assets_find_shipped(assets, mode->car_kind, choice->car))
        return error_set(err, "\"%s\" is not one of the game's own cars for this mode",
                         choice->car);
    KartBuild build;
    if (!kart_build_parse(assets, choice->kart.text, true, &build, err))
        return false;
    return kart_build_is_shipped(&build) ||
           error_set(err, "\"%s\" has parts that are not the game's own", choice->kart.text);
}
