#include "webd/verify/protocol.h"

#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "common/text.h"
#include "webd/log.h"

enum { PROTOCOL = 1, LONGEST_TEXT = 128, LONGEST_TIME_MS = 86400000, MAX_LAPS = 1000 };

typedef enum { TEXT, COUNT, TIME, NUMBER, FLAG, TIMES, POINTS, NAMES, POSES } Shape;

typedef struct {
    const char *key;
    Shape shape;
    bool optional; /* then it may also be null */
} Key;

static const Key BOARD_KEYS[] = {
    {"board", TEXT},
    {"track", TEXT},
    {"mode", TEXT},
    {"laps", COUNT},
    {"rules", TEXT},
    {"reference_ms", TIME},
    {"title", TEXT, true},
    {"length_m", NUMBER, true},
    {"outline", POINTS, true},
    {"gates", POINTS, true},
    {"cars", NAMES, true},
    {0},
};
static const Key CAR_KEYS[] = {{"name", TEXT}, {"hash", TEXT}, {"title", TEXT, true}, {0}};
static const Key REPORT_KEYS[] = {
    {"board", TEXT, true},
    {"track", TEXT},
    {"mode", TEXT},
    {"laps", COUNT},
    {"rules", TEXT},
    {"car", TEXT},
    {"car_hash", TEXT},
    {"time_ms", TIME},
    {"input_hash", TEXT},
    {"splits", TIMES, true},
    {"bot", FLAG, true},
    {"input_changes_per_s", NUMBER, true},
    {"ai_match", NUMBER, true},
    {0},
};
static const Key GHOST_KEYS[] = {{"interval_ms", TIME}, {"poses", POSES}, {0}};

static bool is_integer_up_to(const json_t *value, int64_t most) {
    return json_integer_value(value) >= 1 && json_integer_value(value) <= most;
}

static bool is_vector(const json_t *value, size_t least) {
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_number(json_array_get(value, i)))
            return false;
    return json_array_size(value) >= least;
}

static bool is_item_of(const json_t *item, Shape list) {
    if (list == NAMES)
        return json_is_string(item);
    return list == TIMES ? json_is_integer(item) : is_vector(item, list == POINTS ? 2 : 8);
}

static bool has_shape(const json_t *value, Shape shape) {
    switch (shape) {
    case TEXT:
        return json_string_length(value) > 0 && json_string_length(value) <= LONGEST_TEXT;
    case COUNT:
        return is_integer_up_to(value, MAX_LAPS);
    case TIME:
        return is_integer_up_to(value, LONGEST_TIME_MS);
    case NUMBER:
        return json_is_number(value);
    case FLAG:
        return json_is_boolean(value);
    default:
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!is_item_of(json_array_get(value, i), shape))
                return false;
        return json_is_array(value);
    }
}

/* Also drops optional keys that are null. */
static bool check_keys(json_t *object, const Key *keys, Error *err) {
    static const char *const EXPECTED[] = {
        [TEXT] = "a string of 1 to 128 bytes",
        [COUNT] = "a whole number from 1 to 1000",
        [TIME] = "whole milliseconds, from 1 up to a day",
        [NUMBER] = "a number",
        [FLAG] = "true or false",
        [TIMES] = "a list of whole milliseconds",
        [POINTS] = "a list of [x, y]",
        [NAMES] = "a list of strings",
        [POSES] = "a list of [x, y, z, qx, qy, qz, qw, speed]",
    };
    for (; keys->key; keys++) {
        const json_t *value = json_object_get(object, keys->key);
        if (keys->optional && (!value || json_is_null(value)))
            json_object_del(object, keys->key);
        else if (!has_shape(value, keys->shape))
            return error_set(err, "\"%s\" must be %s", keys->key, EXPECTED[keys->shape]);
    }
    return true;
}

static bool check_list(json_t *description, const char *name, const Key *keys, Error *err) {
    const json_t *list = json_object_get(description, name);
    if (!json_is_array(list))
        return error_set(err, "\"%s\" must be a list", name);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!check_keys(json_array_get(list, i), keys, err))
            return error_wrap(err, "%s[%zu]", name, i);
    return true;
}

static bool check_description(json_t *description, Error *err) {
    if (row_integer(description, "protocol") != PROTOCOL)
        return error_set(err, "\"protocol\" is %d, and this kerbside-webd speaks %d",
                         (int)row_integer(description, "protocol"), PROTOCOL);
    return check_keys(description, (const Key[]){{"product", TEXT}, {0}}, err) &&
           check_list(description, "boards", BOARD_KEYS, err) &&
           check_list(description, "cars", CAR_KEYS, err);
}

