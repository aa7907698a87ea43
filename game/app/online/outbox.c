#include "game/app/online/outbox.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/fields/json.h"
#include "common/file.h"
#include "common/text.h"
#include "game/sim/content.h"
#include "game/sim/race/replay.h"

enum { OUTBOX_FORMAT_VERSION = 1, PARCEL_MAX_BYTES = 1 << 16, SETTLED_KEPT = 30 };

static const Field FIELDS[] = {
    FIELD(Parcel, version, FIELD_INT, .min = 1, .max = OUTBOX_FORMAT_VERSION, .required = true),
    FIELD(Parcel, state, FIELD_ENUM, .names = NAMES("waiting", "posted", "verified", "rejected")),
    FIELD(Parcel, server, FIELD_TEXT, .required = true),
    FIELD(Parcel, player, FIELD_TEXT, .required = true),
    FIELD(Parcel, track, FIELD_TEXT),
    FIELD(Parcel, car, FIELD_TEXT),
    FIELD(Parcel, time_ms, FIELD_INT),
    FIELD(Parcel, run, FIELD_INT),
    FIELD(Parcel, rank, FIELD_INT),
    FIELD(Parcel, note, FIELD_TEXT),
    FIELD(Parcel, added, FIELD_TEXT),
    {0},
};
static const Schema SCHEMA = {"parcel", sizeof(Parcel), FIELDS};

static char *path_of(const Parcel *parcel, const char *ending) {
    AUTO_FREE char *folder = player_path("outbox");
    return text_format("%s/%s%s", folder, parcel->id.hex, ending);
}

/* Held while files are written or removed, and never over the network. -1 with no folder. */
static int lock_folder(void) {
    AUTO_FREE char *path = player_path("outbox");
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (folder >= 0 && flock(folder, LOCK_EX) < 0 && errno == EINTR) {
    }
    return folder;
}

bool outbox_refresh(Parcel *parcel) {
    AUTO_FREE char *path = path_of(parcel, ".json");
    AUTO_JSON json_t *json = NULL;
    Parcel stored = {.id = parcel->id};
    Error left_for_the_version_that_wrote_it;
    if (!json_read_file(AT_FDCWD, path, PARCEL_MAX_BYTES, &json,
                        &left_for_the_version_that_wrote_it) ||
        !fields_from_json(&SCHEMA, json, &stored, &(JsonLoader){.allow_unknown_keys = true},
                          &left_for_the_version_that_wrote_it))
        return false;
    stored.id = parcel->id;
    *parcel = stored;
    return true;
}

static bool store(const Parcel *parcel, Error *err) {
    AUTO_FREE char *path = path_of(parcel, ".json");
    AUTO_JSON json_t *json = fields_to_json(&SCHEMA, parcel, false);
    return json_write_file(AT_FDCWD, path, json, 0600, err);
}

static bool remove_file(const Parcel *parcel, const char *ending, Error *err) {
    AUTO_FREE char *path = path_of(parcel, ending);
    return unlink(path) == 0 || errno == ENOENT || error_set(err, "removing %s: %m", path);
}

static bool remove_parcel(const Parcel *parcel, Error *err) {
    return remove_file(parcel, ".json", err) && remove_file(parcel, ".replay", err);
}

static int newest_first(const void *a, const void *b) {
    return strcmp(((const Parcel *)b)->added, ((const Parcel *)a)->added);
}

static void folder_close(DIR **folder) {
    if (*folder)
        closedir(*folder);
}

Parcels outbox_list(void) {
    Parcels parcels = {0};
    AUTO_FREE char *path = player_path("outbox");
    AUTO(folder_close) DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        Parcel parcel = {0};
        text_store(parcel.id.hex, sizeof parcel.id.hex, entry->d_name);
        if (text_equal(entry->d_name + strlen(parcel.id.hex), ".json") && outbox_refresh(&parcel))
            *GROWING_PUSH(parcels) = parcel;
    }
    if (parcels.count)
        qsort(parcels.items, parcels.count, sizeof(Parcel), newest_first);
    return parcels;
}

