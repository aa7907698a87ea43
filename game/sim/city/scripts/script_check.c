#include "game/sim/city/scripts/script_check.h"

#include <string.h>

#include "common/fields/suggestion.h"
#include "common/memory.h"
#include "common/text.h"
#include "game/sim/city/people/orders.h"
#include "game/sim/components/components.h"
#include "game/sim/town/town_plan.h"

#define PERSON BODY_OF_PERSON
#define CAR BODY_OF_CAR
#define THING (BODY_OF_PERSON | BODY_OF_CAR | BODY_OF_PROP)
#define SPOT BODY_OF_ANY_SPOT

typedef struct {
    KeyRule keys;
    uint32_t who, to; /* what each may name */
} Usage;

#define TIMED " seconds until timeout_s else meanwhile"

static const Usage TASK_USAGE[TASK_KIND_COUNT] = {
    [DO_WAIT] = {{"", "seconds until timeout_s else"}},
    [DO_WALK] = {{"who to", "offset within_m hurry" TIMED}, PERSON, SPOT},
    [DO_FACE] = {{"who to", "offset" TIMED}, PERSON, SPOT},
    [DO_FOLLOW] = {{"who to", "within_m hurry" TIMED}, PERSON, PERSON | CAR},
    [DO_GRAB] = {{"who to", "hurry" TIMED}, PERSON, PERSON | BODY_OF_PROP},
    [DO_PUT] = {{"who to", "offset seat" TIMED}, PERSON, SPOT},
    [DO_ENTER] = {{"who to", "seat hurry" TIMED}, PERSON, CAR},
    [DO_EXIT] = {{"who", TIMED}, PERSON},
    [DO_ANIMATE] = {{"who name", TIMED}, PERSON},
    [DO_REST] = {{"who name", "else"}, PERSON},
    [DO_SAY] = {{"who text", "meanwhile"}, PERSON | BODY_OF_VOICE},
    [DO_CALL] = {{"who", ""}, PERSON | BODY_OF_VOICE},
    [DO_DRIVE] = {{"who to", "offset within_m hurry" TIMED}, CAR, SPOT},
    [DO_CHASE] = {{"who to", TIMED}, CAR, PERSON | CAR},
    [DO_HALT] = {{"who", TIMED}, CAR},
    [DO_APPEAR] = {{"who to", "offset seat else"}, THING, SPOT},
    [DO_LEAVE] = {{"who", ""}, THING},
    [DO_RESTRAIN] = {{"", ""}},
    [DO_RELEASE] = {{"", ""}},
    [DO_CUT] = {{"who to", "offset else"}, PERSON | CAR, SPOT},
    [DO_FINE] = {{"amount text", ""}},
    [DO_TELL] = {{"name", ""}},
    [DO_GOTO] = {{"name", ""}},
    [DO_END] = {{"", ""}},
    [DO_FAIL] = {{"text", ""}},
};

static const Usage CONDITION_USAGE[] = {
    [IS_NEAR] = {{"to amount", "who"}, THING, SPOT},
    [IS_SEATED] = {{"", "who to"}, PERSON, CAR},
    [IS_DRIVING] = {{"", "who to"}, PERSON, CAR},
    [IS_UPRIGHT] = {{"", "who"}, PERSON},
    [IS_STOPPED] = {{"", "who"}, PERSON | CAR},
    [IS_DAMAGED] = {{"who amount", ""}, CAR},
    [IS_PRESENT] = {{"who", ""}, THING},
    [IS_WANTED] = {{"", "amount"}},
    [IS_EVENT] = {{"event", "name"}},
    [IS_HOUR] = {{"hours", ""}},
    [IS_CHANCE] = {{"amount", ""}},
    [IS_FLAG] = {{"name", ""}},
    [IS_RETRY] = {{"", ""}},
};

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static bool is_given(const Field *field, const char *slot) {
    if (field->type == FIELD_LIST)
        return field_elements(field, slot).count > 0;
    for (size_t i = 0; i < field->size; i++)
        if (slot[i])
            return true;
    return false;
}

bool keys_check(const Schema *schema, const void *value, const char *kind, KeyRule rule,
                const char *always, Error *err) {
    for (const Field *field = schema->fields; field->key; field++) {
        bool given = is_given(field, (const char *)value + field->offset);
        bool needed = has_word(rule.needs, field->key);
        if (needed && !given)
            return error_set(err, "%s is missing, and \"%s\" needs it", field->key, kind);
        if (given && !needed && !has_word(rule.takes, field->key) && !has_word(always, field->key))
            return error_set(err, "%s means nothing to \"%s\"", field->key, kind);
    }
    return true;
}

