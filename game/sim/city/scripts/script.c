#include "game/sim/city/scripts/script.h"

#include <string.h>

#include "common/text.h"
#include "game/sim/city/scripts/script_check.h"

const char *const TASK_NAMES[TASK_KIND_COUNT + 1] = {
    "wait",    "walk", "face", "follow", "grab",  "put",  "enter",  "exit",  "animate",
    "rest",    "say",  "call", "drive",  "chase", "halt", "appear", "leave", "restrain",
    "release", "cut",  "fine", "tell",   "goto",  "end",  "fail",
};

static bool check_role(const void *value, Error *err) {
    const Role *role = value;
    int bodies = !!role->person.name[0] + !!role->car.name[0] + !!role->prop.name[0];
    if (bodies > 1)
        return error_set(err, "expected only one of person, car and prop");
    if (role->at[0] && bodies == 0)
        return error_set(err, "at is given, but no person, car or prop to put there");
    return true;
}

static const Field ROLE_FIELDS[] = {
    FIELD(Role, name, FIELD_TEXT, "By which tasks know it", .required = true),
    FIELD(Role, title, FIELD_TEXT, "As subtitles and objectives show it"),
    FIELD(Role, person, FIELD_REF, "Who plays it", .kind = "people"),
    FIELD(Role, car, FIELD_REF, "Or the car that it is", .kind = "cardata"),
    FIELD(Role, prop, FIELD_REF, "Or a thing to carry. With none of the three it is a voice",
          .kind = "entities"),
    FIELD(Role, at, FIELD_TEXT, "The spot where it starts. With none it waits to `appear`"),
    FIELD(Role, offset, FIELD_FLOAT, "From that spot: to its left, behind it and up", -200, 200),
    FIELD(Role, turn_deg, FIELD_FLOAT, "From the way that the spot faces", -360, 360),
    FIELD(Role, witness, FIELD_BOOL, "In an ambient script: the police know what this one sees"),
    {0},
};
const Schema ROLE_SCHEMA = {"role", sizeof(Role), ROLE_FIELDS, .check = check_role};

static const Field CONDITION_FIELDS[] = {
    FIELD(Condition, is, FIELD_ENUM, "What is asked", .required = true,
          .names = NAMES("near", "seated", "driving", "upright", "stopped", "damaged", "present",
                         "wanted", "event", "hour", "chance", "flag", "retry")),
    FIELD_AS("not", Condition, negated, FIELD_BOOL, "Turns the answer round"),
    FIELD(Condition, who, FIELD_TEXT, "The role that it is about; by default the player"),
    FIELD(Condition, to, FIELD_TEXT, "The spot to be near, or the car to be in"),
    FIELD(Condition, amount, FIELD_FLOAT, "Metres, share of health lost, stars or probability", 0,
          100000),
    FIELD(Condition, event, FIELD_ENUM, "What has just happened to the player",
          .names = EVENT_NAMES),
    FIELD(Condition, name, FIELD_TEXT, "Of the event or the flag"),
    FIELD(Condition, hours, FIELD_FLOAT, "From and to", 0, 24),
    {0},
};
const Schema CONDITION_SCHEMA = {"condition", sizeof(Condition), CONDITION_FIELDS,
                                 .check = condition_check_keys};

static const Field TASK_FIELDS[] = {
    FIELD_AS("do", Task, kind, FIELD_ENUM, "What is done", .required = true, .names = TASK_NAMES),
    FIELD(Task, label, FIELD_TEXT, "For `goto` and `else`"),
    FIELD(Task, who, FIELD_TEXT, "The role that does it"),
    FIELD(Task, to, FIELD_TEXT, "A role, a place, or a place and its mark, as in `workshop.door`"),
    FIELD(Task, offset, FIELD_FLOAT, "From `to`: to its left, behind it and up", -200, 200),
    FIELD(Task, text, FIELD_TEXT, "What is said, or the reason for a fine or a failure"),
    FIELD(Task, name, FIELD_TEXT, "Of the clip, the label to go to, or what is told"),
    FIELD(Task, seat, FIELD_ENUM, "To get into",
          .names = NAMES("driver", "passenger", "rear_left", "rear_right", "any_passenger")),
    FIELD(Task, amount, FIELD_INT, "Of a fine, for each star", 0, 1000000),
    FIELD(Task, within_m, FIELD_FLOAT, "How near is near enough", 0, 200),
    FIELD(Task, hurry, FIELD_BOOL, "Runs, or drives through red lights"),
    FIELD(Task, meanwhile, FIELD_BOOL, "The next task starts as soon as this one has"),
    FIELD(Task, seconds, FIELD_FLOAT, "It is done after this long", 0, 3600),
    CONDITIONS_FIELD("if", Task, only_if, "It is left out unless these hold"),
    CONDITIONS_FIELD("until", Task, until, "It is done as soon as these hold"),
    FIELD(Task, timeout_s, FIELD_FLOAT, "It fails after this long; 0 is the usual for its kind", 0,
          3600),
    FIELD_AS("else", Task, otherwise, FIELD_TEXT,
             "The label to go on from if it fails. With none, the script fails"),
    {0},
};
const Schema TASK_SCHEMA = {"task", sizeof(Task), TASK_FIELDS, .check = task_check_keys};

