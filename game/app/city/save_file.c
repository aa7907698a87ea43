#include "game/app/city/save_file.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"

#define LATEST "career.save"
#define PREVIOUS "previous.save"

enum { AUTOSAVE_TICKS = 20 * TICKS_PER_SECOND, FAILURES_BETWEEN_WARNINGS = 6 };

struct SaveFile {
    char *path;
    int folder; /* locked for as long as it is open */
    int saved_tick, saved_revision;
    Buffer on_disk; /* the last good save; the writer's own */
    int failures;   /* in a row; likewise */
    Error failure;  /* the last; likewise */

    pthread_t writer;
    bool started;
    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    Buffer waiting;
    bool writing, closing;
    Error news;
};

/* Such as "damaged-2.save", for the caller to free. */
static char *unused_name(const SaveFile *file, const char *stem) {
    for (int number = 1;; number++) {
        AUTO_FREE char *name = text_format("%s-%d.save", stem, number);
        if (!file_exists(file->folder, name))
            return STEAL(name);
    }
}

typedef struct {
    const char *name;
    bool missing;
    Error damage; /* empty unless it is damaged */
} Reading;

/* Fails only where going on could lose a good save. */
static bool read_save(SaveFile *file, Reading *reading, CitySave **save, Error *err) {
    AUTO_FREE char *path = text_format("%s/%s", file->path, reading->name);
    AUTO(buffer_free) Buffer bytes = {0};
    if (!file_read(AT_FDCWD, path, MAX_SAVE_BYTES, &bytes, err)) {
        reading->missing = errno == ENOENT;
        if (errno == EFBIG || errno == EINVAL)
            error_format(&reading->damage, "it is not a file of a save's size");
        return reading->missing || reading->damage.message[0];
    }
    SaveVerdict verdict = city_save_decode(bytes.data, bytes.size, save, &reading->damage);
    if (verdict == SAVE_TOO_NEW)
        return error_set(err, "%s is left as it is: %s. Update the game to play on", path,
                         reading->damage.message);
    if (verdict == SAVE_GOOD)
        buffer_append(&file->on_disk, bytes.data, bytes.size);
    return true;
}

static bool set_aside(const SaveFile *file, const Reading *reading, Buffer *story, Error *err) {
    if (!reading->damage.message[0])
        return true;
    AUTO_FREE char *name = unused_name(file, "damaged");
    if (renameat(file->folder, reading->name, file->folder, name) < 0)
        return error_set(err, "%s/%s is damaged, and cannot be set aside: %m", file->path,
                         reading->name);
    buffer_printf(story, "%s is damaged (%s), and is kept as %s. ", reading->name,
                  reading->damage.message, name);
    return true;
}

static bool read_best(SaveFile *file, CitySave **out, Error *news, Error *err) {
    AUTO(city_save_free) CitySave *save = NULL;
    Reading latest = {LATEST}, previous = {PREVIOUS};
    if (!read_save(file, &latest, &save, err))
        return false;
    bool fell_back = !save;
    AUTO(buffer_free) Buffer story = {0};
    if (fell_back &&
        !(read_save(file, &previous, &save, err) && set_aside(file, &latest, &story, err) &&
          set_aside(file, &previous, &story, err)))
        return false;
    if (fell_back && save)
        error_format(news, "%sYou go on from the save before it.",
                     latest.missing ? LATEST " is missing. " : buffer_text(&story));
    else if (story.size)
        error_format(news, "%sThis is a new game.", buffer_text(&story));
    *out = STEAL(save);
    return true;
}

/* A game that was killed as it wrote leaves its staging file behind. */
static void sweep(const SaveFile *file) {
    DIR *listing = opendir(file->path);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (text_starts_with(entry->d_name, ".staged-"))
            unlinkat(file->folder, entry->d_name, 0);
    if (listing)
        closedir(listing);
}

/* Each step is atomic, and after either one both files are whole. */
static bool write_both(SaveFile *file, const Buffer *bytes, Error *err) {
    const Buffer *before = file->on_disk.size ? &file->on_disk : bytes;
    if (!file_replace(file->folder, PREVIOUS, before->data, before->size, 0644, err) ||
        !file_replace(file->folder, LATEST, bytes->data, bytes->size, 0644, err))
        return false;
    buffer_truncate(&file->on_disk, 0);
    buffer_append(&file->on_disk, bytes->data, bytes->size);
    return true;
}

/* Gives what the player should be told, if anything. */
static Error write_out(SaveFile *file, const Buffer *bytes) {
    if (write_both(file, bytes, &file->failure)) {
        file->failures = 0;
        return (Error){0};
    }
    error_prepend(&file->failure, "The game cannot be saved in %s", file->path);
    return file->failures++ % FAILURES_BETWEEN_WARNINGS == 0 ? file->failure : (Error){0};
}

