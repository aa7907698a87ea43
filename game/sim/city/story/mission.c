#include "game/sim/city/story/mission.h"

#include "common/text.h"
#include "game/sim/city/career/cargo.h"
#include "game/sim/city/police/law.h"
#include "game/sim/city/scripts/script_check.h"

enum { MAX_MISSIONS_IN_LINE = 200 };

static bool check_failure(const void *value, Error *err) {
    const Failure *failure = value;
    return failure->when.count > 0 || error_set(err, "when is missing, expected conditions");
}

static const Field FAILURE_FIELDS[] = {
    CONDITIONS_FIELD("when", Failure, when, "The mission fails when these hold"),
    FIELD(Failure, reason, FIELD_TEXT, "As the player is told", .required = true),
    {0},
};
static const Schema FAILURE_SCHEMA = {"failure", sizeof(Failure), FAILURE_FIELDS,
                                      .check = check_failure};

#define FAILURES_FIELD(Struct, about)                                                              \
    FIELD(Struct, failures, FIELD_LIST, about, 0, 16, .item = ITEM_STRUCT(Failure, FAILURE_SCHEMA))

static bool check_load(const void *value, Error *err) {
    const MissionLoad *load = value;
    return load->least <= load->pieces ||
           error_set(err, "least is %d, but there are only %d pieces", load->least, load->pieces);
}

static const Field LOAD_FIELDS[] = {
    FIELD(MissionLoad, from, FIELD_TEXT, "The place where a truck is loaded", .required = true),
    FIELD(MissionLoad, to, FIELD_TEXT, "The place to take it to", .required = true),
    FIELD(MissionLoad, cargo, FIELD_REF, "What it carries", .required = true, .kind = "cargo"),
    FIELD(MissionLoad, pieces, FIELD_INT, "How many", 1, MAX_CARGO_PIECES, .fallback = {4}),
    FIELD(MissionLoad, least, FIELD_INT, "The mission fails with fewer aboard", 1, MAX_CARGO_PIECES,
          .fallback = {1}),
    {0},
};
static const Schema LOAD_SCHEMA = {"mission load", sizeof(MissionLoad), LOAD_FIELDS,
                                   .check = check_load};

static bool check_stage(const void *value, Error *err) {
    const Stage *stage = value;
    int contests = !!stage->race.name[0] + !!stage->delivery + (stage->wanted > 0);
    if (contests > 1)
        return error_set(err, "expected only one of race, delivery and wanted");
    if (!contests && !stage->goal[0] && !stage->in[0] && !stage->done_when.count &&
        !stage->chain.tasks.count)
        return error_set(err, "it has nothing to do: expected goal, in, race, delivery, wanted, "
                              "done_when or tasks");
    return true;
}

static const Field STAGE_FIELDS[] = {
    FIELD(Stage, name, FIELD_TEXT, "By which saves and scenarios know it", .required = true),
    FIELD(Stage, objective, FIELD_TEXT, "As the player reads it"),
    FIELD(Stage, goal, FIELD_TEXT, "The spot that the player must stop at"),
    FIELD(Stage, radius_m, FIELD_FLOAT, "Of the goal", 1, 200, .fallback = {9}),
    FIELD(Stage, in, FIELD_TEXT, "The role of a car that the player must be driving"),
    FIELD(Stage, race, FIELD_REF, "That the player must win", .kind = "street_races"),
    FIELD(Stage, delivery, FIELD_OPTIONAL, "That the player must make", .schema = &LOAD_SCHEMA),
    FIELD(Stage, wanted, FIELD_INT, "Stars that the player is given, and must lose", 0, MAX_STARS),
    CONDITIONS_FIELD("done_when", Stage, done_when, "These must hold too"),
    CHAIN_FIELDS(Stage),
    FAILURES_FIELD(Stage, "Ways to fail in this stage"),
    FIELD(Stage, time_limit_s, FIELD_FLOAT, "0 is none", 0, 3600),
    FIELD(Stage, checkpoint, FIELD_BOOL, "A retry starts here once it has been reached"),
    {0},
};
static const Schema STAGE_SCHEMA = {"stage", sizeof(Stage), STAGE_FIELDS, .check = check_stage};

