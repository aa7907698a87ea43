#include "game/app/records.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/file.h"
#include "common/text.h"
#include "game/sim/content.h"

/* The ids are in the name, so new rules start a new record and leave the old file alone. */
static char *best_path(const RaceSetup *setup) {
    /* Any of our parts race for one best, as on a board. A player's own race for another. */
    bool own_parts = !kart_build_is_shipped(&setup->karts[0]);
    AUTO_FREE char *name = text_format(
        "replays/best-%s-%s-%s-%s%s.replay", setup->track->asset.name, setup->cars[0]->asset.name,
        setup_rules(setup).hex, car_hash(setup->cars[0]).hex, own_parts ? "-own-parts" : "");
    return player_path(name);
}

static bool read_best(const RaceSetup *setup, Replay *best, bool *newer) {
    AUTO_FREE char *path = best_path(setup);
    AUTO(buffer_free) Buffer bytes = {0};
    Error none;
    *newer = false;
    return file_read(AT_FDCWD, path, REPLAY_MAX_BYTES, &bytes, &none) &&
           replay_decode(&bytes, best, newer, &none) &&
           best->header.splits_ms.count == setup->laps * setup->track->gates;
}

bool records_read_best(const RaceSetup *setup, Replay *best) {
    bool newer;
    if (read_best(setup, best, &newer))
        return true;
    replay_free(best);
    return false;
}

static bool write_replay(const char *path, const Buffer *bytes, Error *err) {
    AUTO_FREE char *folder = path_parent(path);
    return folder_create(AT_FDCWD, folder, 0700, err) &&
           file_replace(AT_FDCWD, path, bytes->data, bytes->size, 0644, err);
}

bool records_offer_best(const RaceSetup *setup, const Replay *replay, const Buffer *bytes,
                        Error *err) {
    AUTO(replay_free) Replay best = {0};
    bool newer,
        unbeaten = read_best(setup, &best, &newer) && best.header.time_ms <= replay->header.time_ms;
    if (replay->header.bot || newer || unbeaten)
        return true;
    AUTO_FREE char *path = best_path(setup);
    return write_replay(path, bytes, err);
}

bool records_keep(const Buffer *bytes, Error *err) {
    AUTO_FREE char *name = text_format("replays/kept-%s.replay", id_of(bytes).hex);
    AUTO_FREE char *path = player_path(name);
    return write_replay(path, bytes, err);
}

static bool is_from_another_version(const Buffer *bytes) {
    AUTO(replay_free) Replay replay = {0};
    bool newer;
    Error why;
    return replay_decode(bytes, &replay, &newer, &why)
               ? !replay_is_of_this_simulation(&replay.header, &why)
               : newer;
}

bool records_save_last(const Buffer *bytes, Error *err) {
    AUTO_FREE char *path = player_path("replays/last.replay");
    AUTO(buffer_free) Buffer earlier = {0};
    Error none;
    if (file_read(AT_FDCWD, path, REPLAY_MAX_BYTES, &earlier, &none) &&
        is_from_another_version(&earlier) && !records_keep(&earlier, err))
        return false;
    return write_replay(path, bytes, err);
}

bool records_read(const char *path, Replay *replay, Error *err) {
    AUTO(buffer_free) Buffer bytes = {0};
    bool newer;
    return file_read(AT_FDCWD, path, REPLAY_MAX_BYTES, &bytes, err) &&
           (replay_decode(&bytes, replay, &newer, err) || error_wrap(err, "%s", path));
}

static void describe(const ReplayHeader *header, const Assets *assets, SavedRace *race) {
    text_store(race->track_name, sizeof race->track_name, header->track);
    text_store(race->car_name, sizeof race->car_name, header->cars.items[0].name);
    race->time_ms = header->time_ms;
    race->bot = header->bot;
    RaceSetup setup;
    Error why;
    if (!replay_setup(header, assets, &setup, &why))
        return;
    race->setup = setup;
    race->current = replay_is_current(header, &setup, &why);
    race->board = race->current ? board_of(assets, &setup) : NULL;
}

static void add_file(SavedRaces *races, const Assets *assets, const char *folder,
                     const char *name) {
    AUTO_FREE char *path = text_format("%s/%s", folder, name);
    AUTO(replay_free) Replay replay = {0};
    struct stat status;
    Error unreadable;
    if (stat(path, &status) < 0 || !records_read(path, &replay, &unreadable))
        return;
    SavedRace *race = GROWING_PUSH(*races);
    race->path = STEAL(path);
    race->saved_unix_s = status.st_mtime;
    race->saved_as = text_starts_with(name, "best-")   ? SAVED_BEST
                     : text_equal(name, "last.replay") ? SAVED_LAST
                                                       : SAVED_KEPT;
    describe(&replay.header, assets, race);
}

static int newest_first(const void *first, const void *second) {
    const SavedRace *a = first, *b = second;
    if (a->saved_unix_s != b->saved_unix_s)
        return a->saved_unix_s > b->saved_unix_s ? -1 : 1;
    return strcmp(a->path, b->path);
}

SavedRaces records_list(const Assets *assets) {
    SavedRaces races = {0};
    AUTO_FREE char *folder = player_path("replays");
    DIR *listing = opendir(folder);
    if (!listing)
        return races;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (text_ends_with(entry->d_name, ".replay"))
            add_file(&races, assets, folder, entry->d_name);
    closedir(listing);
    if (races.items)
        qsort(races.items, races.count, sizeof *races.items, newest_first);
    return races;
}

void records_free(SavedRaces *races) {
    for (size_t i = 0; i < races->count; i++)
        free(races->items[i].path);
    free(races->items);
    *races = (SavedRaces){0};
}

bool saved_race_is_best(const SavedRace *race) {
    return race->saved_as == SAVED_BEST && race->current && !race->bot && race->time_ms > 0;
}

const SavedRace *records_best_on(const SavedRaces *races, const Board *board, const Car *car) {
    const SavedRace *best = NULL;
    for (size_t i = 0; board && i < races->count; i++) {
        const SavedRace *race = &races->items[i];
        if (saved_race_is_best(race) && race->board == board &&
            (!car || race->setup.cars[0] == car) && (!best || race->time_ms < best->time_ms))
            best = race;
    }
    return best;
}
