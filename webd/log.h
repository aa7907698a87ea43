/* One line on stderr for each event. Never pass a secret, an address or a player's name.
 * A warning or an error that repeats is written once in ten seconds. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Call before any thread starts. Lines are then {"time", "level", "message"} and any fields. */
void log_set_json(bool enabled);

/* Takes over `fields`, an object or NULL. As text they follow the message as key=value. */
void log_event(const char *level, const char *message, json_t *fields);

void log_line(const char *level, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define log_info(...) log_line("info", __VA_ARGS__)
#define log_warning(...) log_line("warning", __VA_ARGS__)
#define log_error(...) log_line("error", __VA_ARGS__)
