#include "game/sim/city/scenario/scenario.h"

#include "common/text.h"
#include "game/sim/city/career/rules.h"
#include "game/sim/city/scripts/script_check.h"
#include "game/sim/course/track.h"

const char *const STEP_NAMES[STEP_KIND_COUNT + 1] = {
    "play", "wait",   "walk", "get_in", "get_out", "drive",
    "ram",  "swerve", "flee", "skip",   "ask",     "race",
};

static const struct {
    KeyRule keys;
    bool endless;
} USAGE[STEP_KIND_COUNT] = {
    [STEP_PLAY] = {{"", "to hurry"}, true},
    [STEP_WAIT] = {{"", ""}, true},
    [STEP_WALK] = {{"to", ""}},
    [STEP_GET_IN] = {{"car", ""}},
    [STEP_GET_OUT] = {{"", ""}},
    [STEP_DRIVE] = {{"to", "hurry"}},
    [STEP_RAM] = {{"car", ""}, true},
    [STEP_SWERVE] = {{"", ""}, true},
    [STEP_FLEE] = {{"", "to"}, true},
    [STEP_SKIP] = {{"", ""}},
    [STEP_ASK] = {{"for", "to"}},
    [STEP_RACE] = {{"", ""}},
};

static const Field HAPPENING_FIELDS[] = {
    FIELD(Happening, event, FIELD_ENUM, "Its kind", .required = true, .names = EVENT_NAMES),
    FIELD(Happening, name, FIELD_TEXT, "Its name, if that matters"),
    {0},
};
static const Schema HAPPENING_SCHEMA = {"happening", sizeof(Happening), HAPPENING_FIELDS};

static const Schema STEP_SCHEMA;

static bool check_step(const void *value, Error *err) {
    const Step *step = value;
    const char *kind = STEP_NAMES[step->kind];
    if (USAGE[step->kind].endless && !step->until && step->seconds == 0)
        return error_set(err, "\"%s\" would never end: expected seconds or until", kind);
    if (step->ask == ASK_WAYPOINT && !step->to[0])
        return error_set(err, "to is missing, and a waypoint needs it");
    return keys_check(&STEP_SCHEMA, step, kind, USAGE[step->kind].keys,
                      "do until seconds timeout_s", err);
}

static const Field STEP_FIELDS[] = {
    FIELD_AS("do", Step, kind, FIELD_ENUM, "What the bot does", .required = true,
             .names = STEP_NAMES),
    FIELD(Step, to, FIELD_TEXT, "The spot to go to, or to flee towards"),
    FIELD(Step, car, FIELD_ENUM, "To get into or to ram: the nearest that is",
          .names = NAMES("none", "own", "traffic", "taxi", "police")),
    FIELD_AS("for", Step, ask, FIELD_ENUM, "What is asked for, as on the map or in a menu",
             .names = NAMES("nothing", "waypoint", "taxi", "start_mission", "abandon_mission",
                            "leave_race")),
    FIELD(Step, hurry, FIELD_BOOL, "It speeds and runs red lights"),
    FIELD(Step, until, FIELD_OPTIONAL, "It is done when this happens, and not before",
          .schema = &HAPPENING_SCHEMA),
    FIELD(Step, seconds, FIELD_FLOAT, "Or after this long", 0, 3600),
    FIELD(Step, timeout_s, FIELD_FLOAT, "The scenario fails after this long; 0 is 600", 0, 3600),
    {0},
};
static const Schema STEP_SCHEMA = {"step", sizeof(Step), STEP_FIELDS, .check = check_step};

#define HAPPENINGS_FIELD(member, about)                                                            \
    FIELD(Scenario, member, FIELD_LIST, about, 0, 64,                                              \
          .item = ITEM_STRUCT(Happening, HAPPENING_SCHEMA))

static const Field SCENARIO_FIELDS[] = {
    FIELD(Scenario, about, FIELD_TEXT, "What it shows, in a line", .required = true),
    FIELD(Scenario, town, FIELD_REF, "Where", .kind = "towns", .fallback_text = "kerbside"),
    FIELD(Scenario, mission, FIELD_REF, "That the story has got to. With none there is no story",
          .kind = "missions"),
    FIELD(Scenario, hour, FIELD_FLOAT, "At the start", 0, 24, .fallback = {9}),
    FIELD(Scenario, money, FIELD_INT, "On top of a new game's", 0, MAX_MONEY),
    FIELD(Scenario, won, FIELD_LIST, "Street races that count as won already", 0, 48,
          .item = ITEM(Ref, FIELD_REF, .required = true, .kind = "street_races")),
    FIELD(Scenario, car, FIELD_REF, "That the player owns, besides a new game's",
          .kind = "cardata"),
    FIELD(
        Scenario, on_grid, FIELD_REF,
        "The player begins at that race's start and not at home, at the wheel of their newest car",
        .kind = "street_races"),
    FIELD(Scenario, steps, FIELD_LIST, "From a new game", 1, 64, .required = true,
          .item = ITEM_STRUCT(Step, STEP_SCHEMA)),
    HAPPENINGS_FIELD(expect, "These must have happened, in this order"),
    HAPPENINGS_FIELD(forbid, "And none of these"),
    FIELD(Scenario, ends_at, FIELD_TEXT, "A spot that the player must end up within 30 m of"),
    {0},
};
static const Schema SCENARIO_SCHEMA = {
    "scenario", sizeof(Scenario), SCENARIO_FIELDS,
    "For `kerbside-sim scenario`: see [Scripts](scripts.md#scenarios)."};

static bool check_linked(const void *definition, Error *err) {
    const Scenario *scenario = definition;
    const Troupe nobody = {scenario->town};
    if (!troupe_check(&nobody, err))
        return false;
    const StreetRace *race = scenario->on_grid.target;
    const Track *track = race ? race->track.target : NULL;
    if (track && !text_equal(track->town.name, scenario->town.name))
        return error_set(err, "on_grid is \"%s\", expected a race in the town \"%s\"",
                         scenario->on_grid.name, scenario->town.name);
    for (int i = 0; i < scenario->steps.count; i++) {
        const KeyPath *step = &(KeyPath){&(KeyPath){NULL, "steps"}, NULL, i};
        if (!spot_check(&nobody, scenario->steps.items[i].to, BODY_OF_PLACE, &(KeyPath){step, "to"},
                        err))
            return false;
    }
    return spot_check(&nobody, scenario->ends_at, BODY_OF_PLACE, &(KeyPath){NULL, "ends_at"}, err);
}

const AssetKind SCENARIO_KIND = {"scenarios", &SCENARIO_SCHEMA, .check_linked = check_linked};

bool happening_matches(const Happening *happening, const CityEvent *event) {
    return (int32_t)event->kind == happening->event &&
           (!happening->name[0] || text_equal(happening->name, event->name));
}
