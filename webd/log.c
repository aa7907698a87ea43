#include "webd/log.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/clock.h"
#include "common/json.h"
#include "common/text.h"
#include "webd/dates.h"
#include "webd/http/scatter.h"

enum { REMEMBERED_LINES = 256, REPEAT_AFTER_S = 10 };

static bool writes_json;

void log_set_json(bool enabled) {
    writes_json = enabled;
}

/* While the database is away every request fails alike, which must not fill the disk. */
static bool was_just_written(const Buffer *text) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct {
        uint64_t hash;
        double at_s;
    } recent[REMEMBERED_LINES];
    uint64_t hash = scatter(0, text->data, text->size);
    double now_s = clock_seconds();
    pthread_mutex_lock(&lock);
    size_t slot = 0; /* the line's own, or else the oldest */
    for (size_t i = 1; i < REMEMBERED_LINES && recent[slot].hash != hash; i++)
        if (recent[i].hash == hash || recent[i].at_s < recent[slot].at_s)
            slot = i;
    bool is_repeat = recent[slot].hash == hash && now_s - recent[slot].at_s < REPEAT_AFTER_S;
    if (!is_repeat) {
        recent[slot].hash = hash;
        recent[slot].at_s = now_s;
    }
    pthread_mutex_unlock(&lock);
    return is_repeat;
}

static void append_fields(Buffer *text, json_t *fields) {
    const char *key;
    json_t *value;
    json_object_foreach (fields, key, value) {
        AUTO_FREE char *encoded = json_dumps(value, JSON_ENCODE_ANY);
        buffer_printf(text, " %s=%s", key, encoded);
    }
}

void log_event(const char *level, const char *message, json_t *fields) {
    AUTO_JSON json_t *owned = fields;
    AUTO_FREE char *printable = text_copy(message);
    text_make_printable(printable);
    AUTO(buffer_free) Buffer text = {0};
    buffer_append_text(&text, printable);
    append_fields(&text, fields);
    if (!text_equal(level, "info") && was_just_written(&text))
        return;
    DateText time = date_format(clock_unix_ms(), DATE_ISO);
    if (!writes_json) {
        fprintf(stderr, "%s %s %s\n", time.text, level, text.data);
        return;
    }
    AUTO_JSON json_t *line =
        json_pack("{ss ss ss}", "time", time.text, "level", level, "message", printable);
    json_object_update_missing(line, fields);
    buffer_truncate(&text, 0);
    json_append(&text, line);
    fprintf(stderr, "%s\n", text.data);
}

void log_line(const char *level, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log_event(level, message, NULL);
}
