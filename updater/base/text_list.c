#include "updater/base/text_list.h"

#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/memory.h"
#include "common/text.h"

void text_list_free(TextList *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (TextList){0};
}

void text_list_add(TextList *list, const char *text) {
    *ARRAY_PUSH(list->items, list->count, list->capacity) = text_copy(text);
}

void text_list_addf(TextList *list, const char *format, ...) {
    AUTO(buffer_free) Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    text_list_add(list, buffer_text(&text));
}

bool text_list_has(const TextList *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i], text))
            return true;
    return false;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void text_list_sort(TextList *list) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_texts);
}

json_t *text_list_to_json(const TextList *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++) {
        if (json_array_append_new(array, json_string(list->items[i])) == 0)
            continue;
        AUTO_FREE char *printable = text_copy(list->items[i]);
        text_make_printable(printable);
        json_array_append_new(array, json_string(printable));
    }
    return array;
}

bool text_list_add_json(TextList *list, const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = json_string_value(json_array_get(array, i));
        if (!text)
            return false;
        text_list_add(list, text);
    }
    return !array || json_is_array(array);
}