static ChildResult run_with(const ChildDef *limits, const char *const *argv) {
    ChildDef def = *limits;
    def.argv = argv;
    return child_run(&def);
}

bool verifier_describe(const char *program, const ChildDef *limits, json_t **description,
                       Error *err) {
    AUTO(child_result_free)
    ChildResult result = run_with(
        limits, (const char *const[]){program, "boards", "--json", "--threads", "1", NULL});
    if (result.end != CHILD_EXITED || result.status != 0) {
        AUTO_FREE char *why = child_explain(&result);
        return error_set(err, "the verifier %s %s", program, why);
    }
    AUTO_JSON json_t *printed = NULL;
    if (!json_parse(buffer_text(&result.output), result.output.size, &printed, err) ||
        !check_description(printed, err))
        return error_wrap(err, "what '%s boards --json' printed", program);
    *description = STEAL(printed);
    return true;
}

static Verdict verdict_of(VerdictKind kind, const char *reason, const char *message) {
    Verdict verdict = {kind};
    text_store(verdict.reason, sizeof verdict.reason, reason);
    text_store(verdict.message, sizeof verdict.message, message);
    text_make_printable(verdict.reason);
    text_make_printable(verdict.message);
    return verdict;
}

void verdict_free(Verdict *verdict) {
    json_decref(STEAL(verdict->report));
    buffer_free(&verdict->ghost);
}

static Verdict verdict_of_mishap(const char *program, const ChildResult *result) {
    if (result->end == CHILD_CANCELLED)
        return (Verdict){VERDICT_CANCELLED};
    AUTO_FREE char *why = child_explain(result);
    log_warning("the verifier %s %s", program, why);
    switch (result->end) {
    case CHILD_UNSTARTABLE:
        return (Verdict){VERDICT_OTHER_RULES};
    case CHILD_TIMED_OUT:
        return verdict_of(VERDICT_FAULT, "verifier_timeout", "Verifying this run took too long.");
    case CHILD_OUT_OF_MEMORY:
        return verdict_of(VERDICT_FAULT, "verifier_memory",
                          "Verifying this run took too much memory.");
    default:
        return verdict_of(VERDICT_FAULT, "verifier_crashed", "The verifier failed on this run.");
    }
}

static bool read_ghost(const char *path, Buffer *ghost, Error *err) {
    if (!file_exists(AT_FDCWD, path))
        return true;
    AUTO_JSON json_t *parsed = NULL;
    if (!file_read(AT_FDCWD, path, CHILD_MAX_FILE_BYTES, ghost, err) ||
        !json_parse(buffer_text(ghost), ghost->size, &parsed, err) ||
        !check_keys(parsed, GHOST_KEYS, err))
        return error_wrap(err, "the ghost");
    return true;
}

static bool read_verdict(const ChildResult *result, const char *ghost_path, Verdict *verdict,
                         Error *err) {
    AUTO_JSON json_t *report = NULL;
    if (!json_parse(buffer_text(&result->output), result->output.size, &report, err))
        return false;
    if (!json_is_boolean(json_object_get(report, "valid")) ||
        row_flag(report, "valid") != (result->status == 0))
        return error_set(err, "\"valid\" must be true with exit status 0, or false with 1");
    if (result->status == 0) {
        verdict->report = json_incref(report);
        return check_keys(report, REPORT_KEYS, err) && read_ghost(ghost_path, &verdict->ghost, err);
    }
    const char *reason = json_text_at(report, "reason", "invalid");
    *verdict = verdict_of(text_equal(reason, "other_rules") ? VERDICT_OTHER_RULES : VERDICT_INVALID,
                          reason, json_text_at(report, "message", "The replay is not valid."));
    return true;
}

Verdict verifier_verify(const char *program, const ChildDef *limits, const char *replay_path,
                        const char *ghost_path) {
    unlink(ghost_path);
    AUTO(child_result_free)
    ChildResult result =
        run_with(limits, (const char *const[]){program, "verify", replay_path, "--json", "--ghost",
                                               ghost_path, "--threads", "1", NULL});
    Verdict verdict = {VERDICT_VALID};
    Error err;
    if (result.end != CHILD_EXITED || result.status > 1) {
        verdict = verdict_of_mishap(program, &result);
    } else if (!read_verdict(&result, ghost_path, &verdict, &err)) {
        log_warning("the verifier %s broke the protocol: %s", program, err.message);
        verdict_free(&verdict);
        verdict = verdict_of_mishap(program, &result);
    }
    unlink(ghost_path);
    return verdict;
}
