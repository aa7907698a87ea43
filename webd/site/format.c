#include "webd/site/format.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "webd/dates.h"
#include "webd/http/scatter.h"

enum { HELMET_COLOURS = 8, SHORT_HASH_DIGITS = 8 };

static const char *string_of(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

static void as_text(Buffer *out, const json_t *value) {
    if (json_is_string(value))
        buffer_append_text(out, json_string_value(value));
    else if (json_is_real(value))
        buffer_printf(out, "%.5g", json_real_value(value));
    else
        json_append(out, value);
}

void format_lap_time(Buffer *out, int64_t time_ms) {
    int seconds = (int)(time_ms / 1000);
    if (seconds >= 3600)
        buffer_printf(out, "%d:%02d", seconds / 3600, seconds / 60 % 60);
    else
        buffer_printf(out, "%d", seconds / 60);
    buffer_printf(out, ":%02d.%03d", seconds % 60, (int)(time_ms % 1000));
}

static void as_lap(Buffer *out, const json_t *value) {
    format_lap_time(out, json_integer_value(value));
}

static void as_gap(Buffer *out, const json_t *value) {
    long long gap_ms = json_integer_value(value), size_ms = llabs(gap_ms);
    buffer_append_text(out, gap_ms < 0 ? "\u2212" : gap_ms > 0 ? "+" : "\u00b1");
    buffer_printf(out, "%lld.%03lld", size_ms / 1000, size_ms % 1000);
}

/* A class name, so that a gap can be coloured. */
static void as_side(Buffer *out, const json_t *value) {
    json_int_t gap_ms = json_integer_value(value);
    buffer_append_text(out, gap_ms < 0 ? "faster" : gap_ms > 0 ? "slower" : "level");
}

static void as_count(Buffer *out, const json_t *value) {
    AUTO_FREE char *digits = text_format("%lld", (long long)json_integer_value(value));
    for (size_t i = 0, length = strlen(digits); i < length; i++)
        buffer_printf(out, i > 0 && (length - i) % 3 == 0 ? ",%c" : "%c", digits[i]);
}

static void as_plural(Buffer *out, const json_t *value) {
    buffer_append_text(out, json_integer_value(value) == 1 ? "" : "s");
}

static void as_bytes(Buffer *out, const json_t *value) {
    static const char *const UNITS[] = {"B", "kB", "MB", "GB", "TB"};
    double size = json_number_value(value);
    size_t unit = 0;
    for (; size >= 999.5 && unit + 1 < COUNT_OF(UNITS); unit++)
        size /= 1000;
    buffer_printf(out, "%.*f\u00a0%s", unit > 0 && size < 100, size, UNITS[unit]);
}

static void as_kilometres(Buffer *out, const json_t *value) {
    buffer_printf(out, "%.2f\u00a0km", json_number_value(value) / 1000);
}

static void as_date(Buffer *out, const json_t *value) {
    buffer_append_text(out, date_format(json_integer_value(value), "%-d %b %Y").text);
}

static void as_moment(Buffer *out, const json_t *value) {
    buffer_append_text(out, date_format(json_integer_value(value), "%-d %b %Y, %H:%M UTC").text);
}

static void as_iso(Buffer *out, const json_t *value) {
    buffer_append_text(out, date_format(json_integer_value(value), DATE_ISO).text);
}

void format_url_part(Buffer *out, const char *text, const char *keep) {
    for (; *text; text++) {
        if (isalnum((unsigned char)*text) || strchr("-._~", *text) || strchr(keep, *text))
            buffer_append(out, text, 1);
        else
            buffer_printf(out, "%%%02X", (unsigned char)*text);
    }
}

static void as_url(Buffer *out, const json_t *value) {
    format_url_part(out, string_of(value), "");
}

static void as_url_path(Buffer *out, const json_t *value) {
    format_url_part(out, string_of(value), "/");
}

static void as_short_hash(Buffer *out, const json_t *value) {
    buffer_printf(out, "%.*s", SHORT_HASH_DIGITS, string_of(value));
}

static void as_first_line(Buffer *out, const json_t *value) {
    buffer_append(out, string_of(value), strcspn(string_of(value), "\n"));
}

static void as_later_lines(Buffer *out, const json_t *value) {
    const char *rest = strchrnul(string_of(value), '\n');
    buffer_append_text(out, rest + strspn(rest, "\n"));
}

static void as_helmet(Buffer *out, const json_t *value) {
    uint64_t hash = scatter(0, string_of(value), strlen(string_of(value)));
    buffer_printf(out, "shell-%d stripe-%d", (int)(hash % HELMET_COLOURS), (int)(hash >> 8 & 1));
}

/* Our own codes get their phrase; another game's show as they are. */
static void as_words(Buffer *out, const json_t *value) {
    static const char *const PHRASES[][2] = {
        {"trial", "Time trial"},
        {"race", "Race"},
        {"kart", "Kart race"},
        {"input_rate", "Inhuman input rate"},
        {"ai_inputs", "The AI's own inputs"},
        {"too_fast", "Far under the reference"},
    };
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        if (text_equal(PHRASES[i][0], string_of(value))) {
            buffer_append_text(out, PHRASES[i][1]);
            return;
        }
    }
    as_text(out, value);
}

Formatter *formatter_named(const char *name) {
    static const struct {
        const char *name;
        Formatter *format;
    } FILTERS[] = {
        {"text", as_text},        {"lap", as_lap},          {"gap", as_gap},
        {"side", as_side},        {"count", as_count},      {"s", as_plural},
        {"bytes", as_bytes},      {"km", as_kilometres},    {"date", as_date},
        {"moment", as_moment},    {"iso", as_iso},          {"url", as_url},
        {"path", as_url_path},    {"short", as_short_hash}, {"head", as_first_line},
        {"tail", as_later_lines}, {"helmet", as_helmet},    {"words", as_words},
    };
    for (size_t i = 0; i < COUNT_OF(FILTERS); i++)
        if (text_equal(FILTERS[i].name, name))
            return FILTERS[i].format;
    return NULL;
}
