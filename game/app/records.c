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
    AUTO_FREE char *name = text_format("replays/best-%s-%s-%s-%s.replay", setup->track->asset.name,
                                       setup->cars[0]->asset.name, setup_rules(setup).hex,
                                       car_hash(setup->cars[0]).hex);
    return player_path(name);
}

static int32_t *read_best_splits(const RaceSetup *setup, bool *newer) {
    AUTO_FREE char *path = best_path(setup);
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(replay_free) Replay best = {0};
    Error none;
    *newer = false;
    if (!file_read(AT_FDCWD, path, REPLAY_MAX_BYTES, &bytes, &none) ||
        !replay_decode(&bytes, &best, newer, &none) ||
        best.header.splits_ms.count != setup->laps * setup->track->gates)
        return NULL;
    return memory_copy(best.header.splits_ms.items, best.header.splits_ms.count * sizeof(int32_t));
}

int32_t *records_best_splits(const RaceSetup *setup) {
    bool newer;
    return read_best_splits(setup, &newer);
}

bool records_save(const RaceSetup *setup, const Replay *replay, const Buffer *bytes, Error *err) {
    AUTO_FREE char *folder = player_path("replays");
    AUTO_FREE char *last = player_path("replays/last.replay");
    if (!folder_create(AT_FDCWD, folder, 0700, err) ||
        !file_replace(AT_FDCWD, last, bytes->data, bytes->size, 0644, err))
        return false;
    bool newer;
    AUTO_FREE int32_t *best_ms = read_best_splits(setup, &newer);
    if (replay->header.bot || newer ||
        (best_ms && best_ms[replay->header.splits_ms.count - 1] <= replay->header.time_ms))
        return true;
    AUTO_FREE char *best = best_path(setup);
    return file_replace(AT_FDCWD, best, bytes->data, bytes->size, 0644, err);
}

bool records_read(const char *path, Replay *replay, Error *err) {
    AUTO(buffer_free) Buffer bytes = {0};
    bool newer;
    return file_read(AT_FDCWD, path, REPLAY_MAX_BYTES, &bytes, err) &&
           (replay_decode(&bytes, replay, &newer, err) || error_wrap(err, "%s", path));
}

static bool find_setup(const ReplayHeader *header, const Assets *assets, RaceSetup *setup) {
    *setup = (RaceSetup){assets_find(assets, &TRACK_KIND, header->track),
                         text_equal(header->mode, MODE_NAMES[MODE_RACE]) ? MODE_RACE : MODE_TRIAL,
                         header->laps, header->seed, header->cars.count};
    for (int i = 0; i < header->cars.count; i++)
        if (!(setup->cars[i] = assets_find(assets, &CAR_KIND, header->cars.items[i].name)))
            return false;
    return setup->track;
}

static void describe(const ReplayHeader *header, const Assets *assets, SavedRace *race) {
    text_store(race->track_name, sizeof race->track_name, header->track);
    text_store(race->car_name, sizeof race->car_name, header->cars.items[0].name);
    race->time_ms = header->time_ms;
    race->bot = header->bot;
    RaceSetup setup;
    if (!find_setup(header, assets, &setup))
        return;
    race->setup = setup;
    race->current = text_equal(setup_rules(&setup).hex, header->rules.hex) &&
                    text_equal(car_hash(setup.cars[0]).hex, header->car_hash.hex);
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

const SavedRace *records_best_of(const SavedRaces *races, const RaceSetup *setup) {
    AUTO_FREE char *path = best_path(setup);
    for (size_t i = 0; i < races->count; i++)
        if (saved_race_is_best(&races->items[i]) && text_equal(races->items[i].path, path))
            return &races->items[i];
    return NULL;
}