static bool check_interruption(const void *value, Error *err) {
    const Interruption *interruption = value;
    return interruption->when.count > 0 || error_set(err, "when is missing, expected conditions");
}

static const Field INTERRUPTION_FIELDS[] = {
    CONDITIONS_FIELD("when", Interruption, when, "It breaks in when these hold"),
    TASKS_FIELD("tasks", Interruption, tasks, "What is done instead"),
    FIELD(Interruption, then, FIELD_ENUM, "Afterwards. `resume` starts the broken task again",
          .names = NAMES("resume", "end", "fail")),
    FIELD(Interruption, rest_s, FIELD_FLOAT, "It does not break in again for this long", 0, 3600,
          .fallback = {1}),
    FIELD(Interruption, once, FIELD_BOOL, "Or ever again"),
    {0},
};
const Schema INTERRUPTION_SCHEMA = {"interruption", sizeof(Interruption), INTERRUPTION_FIELDS,
                                    .check = check_interruption};

static const Field AMBIENCE_FIELDS[] = {
    FIELD(Ambience, near, FIELD_TEXT, "The place where it plays", .required = true),
    FIELD(Ambience, within_m, FIELD_FLOAT, "While a player is this near", 20, 500,
          .fallback = {150}),
    FIELD(Ambience, hours, FIELD_FLOAT, "From and to", 0, 24, .fallback = {0, 24}),
    {0},
};
static const Schema AMBIENCE_SCHEMA = {"ambience", sizeof(Ambience), AMBIENCE_FIELDS};

static const Field SCRIPT_FIELDS[] = {
    TROUPE_FIELDS(Script),
    CHAIN_FIELDS(Script),
    TASKS_FIELD("on_skip", Script, chain.on_skip,
                "Done in place of the rest when the player skips. With none it cannot be skipped"),
    FIELD(Script, ambient, FIELD_OPTIONAL, "Makes it play by itself", .schema = &AMBIENCE_SCHEMA),
    {0},
};
static const Schema SCRIPT_SCHEMA = {"script", sizeof(Script), SCRIPT_FIELDS,
                                     "What some characters do: see [Scripts](scripts.md)."};

static bool check_linked(const void *definition, Error *err) {
    const Script *script = definition;
    if (script->chain.tasks.count == 0)
        return error_set(err, "tasks is missing, expected a list of at least one");
    KeyPath ambient = {NULL, "ambient"};
    return troupe_check(&script->troupe, err) &&
           chain_check(&script->troupe, &script->chain, NULL, err) &&
           (!script->ambient || spot_check(&script->troupe, script->ambient->near, BODY_OF_PLACE,
                                           &(KeyPath){&ambient, "near"}, err));
}

const AssetKind SCRIPT_KIND = {"scripts", &SCRIPT_SCHEMA, .check_linked = check_linked};

int troupe_find_role(const Troupe *troupe, const char *name) {
    for (int role = 0; role < troupe->roles.count; role++)
        if (text_equal(troupe->roles.items[role].name, name))
            return role;
    if (text_equal(name, "player"))
        return ROLE_PLAYER;
    if (text_equal(name, "player_car"))
        return ROLE_PLAYER_CAR;
    if (text_equal(name, "handy_car"))
        return ROLE_HANDY_CAR;
    return text_equal(name, "truck") ? ROLE_TRUCK : NO_ROLE;
}

RoleBody troupe_role_body(const Troupe *troupe, int role) {
    if (role == NO_ROLE)
        return BODY_OF_PLACE;
    if (role >= ROLE_PLAYER)
        return role == ROLE_PLAYER ? BODY_OF_PERSON : BODY_OF_CAR;
    const Role *own = &troupe->roles.items[role];
    if (own->person.name[0])
        return BODY_OF_PERSON;
    if (own->car.name[0])
        return BODY_OF_CAR;
    return own->prop.name[0] ? BODY_OF_PROP : BODY_OF_VOICE;
}

SpotName spot_name_of(const char *spot) {
    SpotName name = {.mark = ""};
    text_store(name.place, sizeof name.place, spot);
    char *dot = strchr(name.place, '.');
    if (dot) {
        *dot = '\0';
        name.mark = spot + (dot - name.place) + 1;
    }
    return name;
}

int tasks_find_label(const Tasks *tasks, const char *label) {
    for (int index = 0; index < tasks->count; index++)
        if (text_equal(tasks->items[index].label, label))
            return index;
    return -1;
}
