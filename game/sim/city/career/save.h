/* A career as bytes, and a city started from them. The files are the app's business. */
#pragma once

#include "game/sim/city/city.h"

enum { SAVE_FORMAT_VERSION = 1, MAX_SAVE_BYTES = 1 << 20 };

/* What one part of the city keeps in a save: a struct with a field table, which may have lists. To
 * add one, list it in SAVE_SECTIONS in save.c. Keep assets' names as text, since they may be gone
 * by the time that the save is opened. */
typedef struct {
    const char *name;
    const Schema *schema;
    /* `saved` starts at its defaults, and its lists can live in the arena or in the city. False if
     * this city lacks the part, whose section then stays as it was loaded. */
    bool (*collect)(const City *city, void *saved, Arena *arena);
    /* After the player has joined. `saved` has passed its table's checks, and lasts for the call.
     * It is not called for a new game, or for a save that lacks the section. */
    void (*restore)(City *city, const void *saved);
} SaveSection;

typedef struct CitySave CitySave;

typedef enum { SAVE_GOOD, SAVE_DAMAGED, SAVE_TOO_NEW } SaveVerdict;

/* Between ticks. */
void city_save_encode(const City *city, Buffer *out);
/* Needs nothing but the bytes. Unless the save is good, `err` says why not. */
SaveVerdict city_save_decode(const void *bytes, size_t size, CitySave **out, Error *err);
void city_save_free(CitySave **handle);

/* For a menu, which has no city. */
int city_save_money(const CitySave *save);
bool city_save_has_flag(const CitySave *save, const char *name);

/* In place of city_join, for a new city that has a career: player 0 joins where the save left them,
 * at its hour. With NULL it is a new game, at home. */
void career_begin(City *city, const CitySave *save);

/* Rises whenever something happens that should be saved at once. */
int city_save_revision(const City *city);