static const Field REWARD_FIELDS[] = {
    FIELD(Reward, money, FIELD_INT, "Paid", 0, 10000000),
    FIELD(Reward, car, FIELD_REF, "Put in the garage", .kind = "cardata"),
    {0},
};
static const Schema REWARD_SCHEMA = {"reward", sizeof(Reward), REWARD_FIELDS};

static const Field MISSION_FIELDS[] = {
    FIELD(Mission, title, FIELD_TEXT, "As players see it", .required = true),
    FIELD(Mission, after, FIELD_REF, "The mission to pass first", .kind = "missions"),
    FIELD(Mission, delay_s, FIELD_FLOAT, "Of peace and quiet before it begins", 0, 3600,
          .fallback = {12}),
    FIELD(Mission, start, FIELD_TEXT, "The place where it waits once it has been set aside",
          .required = true),
    FIELD(Mission, lenient, FIELD_BOOL, "The police only warn for small offences meanwhile"),
    TROUPE_FIELDS(Mission),
    FIELD(Mission, stages, FIELD_LIST, "In order", 1, 32, .required = true,
          .item = ITEM_STRUCT(Stage, STAGE_SCHEMA)),
    FAILURES_FIELD(Mission, "Ways to fail in any stage"),
    FIELD(Mission, reward, FIELD_STRUCT, "For passing", .schema = &REWARD_SCHEMA),
    {0},
};
static const Schema MISSION_SCHEMA = {"mission", sizeof(Mission), MISSION_FIELDS,
                                      "A chapter of the story: see [Scripts](scripts.md)."};

int mission_find_stage(const Mission *mission, const char *name) {
    for (int index = 0; index < mission->stages.count; index++)
        if (text_equal(mission->stages.items[index].name, name))
            return index;
    return -1;
}

static bool check_failures(const Troupe *troupe, const Failures *failures, const KeyPath *parent,
                           Error *err) {
    for (int i = 0; i < failures->count; i++) {
        const KeyPath *item = &(KeyPath){&(KeyPath){parent, "failures"}, NULL, i};
        if (!conditions_check(troupe, &failures->items[i].when, &(KeyPath){item, "when"}, err))
            return false;
    }
    return true;
}

static bool check_place(const Troupe *troupe, const char *name, const KeyPath *path, Error *err) {
    if (spot_name_of(name).mark[0])
        return error_set(err, "%s is \"%s\", expected a place with no mark",
                         key_path_text(path).text, name);
    return spot_check(troupe, name, BODY_OF_PLACE, path, err);
}

static bool check_stage_linked(const Mission *mission, int index, Error *err) {
    const Troupe *troupe = &mission->troupe;
    const Stage *stage = &mission->stages.items[index];
    const KeyPath *path = &(KeyPath){&(KeyPath){NULL, "stages"}, NULL, index};
    const KeyPath *load = &(KeyPath){path, "delivery"};
    if (mission_find_stage(mission, stage->name) != index)
        return error_set(err, "stages[%d].name: \"%s\" is used twice", index, stage->name);
    if (stage->delivery &&
        !(check_place(troupe, stage->delivery->from, &(KeyPath){load, "from"}, err) &&
          check_place(troupe, stage->delivery->to, &(KeyPath){load, "to"}, err)))
        return false;
    return spot_check(troupe, stage->goal, BODY_OF_ANY_SPOT, &(KeyPath){path, "goal"}, err) &&
           spot_check(troupe, stage->in, BODY_OF_CAR, &(KeyPath){path, "in"}, err) &&
           conditions_check(troupe, &stage->done_when, &(KeyPath){path, "done_when"}, err) &&
           check_failures(troupe, &stage->failures, path, err) &&
           chain_check(troupe, &stage->chain, path, err);
}

static bool check_linked(const void *definition, Error *err) {
    const Mission *mission = definition;
    int before = 0;
    for (const Mission *earlier = mission->after.target; earlier; earlier = earlier->after.target)
        if (++before > MAX_MISSIONS_IN_LINE)
            return error_set(err, "after: the missions before it go round in a circle");
    if (!troupe_check(&mission->troupe, err) ||
        !check_place(&mission->troupe, mission->start, &(KeyPath){NULL, "start"}, err))
        return false;
    for (int index = 0; index < mission->stages.count; index++)
        if (!check_stage_linked(mission, index, err))
            return false;
    return check_failures(&mission->troupe, &mission->failures, NULL, err);
}

const AssetKind MISSION_KIND = {"missions", &MISSION_SCHEMA, .check_linked = check_linked};
