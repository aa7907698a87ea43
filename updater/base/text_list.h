/* A growing list of strings that it owns. {0} is empty. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char **items;
    size_t count, capacity;
} TextList;

void text_list_free(TextList *list);
void text_list_add(TextList *list, const char *text);
void text_list_addf(TextList *list, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool text_list_has(const TextList *list, const char *text);
void text_list_sort(TextList *list);

/* A new JSON array. Broken UTF-8 becomes '?'. */
json_t *text_list_to_json(const TextList *list);

/* Adds the strings of an array. False if it holds anything else; NULL counts as empty. */
bool text_list_add_json(TextList *list, const json_t *array);