bool task_check_keys(const void *value, Error *err) {
    const Task *task = value;
    const char *kind = TASK_NAMES[task->kind];
    if (!keys_check(&TASK_SCHEMA, task, kind, TASK_USAGE[task->kind].keys, "do label if", err))
        return false;
    bool endless = task->kind == DO_WAIT || task->kind == DO_FOLLOW || task->kind == DO_CHASE;
    bool ends = task->seconds > 0 || task->until.count > 0;
    if (endless && !ends && !task->meanwhile)
        return error_set(err, "\"%s\" would never end: expected seconds or until", kind);
    if (task->meanwhile && (ends || task->timeout_s > 0))
        return error_set(err, "meanwhile cannot go with seconds, until or timeout_s");
    return true;
}

bool condition_check_keys(const void *value, Error *err) {
    const Condition *condition = value;
    const char *kind = schema_find(&CONDITION_SCHEMA, "is")->names[condition->is];
    if ((condition->is == IS_CHANCE || condition->is == IS_DAMAGED) && condition->amount > 1)
        return error_set(err, "amount is %g, expected a share from 0 to 1",
                         (double)condition->amount);
    return keys_check(&CONDITION_SCHEMA, condition, kind, CONDITION_USAGE[condition->is].keys,
                      "is not", err);
}

static const char *body_title(RoleBody body) {
    static const char *const TITLES[] = {"a voice", "a person", "a car", "a prop", "a place"};
    return TITLES[__builtin_ctz(body)];
}

static const PlacePlan *find_place(const Troupe *troupe, const char *name) {
    const TownPlan *town = troupe->town.target;
    for (int i = 0; town && i < town->places.count; i++)
        if (text_equal(town->places.items[i].name, name))
            return &town->places.items[i];
    return NULL;
}

static bool refuse_unknown(const Troupe *troupe, const char *name, uint32_t bodies,
                           const KeyPath *path, Error *err) {
    const TownPlan *town = troupe->town.target;
    Suggestion suggestion = {.word = name};
    suggestion_consider(&suggestion, "player");
    for (int i = 0; i < troupe->roles.count; i++)
        suggestion_consider(&suggestion, troupe->roles.items[i].name);
    for (int i = 0; town && (bodies & BODY_OF_PLACE) && i < town->places.count; i++)
        suggestion_consider(&suggestion, town->places.items[i].name);
    const char *wanted = bodies & BODY_OF_PLACE ? "role or place" : "role";
    return error_set(err, "%s: there is no %s \"%s\"%s", key_path_text(path).text,
                     bodies == BODY_OF_PLACE ? "place" : wanted, name,
                     suggestion_text(&suggestion).text);
}

static bool check_mark(const PlacePlan *place, const char *mark, const KeyPath *path, Error *err) {
    if (!mark[0] || text_equal(mark, "door"))
        return true;
    Suggestion suggestion = {.word = mark};
    suggestion_consider(&suggestion, "door");
    for (int i = 0; i < place->marks.count; i++) {
        if (text_equal(place->marks.items[i].name, mark))
            return true;
        suggestion_consider(&suggestion, place->marks.items[i].name);
    }
    return error_set(err, "%s: %s has no mark \"%s\"%s", key_path_text(path).text, place->name,
                     mark, suggestion_text(&suggestion).text);
}

bool spot_check(const Troupe *troupe, const char *spot, uint32_t bodies, const KeyPath *path,
                Error *err) {
    if (!spot[0])
        return true;
    int role = troupe_find_role(troupe, spot);
    if (role == NO_ROLE) {
        SpotName name = spot_name_of(spot);
        const PlacePlan *place = find_place(troupe, name.place);
        if (!place)
            return refuse_unknown(troupe, name.place, bodies, path, err);
        if (!check_mark(place, name.mark, path, err))
            return false;
    }
    RoleBody body = troupe_role_body(troupe, role);
    if (body & bodies)
        return true;
    AUTO(buffer_free) Buffer expected = {0};
    for (uint32_t each = 1; each <= bodies; each <<= 1)
        if (each & bodies)
            buffer_printf(&expected, "%s%s", expected.size ? " or " : "", body_title(each));
    return error_set(err, "%s: \"%s\" is %s, expected %s", key_path_text(path).text, spot,
                     body_title(body), buffer_text(&expected));
}

bool troupe_check(const Troupe *troupe, Error *err) {
    if (!troupe->town.target)
        return error_set(err, "town is empty, expected the name of a file in towns/");
    for (int i = 0; i < troupe->roles.count; i++) {
        const Role *role = &troupe->roles.items[i];
        KeyPath path = {&(KeyPath){NULL, "roles"}, NULL, i};
        bool taken = troupe_find_role(&(Troupe){0}, role->name) != NO_ROLE ||
                     troupe_find_role(troupe, role->name) != i || find_place(troupe, role->name);
        if (taken)
            return error_set(err, "roles[%d].name: \"%s\" is another role or a place already", i,
                             role->name);
        if (!spot_check(troupe, role->at, BODY_OF_PLACE, &(KeyPath){&path, "at"}, err))
            return false;
        if (role->prop.target && !entity_check_placeable(&role->prop, err))
            return error_wrap(err, "roles[%d].prop", i);
    }
    return true;
}

