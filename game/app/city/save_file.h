/* The city's save on disk: career.save, and previous.save to fall back on. One game at a time has
 * the folder, and writes to it from a thread of its own. */
#pragma once

#include "game/sim/city/career/save.h"

typedef struct SaveFile SaveFile;

/* Takes the folder, and reads the best save in it; `save` is left NULL for a new game. Damaged
 * files are renamed, and `news` tells of that. It fails, and touches nothing, if another game has
 * the folder, or the save cannot be read or is from a newer version. */
bool save_file_open(const char *folder, SaveFile **out, CitySave **save, Error *news, Error *err);
/* The best save in the folder, or NULL. It takes no lock and changes nothing. */
CitySave *save_file_peek(const char *folder);
/* Waits for what is being written. */
void save_file_close(SaveFile **handle);

/* Between ticks. It does not wait for the disk, and of those that do, only the last is written. */
void save_file_write_city(SaveFile *file, const City *city);
/* Until all is written. It fails if the last write did. */
bool save_file_wait(SaveFile *file, Error *err);
/* Between ticks, and as often as may be: writes the city if enough has happened since the last
 * time.
 */
void save_file_keep_up(SaveFile *file, const City *city);
/* Whether there is something to tell the player, such as that the disk is full. */
bool save_file_take_news(SaveFile *file, Error *news);

/* For a new game: keeps this one in a file that is never written again. */
bool save_file_retire(SaveFile *file, const City *city, Error *err);
