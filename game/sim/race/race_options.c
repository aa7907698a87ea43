#include "game/sim/race/race_options.h"

#include "common/text.h"
#include "game/sim/race/board.h"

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
        cli_usage_error(program, "--ai is '%s', expected novice, easy, medium, hard or expert",
                        options->ai);
    if (race_options_mode(options) == MODE_TRIAL && options->cars > 1)
        cli_usage_error(program, "a trial has one car; use --mode race for more");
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