static bool check_usage(const Troupe *troupe, const Usage *usage, const char *who, const char *to,
                        const KeyPath *path, Error *err) {
    return spot_check(troupe, who, usage->who, &(KeyPath){path, "who"}, err) &&
           spot_check(troupe, to, usage->to, &(KeyPath){path, "to"}, err);
}

bool conditions_check(const Troupe *troupe, const Conditions *conditions, const KeyPath *path,
                      Error *err) {
    for (int i = 0; i < conditions->count; i++) {
        const Condition *condition = &conditions->items[i];
        if (!check_usage(troupe, &CONDITION_USAGE[condition->is], condition->who, condition->to,
                         &(KeyPath){path, NULL, i}, err))
            return false;
    }
    return true;
}

static bool check_label(const Tasks *tasks, const char *label, const KeyPath *path, Error *err) {
    if (!label[0] || tasks_find_label(tasks, label) >= 0)
        return true;
    Suggestion suggestion = {.word = label};
    for (int i = 0; i < tasks->count; i++)
        if (tasks->items[i].label[0])
            suggestion_consider(&suggestion, tasks->items[i].label);
    return error_set(err, "%s: no task in this list has the label \"%s\"%s",
                     key_path_text(path).text, label, suggestion_text(&suggestion).text);
}

/* What depends on who plays the role. */
static bool check_doer(const Troupe *troupe, const Task *task, const KeyPath *path, Error *err) {
    int role = troupe_find_role(troupe, task->who);
    bool own = role != NO_ROLE && role < ROLE_PLAYER;
    if (!own && (task->kind == DO_APPEAR || task->kind == DO_LEAVE))
        return error_set(err, "%s.who is \"%s\", expected one of this file's roles",
                         key_path_text(path).text, task->who);
    if (own && (task->kind == DO_SAY || task->kind == DO_CALL) &&
        !troupe->roles.items[role].title[0])
        return error_set(err, "%s.who: \"%s\" speaks, so its role needs a title",
                         key_path_text(path).text, task->who);
    const Ref *persona = own ? &troupe->roles.items[role].person : NULL;
    if (persona && (task->kind == DO_ANIMATE || task->kind == DO_REST) &&
        !persona_has_clip(persona->target, task->name))
        return error_set(err, "%s.name: people/%s has no clip \"%s\"", key_path_text(path).text,
                         persona->name, task->name);
    return true;
}

static bool tasks_check(const Troupe *troupe, const Tasks *tasks, const KeyPath *list, Error *err) {
    for (int i = 0; i < tasks->count; i++) {
        const Task *task = &tasks->items[i];
        const KeyPath *path = &(KeyPath){list, NULL, i};
        if (task->label[0] && tasks_find_label(tasks, task->label) != i)
            return error_set(err, "%s.label: \"%s\" is used twice", key_path_text(path).text,
                             task->label);
        bool good = check_usage(troupe, &TASK_USAGE[task->kind], task->who, task->to, path, err) &&
                    check_doer(troupe, task, path, err) &&
                    conditions_check(troupe, &task->only_if, &(KeyPath){path, "if"}, err) &&
                    conditions_check(troupe, &task->until, &(KeyPath){path, "until"}, err) &&
                    check_label(tasks, task->otherwise, &(KeyPath){path, "else"}, err) &&
                    (task->kind != DO_GOTO ||
                     check_label(tasks, task->name, &(KeyPath){path, "name"}, err));
        if (!good)
            return false;
    }
    return true;
}

bool chain_check(const Troupe *troupe, const Chain *chain, const KeyPath *path, Error *err) {
    for (int i = 0; i < chain->interruptions.count; i++) {
        const Interruption *interruption = &chain->interruptions.items[i];
        const KeyPath *item = &(KeyPath){&(KeyPath){path, "interruptions"}, NULL, i};
        if (!conditions_check(troupe, &interruption->when, &(KeyPath){item, "when"}, err) ||
            !tasks_check(troupe, &interruption->tasks, &(KeyPath){item, "tasks"}, err))
            return false;
    }
    return tasks_check(troupe, &chain->tasks, &(KeyPath){path, "tasks"}, err) &&
           tasks_check(troupe, &chain->on_skip, &(KeyPath){path, "on_skip"}, err);
}