static bool forget_old_verdicts(Error *err) {
    Parcels parcels = outbox_list();
    AUTO_FREE Parcel *items = parcels.items;
    int settled = 0;
    for (size_t i = 0; i < parcels.count; i++)
        if (parcel_is_settled(&items[i]) && ++settled > SETTLED_KEPT &&
            !remove_parcel(&items[i], err))
            return false;
    return true;
}

static bool describe(Parcel *parcel, const Buffer *bytes, Error *err) {
    AUTO(replay_free) Replay replay = {0};
    bool newer;
    if (!replay_decode(bytes, &replay, &newer, err))
        return false;
    parcel->version = OUTBOX_FORMAT_VERSION;
    parcel->time_ms = replay.header.time_ms;
    text_store(parcel->track, sizeof parcel->track, replay.header.track);
    text_store(parcel->car, sizeof parcel->car, replay.header.cars.items[0].name);
    int64_t now_ms = clock_unix_ms();
    struct tm now;
    size_t length = strftime(parcel->added, sizeof parcel->added, "%FT%T",
                             gmtime_r(&(time_t){now_ms / 1000}, &now));
    snprintf(parcel->added + length, sizeof parcel->added - length, ".%03dZ", (int)(now_ms % 1000));
    AUTO(buffer_free) Buffer identity = {0};
    buffer_printf(&identity, "%s\n%s\n", parcel->server, parcel->player);
    buffer_append(&identity, bytes->data, bytes->size);
    parcel->id = id_of(&identity);
    return true;
}

bool outbox_add(Parcel *parcel, const Buffer *replay, Error *err) {
    AUTO_FREE char *folder = player_path("outbox");
    if (!describe(parcel, replay, err) || !folder_create(AT_FDCWD, folder, 0700, err))
        return false;
    AUTO(fd_close) int lock = lock_folder();
    Parcel earlier = *parcel;
    /* One that is settled goes again: the server may have changed its mind, or lost its data. */
    if (outbox_refresh(&earlier) && !parcel_is_settled(&earlier)) {
        *parcel = earlier;
        return true;
    }
    AUTO_FREE char *path = path_of(parcel, ".replay");
    return file_replace(AT_FDCWD, path, replay->data, replay->size, 0600, err) &&
           store(parcel, err) && forget_old_verdicts(err);
}

bool outbox_empty(Error *err) {
    AUTO_FREE char *path = player_path("outbox");
    AUTO(fd_close) int lock = lock_folder();
    AUTO(folder_close) DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (unlinkat(dirfd(folder), entry->d_name, 0) < 0 && errno != EISDIR && errno != ENOENT)
            return error_set(err, "removing %s/%s: %m", path, entry->d_name);
    return true;
}

bool outbox_empty_for(const char *server, const char *player, Error *err) {
    AUTO(fd_close) int lock = lock_folder();
    Parcels parcels = outbox_list();
    AUTO_FREE Parcel *items = parcels.items;
    for (size_t i = 0; i < parcels.count; i++)
        if (text_equal(items[i].server, server) && text_equal(items[i].player, player) &&
            !remove_parcel(&items[i], err))
            return false;
    return true;
}

/* The replay's file is never rewritten while its parcel is open, so it can carry the lock. */
int outbox_claim(Parcel *parcel) {
    AUTO_FREE char *path = path_of(parcel, ".replay");
    int claim = open(path, O_RDONLY | O_CLOEXEC);
    bool held = claim >= 0 && flock(claim, LOCK_EX | LOCK_NB) == 0;
    if (!held || !outbox_refresh(parcel))
        fd_close(&claim);
    return claim;
}

bool outbox_read_replay(const Parcel *parcel, Buffer *replay, Error *err) {
    AUTO_FREE char *path = path_of(parcel, ".replay");
    return file_read(AT_FDCWD, path, REPLAY_MAX_BYTES, replay, err);
}

bool outbox_update(const Parcel *parcel, Error *err) {
    AUTO(fd_close) int lock = lock_folder();
    AUTO_FREE char *path = path_of(parcel, ".json");
    if (!file_exists(AT_FDCWD, path))
        return true;
    return store(parcel, err) &&
           (!parcel_is_settled(parcel) || remove_file(parcel, ".replay", err));
}
