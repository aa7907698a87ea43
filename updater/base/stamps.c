#include "updater/base/stamps.h"

#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/memory.h"

static const char FILE_NAME[] = "stamps", HEADER[] = "stamps 1\n";
enum {
    HEADER_BYTES = sizeof HEADER - 1,
    MAX_FILE_BYTES = 128 << 20,
    NS_PER_MS = 1000000,
    /* Kernels stamp files by a clock that ticks every few milliseconds; FAT keeps even seconds. */
    FINE_CLOCK_MARGIN_MS = 25,
    COARSE_CLOCK_MARGIN_MS = 2500,
};

typedef struct StampRecord {
    Stamp stamp;
    Sha256 hash;
} Record;

/* Wraps for times centuries away, which only need to compare as equal or not. */
static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * NS_PER_S + (uint64_t)time.tv_nsec);
}

Stamp stamp_of(const struct stat *status) {
    return (Stamp){status->st_ino, (uint64_t)status->st_size, nanoseconds(status->st_mtim),
                   nanoseconds(status->st_ctim)};
}

bool stamp_equal(const Stamp *a, const Stamp *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

bool stamp_is_settled(const Stamp *stamp) {
    int margin_ms = stamp->modified_ns % NS_PER_S ? FINE_CLOCK_MARGIN_MS : COARSE_CLOCK_MARGIN_MS;
    return llabs(clock_unix_ms() - stamp->modified_ns / NS_PER_MS) > margin_ms;
}

/* A stamp is as large as a hash, so it serves as the index's key once its first word, which picks
 * the cell, is scrambled. Each step is reversible, so different stamps keep different keys. */
static Sha256 key_of(const Stamp *stamp) {
    _Static_assert(sizeof(Stamp) == sizeof(Sha256), "a stamp fills a key");
    Stamp scrambled = *stamp;
    scrambled.inode = (stamp->inode ^ (uint64_t)stamp->changed_ns) * 0x9e3779b97f4a7c15U;
    scrambled.inode ^= scrambled.inode >> 32;
    Sha256 key;
    memcpy(&key, &scrambled, sizeof key);
    return key;
}

void stamps_add(Stamps *stamps, const Stamp *stamp, const Sha256 *hash) {
    Sha256 key = key_of(stamp);
    if (hash_index_add(&stamps->by_stamp, &key, stamps->count))
        *ARRAY_PUSH(stamps->records, stamps->count, stamps->capacity) = (Record){*stamp, *hash};
}

bool stamps_find(const Stamps *stamps, const Stamp *stamp, Sha256 *hash) {
    Sha256 key = key_of(stamp);
    size_t position;
    if (!hash_index_find(&stamps->by_stamp, &key, &position))
        return false;
    *hash = stamps->records[position].hash;
    return true;
}

void stamps_load(int dir, Stamps *stamps) {
    AUTO(buffer_free) Buffer file = {0};
    Error ignored;
    if (!file_read(dir, FILE_NAME, MAX_FILE_BYTES, &file, &ignored) ||
        file.size < HEADER_BYTES + SHA256_BYTES || memcmp(file.data, HEADER, HEADER_BYTES) != 0)
        return;
    size_t end = file.size - SHA256_BYTES;
    Sha256 checksum = sha256_of(file.data, end);
    if (memcmp(&checksum, file.data + end, sizeof checksum) != 0)
        return;
    size_t count = end / sizeof(Record);
    hash_index_reserve(&stamps->by_stamp, count);
    stamps->records = memory_grow(stamps->records, &stamps->capacity, count + 1, sizeof(Record));
    for (size_t at = HEADER_BYTES; at + sizeof(Record) <= end; at += sizeof(Record)) {
        Record record;
        memcpy(&record, file.data + at, sizeof record);
        stamps_add(stamps, &record.stamp, &record.hash);
    }
}

void stamps_save(int dir, const Stamps *stamps) {
    AUTO(buffer_free) Buffer file = {0};
    buffer_append_text(&file, HEADER);
    if (stamps->count)
        buffer_append(&file, stamps->records, stamps->count * sizeof(Record));
    Sha256 checksum = sha256_of(file.data, file.size);
    buffer_append(&file, &checksum, sizeof checksum);
    Error ignored;
    file_replace(dir, FILE_NAME, file.data, file.size, 0666, &ignored);
}

void stamps_free(Stamps *stamps) {
    free(stamps->records);
    hash_index_free(&stamps->by_stamp);
    *stamps = (Stamps){0};
}
