/* Small helpers for C strings. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Both return a string for the caller to free. */
char *text_copy(const char *text) __attribute__((returns_nonnull));
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Copies into a fixed array. Returns false if it had to cut. */
bool text_store(char *destination, size_t capacity, const char *text);

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* In a list that ends with NULL; -1 if it is not there. */
int name_index(const char *const *names, const char *name);

/* Accepts only a whole decimal integer: no spaces, no plus sign, nothing after it. */
bool text_to_integer(const char *text, int64_t *out);

/* Turns control characters and broken UTF-8 into '?', so that text from outside can go into a
 * terminal, a log line or a JSON string. */
void text_make_printable(char *text);

/* How many insertions, deletions, changes and swaps of neighbours turn one word into the other.
 * Case is ignored, and so is anything past 63 bytes. */
int text_edit_distance(const char *a, const char *b);

/* The address without trailing slashes, for the caller to free. */
char *url_trimmed(const char *url);
