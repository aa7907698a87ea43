#include "game/sim/content.h"

#include <stdio.h>
#include <string.h>

#include "common/file.h"
#include "common/text.h"
#include "game/engine/data/source.h"
#include "game/engine/defs/effect.h"
#include "game/engine/defs/icon.h"
#include "game/engine/defs/material.h"
#include "game/engine/defs/music.h"
#include "game/engine/defs/preset.h"
#include "game/engine/defs/shader.h"
#include "game/engine/defs/sound.h"
#include "game/engine/defs/texture.h"
#include "game/sim/city/career/rules.h"
#include "game/sim/city/people/persona.h"
#include "game/sim/city/police/law.h"
#include "game/sim/city/scenario/scenario.h"
#include "game/sim/components/components.h"
#include "game/sim/race/championship.h"
#include "game/sim/town/town.h"

/* Kinds come after those that they refer to, so that an error names the first file at fault. */
const AssetKind *const GAME_CATALOG[] = {
    &PART_KIND,         &SHADER_KIND,
    &TEXTURE_KIND,      &SOUND_KIND,
    &MUSIC_KIND,        &MATERIAL_KIND,
    &MODEL_KIND,        &EFFECT_KIND,
    &ENTITY_KIND,       &CONTACT_TABLE_KIND,
    &CAR_KIND,          &KIT_KIND,
    &BUILDING_KIND,     &ROAD_CLASS_KIND,
    &TOWN_KIND,         &POWER_KIND,
    &KART_PART_KIND,    &CHARACTER_KIND,
    &TRACK_KIND,        &KART_TRACK_KIND,
    &BOARD_KIND,        &KART_BOARD_KIND,
    &CHAMPIONSHIP_KIND, &KART_CUP_KIND,
    &CAREER_KIND,       &CAR_PART_KIND,
    &CARGO_KIND,        &STREET_RACE_KIND,
    &PRESET_KIND,       &ICON_KIND,
    &REEL_KIND,         &OUTFIT_KIND,
    &PERSONA_KIND,      &SCRIPT_KIND,
    &POLICE_KIND,       &MISSION_KIND,
    &SCENARIO_KIND,     NULL,
};

char *player_path(const char *name) {
    AUTO_FREE char *inner = text_format("kerbside/%s", name);
    return path_in_xdg_folder("XDG_DATA_HOME", ".local/share", inner);
}

char *shipped_path(const char *name) {
    AUTO_FREE char *programs = path_of_program_folder();
    AUTO_FREE char *root = path_parent(programs);
    return text_format("%s/share/kerbside/%s", root, name);
}

bool content_open(const char *source, bool with_players, Library **out, Error *err) {
    AUTO_FREE char *pack = source ? NULL : shipped_path("data.pack");
    AUTO_FREE char *data = source ? text_format("%s/game/data", source) : NULL;
    AUTO_FREE char *players = with_players ? player_path("content") : NULL;
    if (data && !file_exists(AT_FDCWD, data))
        return error_set(err, "%s has no game/data folder, so it is not Kerbside's source", source);
    return library_open(&(LibraryDef){GAME_CATALOG, pack, {source, data}, players}, out, err);
}

void content_warn(const Library *library, const char *program) {
    const char *problem;
    for (size_t i = 0; (problem = library_problem(library, i)); i++)
        fprintf(stderr, "%s: left out %s\n", program, problem);
}

int race_options_mode(const RaceOptions *options) {
    if (!options->mode && options->kart)
        return MODE_KART;
    if (!options->mode)
        return options->cars > 1 || options->ai ? MODE_RACE : MODE_TRIAL;
    return name_index(MODE_NAMES, options->mode);
}

void race_options_check(const RaceOptions *options, const char *program) {
    if (race_options_mode(options) < 0)
        cli_usage_error(program, "--mode is '%s', expected trial, race or kart", options->mode);
    if (options->kart && race_options_mode(options) != MODE_KART)
        cli_usage_error(program, "--kart is for --mode kart");
    if (options->ai && name_index(AI_LEVEL_NAMES, options->ai) < 0)
        cli_usage_error(program, "--ai is '%s', expected easy, medium, hard or expert",
                        options->ai);
    if (race_options_mode(options) == MODE_TRIAL && options->cars > 1)
        cli_usage_error(program, "a trial has one car; use --mode race for more");
}

bool content_name_or_file(Library *library, const AssetKind *kind, const char *given,
                          char name[NAME_BYTES], Error *err) {
    if (strchr(given, '/') || text_ends_with(given, ".json"))
        return library_add_file(library, kind, given, name, err);
    text_store(name, NAME_BYTES, given);
    return true;
}

bool race_options_load(RaceOptions *options, Library **library, Assets **assets, Error *err) {
    bool karts = race_options_mode(options) == MODE_KART;
    ModeKinds kinds = mode_kinds(race_options_mode(options));
    const char *track = options->track ?: karts ? "lagoon" : "bay";
    const char *car = options->car ?: karts ? "pico" : "comet";
    return content_open(options->source, true, library, err) &&
           content_name_or_file(*library, kinds.track, track, options->track_name, err) &&
           content_name_or_file(*library, kinds.car, car, options->car_name, err) &&
           library_load(*library, assets, err);
}

static const void *find_wished(const Assets *assets, const AssetKind *kind, const char *name,
                               Error *err) {
    const void *found = assets_require(assets, kind, name, err);
    if (!found)
        error_format(err, "%s ('kerbside-sim list' shows them all)", err->message);
    return found;
}

bool race_options_setup(const RaceOptions *options, const Assets *assets, RaceSetup *setup,
                        Error *err) {
    RaceWish wish = {.mode = race_options_mode(options),
                     .laps = (int)options->laps,
                     .car_count = (int)options->cars,
                     .seed = (int)options->seed,
                     .ai = options->ai ? name_index(AI_LEVEL_NAMES, options->ai) : -1};
    wish.track = find_wished(assets, mode_kinds(wish.mode).track, options->track_name, err);
    wish.car =
        wish.track ? find_wished(assets, mode_kinds(wish.mode).car, options->car_name, err) : NULL;
    if (!wish.car)
        return false;
    if (options->kart && !kart_build_parse(assets, options->kart, false, &wish.kart, err))
        return error_wrap(err, "--kart");
    *setup = setup_from_wish(assets, &wish);
    return true;
}
