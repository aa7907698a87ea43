#include "game/app/records.h"

#include <string.h>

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