static void *run_writer(void *context) {
    SaveFile *file = context;
    pthread_mutex_lock(&file->lock);
    while (file->waiting.size || !file->closing) {
        if (!file->waiting.size) {
            pthread_cond_wait(&file->changed, &file->lock);
            continue;
        }
        AUTO(buffer_free) Buffer bytes = file->waiting;
        file->waiting = (Buffer){0};
        file->writing = true;
        pthread_mutex_unlock(&file->lock);
        Error news = write_out(file, &bytes);
        pthread_mutex_lock(&file->lock);
        file->writing = false;
        if (news.message[0])
            file->news = news;
        pthread_cond_broadcast(&file->changed);
    }
    pthread_mutex_unlock(&file->lock);
    return NULL;
}

static bool take_folder(SaveFile *file, Error *err) {
    if (!folder_create(AT_FDCWD, file->path, 0755, err))
        return false;
    file->folder = open(file->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file->folder < 0)
        return error_set(err, "opening %s: %m", file->path);
    /* Some network file systems have no locks, which is no reason not to play. */
    if (flock(file->folder, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
        return error_set(err, "your city is open in another Kerbside. Leave it there first");
    return true;
}

bool save_file_open(const char *folder, SaveFile **out, CitySave **save, Error *news, Error *err) {
    AUTO(save_file_close) SaveFile *file = memory_zeroed(1, sizeof *file);
    *file = (SaveFile){text_copy(folder), -1, .saved_revision = -1,
                       .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (!take_folder(file, err) || !read_best(file, save, news, err))
        return false;
    sweep(file);
    int failure = pthread_create(&file->writer, NULL, run_writer, file);
    if (failure) {
        city_save_free(save);
        return error_set(err, "starting the thread that saves: %s", strerror(failure));
    }
    file->started = true;
    *out = STEAL(file);
    return true;
}

CitySave *save_file_peek(const char *folder) {
    CitySave *save = NULL;
    for (const char *const *name = NAMES(LATEST, PREVIOUS); *name && !save; name++) {
        AUTO_FREE char *path = text_format("%s/%s", folder, *name);
        AUTO(buffer_free) Buffer bytes = {0};
        Error unusable;
        if (file_read(AT_FDCWD, path, MAX_SAVE_BYTES, &bytes, &unusable))
            city_save_decode(bytes.data, bytes.size, &save, &unusable);
    }
    return save;
}

void save_file_close(SaveFile **handle) {
    AUTO_FREE SaveFile *file = STEAL(*handle);
    if (!file)
        return;
    pthread_mutex_lock(&file->lock);
    file->closing = true;
    pthread_cond_broadcast(&file->changed);
    pthread_mutex_unlock(&file->lock);
    if (file->started)
        pthread_join(file->writer, NULL);
    fd_close(&file->folder);
    buffer_free(&file->on_disk);
    memory_release(&file->path);
}

static void hand_over(SaveFile *file, const Buffer *bytes) {
    pthread_mutex_lock(&file->lock);
    buffer_truncate(&file->waiting, 0);
    buffer_append(&file->waiting, bytes->data, bytes->size);
    pthread_cond_broadcast(&file->changed);
    pthread_mutex_unlock(&file->lock);
}

bool save_file_wait(SaveFile *file, Error *err) {
    pthread_mutex_lock(&file->lock);
    while (file->waiting.size || file->writing)
        pthread_cond_wait(&file->changed, &file->lock);
    bool written = file->failures == 0;
    if (!written)
        *err = file->failure;
    pthread_mutex_unlock(&file->lock);
    return written;
}

void save_file_write_city(SaveFile *file, const City *city) {
    AUTO(buffer_free) Buffer bytes = {0};
    city_save_encode(city, &bytes);
    hand_over(file, &bytes);
    file->saved_tick = city->sim.tick;
    file->saved_revision = city_save_revision(city);
}

void save_file_keep_up(SaveFile *file, const City *city) {
    int since = city->sim.tick - file->saved_tick;
    /* A city that is younger than the last save is a new one. */
    if (since >= AUTOSAVE_TICKS || since < 0 || city_save_revision(city) != file->saved_revision)
        save_file_write_city(file, city);
}

bool save_file_take_news(SaveFile *file, Error *news) {
    pthread_mutex_lock(&file->lock);
    bool any = file->news.message[0];
    if (any)
        *news = file->news;
    file->news.message[0] = '\0';
    pthread_mutex_unlock(&file->lock);
    return any;
}

bool save_file_retire(SaveFile *file, const City *city, Error *err) {
    AUTO(buffer_free) Buffer bytes = {0};
    city_save_encode(city, &bytes);
    AUTO_FREE char *name = unused_name(file, "old-game");
    return file_replace(file->folder, name, bytes.data, bytes.size, 0644, err) ||
           error_wrap(err, "This game goes on, since it cannot be set aside");
}
