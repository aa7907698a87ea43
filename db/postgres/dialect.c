#include "db/postgres/dialect.h"

#include <string.h>

#include "common/buffer.h"
#include "common/memory.h"
#include "common/text.h"

/* Each replaces `from`. If `inside` is set, the characters of it that follow are kept, `skipped`
 * more are dropped, and `after` is added. */
static const struct {
    const char *from, *to, *inside, *after;
    int skipped;
} RULES[] = {
    {"CROSS JOIN", "JOIN"},
    {"AS '", "AS \"", "abcdefghijklmnopqrstuvwxyz_:", "\"", 1},
    {"LIMIT ?", "LIMIT nullif($", "0123456789", ", -1)"},
    {"json_each(?", "json_array_elements_text($", "0123456789", "::json"},
    {"?", "$"},
};

static const char *translate_start(const char *sql, Buffer *out) {
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        if (!text_starts_with(sql, RULES[i].from))
            continue;
        sql += strlen(RULES[i].from);
        buffer_append_text(out, RULES[i].to);
        if (!RULES[i].inside)
            return sql;
        size_t kept = strspn(sql, RULES[i].inside);
        buffer_printf(out, "%.*s%s", (int)kept, sql, RULES[i].after);
        return sql + kept + RULES[i].skipped;
    }
    buffer_append(out, sql, 1);
    return sql + 1;
}

char *dialect_translate(const char *sql) {
    Buffer out = {0};
    while (*sql)
        sql = translate_start(sql, &out);
    return out.data;
}
