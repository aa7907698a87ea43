/* What is asked of scripts and missions when they are loaded. Errors name the task and the key. */
#pragma once

#include "game/sim/city/scripts/script.h"

#define BODY_OF_ANY_SPOT (BODY_OF_PERSON | BODY_OF_CAR | BODY_OF_PROP | BODY_OF_PLACE)

/* The keys of one kind of task, condition or step, each list with spaces between its words. */
typedef struct {
    const char *needs, *takes;
} KeyRule;

/* Refuses a value that lacks a key that the rule needs, or has one that is neither in the rule nor
 * in `always`. It is for schemas whose defaults are all zero. */
bool keys_check(const Schema *schema, const void *value, const char *kind, KeyRule rule,
                const char *always, Error *err);

/* For field tables. */
bool task_check_keys(const void *value, Error *err);
bool condition_check_keys(const void *value, Error *err);

/* Once assets are linked. `bodies` is the RoleBody values that will do. */
bool troupe_check(const Troupe *troupe, Error *err);
bool spot_check(const Troupe *troupe, const char *spot, uint32_t bodies, const KeyPath *path,
                Error *err);
bool conditions_check(const Troupe *troupe, const Conditions *conditions, const KeyPath *path,
                      Error *err);
bool chain_check(const Troupe *troupe, const Chain *chain, const KeyPath *path, Error *err);
