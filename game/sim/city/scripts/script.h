/* A file in scripts/: what some characters do, as a chain of tasks over named roles. Missions are
 * made of the same roles, chains and conditions. See docs/reference/scripts.md. */
#pragma once

#include "game/sim/city/events.h"

enum { MAX_ROLES = 12, MAX_INTERRUPTIONS = 16, SPOT_BYTES = 2 * NAME_BYTES };

/* Someone or something that tasks can name. With none of the three Refs it is only a voice. */
typedef struct {
    char name[NAME_BYTES], title[NAME_BYTES];
    Ref person, car, prop;
    char at[SPOT_BYTES];
    Vec3 offset;
    float turn_deg;
    bool witness;
} Role;

typedef struct {
    Ref town;
    LIST(Role) roles;
} Troupe;

/* After a troupe's own roles come those that every script has. */
enum { NO_ROLE = -1, ROLE_PLAYER = MAX_ROLES, ROLE_PLAYER_CAR, ROLE_HANDY_CAR, ROLE_TRUCK };

typedef enum {
    BODY_OF_VOICE = 1 << 0,
    BODY_OF_PERSON = 1 << 1,
    BODY_OF_CAR = 1 << 2,
    BODY_OF_PROP = 1 << 3,
    BODY_OF_PLACE = 1 << 4,
} RoleBody;

typedef enum {
    IS_NEAR,
    IS_SEATED,
    IS_DRIVING,
    IS_UPRIGHT,
    IS_STOPPED,
    IS_DAMAGED,
    IS_PRESENT,
    IS_WANTED,
    IS_EVENT,
    IS_HOUR,
    IS_CHANCE,
    IS_FLAG,
    IS_RETRY,
} ConditionKind;

typedef struct {
    int32_t is;
    bool negated;
    char who[NAME_BYTES], to[SPOT_BYTES], name[NAME_BYTES];
    float amount;
    int32_t event;
    Vec2 hours;
} Condition;

/* They hold when all of them do. */
typedef LIST(Condition) Conditions;

typedef enum {
    DO_WAIT,
    DO_WALK,
    DO_FACE,
    DO_FOLLOW,
    DO_GRAB,
    DO_PUT,
    DO_ENTER,
    DO_EXIT,
    DO_ANIMATE,
    DO_REST,
    DO_SAY,
    DO_CALL,
    DO_DRIVE,
    DO_CHASE,
    DO_HALT,
    DO_APPEAR,
    DO_LEAVE,
    DO_RESTRAIN,
    DO_RELEASE,
    DO_CUT,
    DO_FINE,
    DO_TELL,
    DO_GOTO,
    DO_END,
    DO_FAIL,
    TASK_KIND_COUNT,
} TaskKind;

extern const char *const TASK_NAMES[];

typedef struct {
    int32_t kind;
    char label[NAME_BYTES];
    char who[NAME_BYTES], to[SPOT_BYTES];
    Vec3 offset;
    char text[EVENT_TEXT_BYTES], name[NAME_BYTES];
    int32_t seat, amount;
    float within_m, seconds, timeout_s;
    bool hurry, meanwhile;
    Conditions only_if, until;
    char otherwise[NAME_BYTES];
} Task;

typedef LIST(Task) Tasks;

typedef enum { THEN_RESUME, THEN_END, THEN_FAIL } AfterInterruption;

typedef struct {
    Conditions when;
    Tasks tasks;
    int32_t then;
    float rest_s;
    bool once;
} Interruption;

typedef struct {
    Tasks tasks;
    LIST(Interruption) interruptions;
    Tasks on_skip;
} Chain;

/* A script that plays by itself while a player is near. */
typedef struct {
    char near[SPOT_BYTES];
    float within_m;
    Vec2 hours;
} Ambience;

typedef struct {
    Asset asset;
    Troupe troupe;
    Chain chain;
    Ambience *ambient;
} Script;

extern const AssetKind SCRIPT_KIND;
extern const Schema ROLE_SCHEMA, CONDITION_SCHEMA, TASK_SCHEMA, INTERRUPTION_SCHEMA;

/* Rows for the field table of a struct that has a `troupe` or a `chain`. */
#define TROUPE_FIELDS(Struct)                                                                      \
    FIELD_AS("town", Struct, troupe.town, FIELD_REF, "Whose places it names", .kind = "towns",     \
             .fallback_text = "kerbside"),                                                         \
        FIELD_AS("roles", Struct, troupe.roles, FIELD_LIST, "Whom and what its tasks can name", 0, \
                 MAX_ROLES, .item = ITEM_STRUCT(Role, ROLE_SCHEMA))
#define TASKS_FIELD(key, Struct, member, about)                                                    \
    FIELD_AS(key, Struct, member, FIELD_LIST, about, 0, 256, .item = ITEM_STRUCT(Task, TASK_SCHEMA))
#define CONDITIONS_FIELD(key, Struct, member, about)                                               \
    FIELD_AS(key, Struct, member, FIELD_LIST, about, 0, 8,                                         \
             .item = ITEM_STRUCT(Condition, CONDITION_SCHEMA))
#define CHAIN_FIELDS(Struct)                                                                       \
    TASKS_FIELD("tasks", Struct, chain.tasks, "Done one after another"),                           \
        FIELD_AS("interruptions", Struct, chain.interruptions, FIELD_LIST,                         \
                 "What breaks into the tasks; the first that applies", 0, MAX_INTERRUPTIONS,       \
                 .item = ITEM_STRUCT(Interruption, INTERRUPTION_SCHEMA))

/* An index into the troupe's roles, one of the ROLE_ constants, or NO_ROLE. */
int troupe_find_role(const Troupe *troupe, const char *name);
RoleBody troupe_role_body(const Troupe *troupe, int role);

/* A spot that is not a role: "workshop", "workshop.door" or "police_station.cell". */
typedef struct {
    char place[SPOT_BYTES];
    const char *mark; /* in the spot's own text; "" if it names none */
} SpotName;

SpotName spot_name_of(const char *spot);

/* The index of the task with that label, or -1. */
int tasks_find_label(const Tasks *tasks, const char *label);

/* From the first hour to the second, which may be past midnight. */
static inline bool hours_include(Vec2 hours, float hour) {
    return hours.x <= hours.y ? hour >= hours.x && hour < hours.y
                              : hour >= hours.x || hour < hours.y;
}
