#include "game/engine/data/library.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/file.h"
#include "common/text.h"
#include "game/engine/data/pack.h"

/* One file through its life: the version in use, and a newer one that is not in use yet. */
typedef struct {
    char *path; /* NULL if it is not on disk */
    const AssetKind *kind;
    char name[NAME_BYTES];
    bool shipped, required;
    bool listed;       /* found in a folder, and not named by the caller */
    struct stat stamp; /* as last read; zero once it is gone */
    Source *good;
    Source *pending; /* with `changed`, NULL means that the file was removed */
    bool changed;
    bool unusable; /* the change cannot even be tried */
    char *problem; /* set while the change is set aside */
} Slot;

struct Library {
    Catalog catalog;
    Buffer pack;
    char *shipped_roots[2], *player_root;
    Slot *slots;
    size_t count, capacity;
};

static Slot *add_slot(Library *library, Slot slot, const char *name) {
    text_store(slot.name, sizeof slot.name, name);
    Slot *added = ARRAY_PUSH(library->slots, library->count, library->capacity);
    *added = slot;
    return added;
}

static void set_aside(Slot *slot, const Error *err) {
    free(slot->problem);
    slot->problem = text_copy(err->message);
}

static Source *new_source(const Slot *slot, const char *file) {
    Source *source = memory_zeroed(1, sizeof *source);
    *source = (Source){.kind = slot->kind, .file = text_copy(file), .shipped = slot->shipped};
    memcpy(source->name, slot->name, sizeof source->name);
    return source;
}

static bool open_pack(Library *library, const char *path, Error *err) {
    if (!file_read(AT_FDCWD, path, PACK_MAX_BYTES, &library->pack, err))
        return false;
    if (!pack_check(&library->pack, library->catalog, err))
        return error_wrap(err, "%s", path);
    AUTO(source_set_free) SourceSet sources = {0};
    pack_read_sources(&library->pack, library->catalog, &sources);
    for (size_t i = 0; i < sources.count; i++) {
        Source *source = sources.items[i];
        add_slot(library, (Slot){.kind = source->kind, .shipped = true, .good = source},
                 source->name);
    }
    return true;
}

static bool same_stamp(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

/* Returns whether the file differs from when it was last read. */
static bool refresh(Slot *slot) {
    struct stat stamp;
    bool exists = stat(slot->path, &stamp) == 0;
    if (!exists)
        stamp = (struct stat){0};
    bool never_read = !slot->good && !slot->changed && !slot->listed;
    if (same_stamp(&stamp, &slot->stamp) && !never_read)
        return false;
    source_free(&slot->pending);
    memory_release(&slot->problem);
    slot->stamp = stamp;
    slot->changed = true;
    slot->unusable = false;
    if (!exists && slot->listed)
        return true;
    Error err;
    slot->pending = new_source(slot, slot->path);
    slot->unusable =
        !file_read(AT_FDCWD, slot->path, SOURCE_MAX_BYTES, &slot->pending->bytes, &err);
    if (slot->unusable)
        set_aside(slot, &err);
    return true;
}

static void notice_file(Library *library, const AssetKind *kind, const char *folder,
                        const char *file_name, bool shipped) {
    bool wanted = text_ends_with(file_name, ".json") ||
                  (kind->raw_suffix && text_ends_with(file_name, kind->raw_suffix));
    if (!wanted || file_name[0] == '.')
        return;
    AUTO_FREE char *path = text_format("%s/%s", folder, file_name);
    for (size_t i = 0; i < library->count; i++)
        if (library->slots[i].listed && text_equal(library->slots[i].path, path))
            return;
    AUTO_FREE char *name = text_copy(file_name);
    *strrchr(name, '.') = '\0';
    text_make_printable(name);
    Slot slot = {STEAL(path), kind, .shipped = shipped, .required = shipped, .listed = true};
    add_slot(library, slot, name);
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void notice_files(Library *library, const char *root, bool shipped) {
    for (Catalog kind = library->catalog; root && *kind; kind++) {
        AUTO_FREE char *folder = text_format("%s/%s", root, (*kind)->folder);
        AUTO_FREE struct dirent **entries = NULL;
        int count = scandir(folder, &entries, NULL, by_bytes);
        for (int i = 0; i < count; i++) {
            notice_file(library, *kind, folder, entries[i]->d_name, shipped);
            free(entries[i]);
        }
    }
}

static bool scan(Library *library) {
    for (size_t i = 0; i < COUNT_OF(library->shipped_roots); i++)
        notice_files(library, library->shipped_roots[i], true);
    notice_files(library, library->player_root, false);
    bool changed = false;
    for (size_t i = 0; i < library->count; i++)
        changed |= library->slots[i].path && refresh(&library->slots[i]);
    return changed;
}

bool library_open(const LibraryDef *def, Library **out, Error *err) {
    AUTO(library_close) Library *library = memory_zeroed(1, sizeof *library);
    library->catalog = def->catalog;
    for (size_t i = 0; i < COUNT_OF(def->shipped_roots); i++)
        library->shipped_roots[i] = def->shipped_roots[i] ? text_copy(def->shipped_roots[i]) : NULL;
    library->player_root = def->player_root ? text_copy(def->player_root) : NULL;
    if (def->pack_file && !open_pack(library, def->pack_file, err))
        return false;
    scan(library);
    *out = STEAL(library);
    return true;
}

void library_close(Library **handle) {
    AUTO_FREE Library *library = STEAL(*handle);
    if (!library)
        return;
    for (Slot *slot = library->slots; slot != library->slots + library->count; slot++) {
        free(slot->path);
        free(slot->problem);
        source_free(&slot->good);
        source_free(&slot->pending);
    }
    free(library->slots);
    free(library->shipped_roots[0]);
    free(library->shipped_roots[1]);
    free(library->player_root);
    buffer_free(&library->pack);
}

static bool name_is_taken(const Library *library, const AssetKind *kind, const char *name) {
    for (size_t i = 0; i < library->count; i++)
        if (library->slots[i].kind == kind && text_equal(library->slots[i].name, name))
            return true;
    return false;
}

bool library_add_file(Library *library, const AssetKind *kind, const char *path,
                      char name[NAME_BYTES], Error *err) {
    char stem[NAME_BYTES - 12];
    text_store(stem, sizeof stem, basename(path));
    *strchrnul(stem, '.') = '\0';
    text_make_printable(stem);
    text_store(name, NAME_BYTES, stem[0] ? stem : "file");
    for (int copy = 2; name_is_taken(library, kind, name); copy++)
        snprintf(name, NAME_BYTES, "%s-%d", stem, copy);
    Slot *slot = add_slot(library, (Slot){text_copy(path), kind, .required = true}, name);
    refresh(slot);
    return !slot->problem || error_set(err, "%s", slot->problem);
}

void library_add_text(Library *library, const AssetKind *kind, const char *name, const char *json) {
    Slot *slot = add_slot(library, (Slot){.kind = kind, .required = true, .changed = true}, name);
    AUTO_FREE char *file = text_format("%s/%s.json", kind->folder, name);
    slot->pending = new_source(slot, file);
    buffer_append_text(&slot->pending->bytes, json);
}

static bool is_on_trial(const Slot *slot) {
    return slot->changed && !slot->problem;
}

static Source *source_in_use(const Slot *slot) {
    return is_on_trial(slot) ? slot->pending : slot->good;
}

static bool is_source_of(const Source *source, const Asset *asset) {
    return source->kind == asset->kind && source->shipped == asset->shipped &&
           text_equal(source->name, asset->name);
}

static bool admit(SourceSet *set, Source *source, Error *err) {
    if (source->kind->shipped_only && !source->shipped)
        return error_set(err, "%s: only the game's own data can have %s", source->file,
                         source->kind->folder);
    for (size_t i = 0; !source->baked && i < set->count; i++)
        if (is_source_of(set->items[i],
                         &(Asset){source->kind, source->name, .shipped = source->shipped}))
            return error_set(err, "%s: the name is taken by %s", source->file, set->items[i]->file);
    *ARRAY_PUSH(set->items, set->count, set->capacity) = source;
    return true;
}

static bool gather(const Library *library, SourceSet *set, const Source **culprit, Error *err) {
    for (size_t i = 0; i < library->count; i++) {
        Source *source = source_in_use(&library->slots[i]);
        *culprit = source;
        if (source && !admit(set, source, err))
            return false;
    }
    *culprit = NULL;
    return true;
}

/* The files to suspect when a set does not build: the one at fault, and the one being loaded. */
typedef struct {
    const Source *culprit, *loading;
} Blame;

static Assets *build(const Library *library, Blame *blame, Error *err) {
    AUTO(source_set_free) SourceSet set = {0};
    AUTO(assets_free) Assets *assets = memory_zeroed(1, sizeof *assets);
    assets->catalog = library->catalog;
    if (!gather(library, &set, &blame->culprit, err) ||
        (library->pack.size && !pack_read_assets(&library->pack, assets, err)))
        return NULL;
    for (size_t i = 0; i < set.count; i++) {
        blame->loading = set.items[i];
        if (!set.items[i]->baked && !source_load(&set, set.items[i], assets, &blame->culprit, err))
            return NULL;
    }
    *blame = (Blame){0};
    const Asset *unlinked = NULL;
    if (assets_link(assets, &unlinked, err))
        return STEAL(assets);
    for (size_t i = 0; i < set.count; i++)
        if (is_source_of(set.items[i], unlinked))
            blame->culprit = set.items[i];
    return NULL;
}

static Slot *trial_of(const Library *library, const Source *source) {
    for (size_t i = 0; source && i < library->count; i++)
        if (is_on_trial(&library->slots[i]) && library->slots[i].pending == source)
            return &library->slots[i];
    return NULL;
}

static Slot *choose_suspect(const Library *library, const Blame *blame, bool first_load) {
    Slot *suspects[] = {trial_of(library, blame->culprit), trial_of(library, blame->loading)};
    for (size_t i = 0; i < COUNT_OF(suspects); i++)
        if (suspects[i] && !(first_load && suspects[i]->required))
            return suspects[i];
    return NULL;
}

static bool any_on_trial(const Library *library) {
    for (size_t i = 0; i < library->count; i++)
        if (is_on_trial(&library->slots[i]))
            return true;
    return false;
}

static void keep_trials(Library *library) {
    for (Slot *slot = library->slots; slot != library->slots + library->count; slot++) {
        if (!is_on_trial(slot))
            continue;
        source_free(&slot->good);
        slot->good = STEAL(slot->pending);
        slot->changed = false;
    }
}

/* Tries every change at once, and sets aside the file at fault until the rest builds. It gives up,
 * with changes still on trial, when none of them is the one that fails. */
static Assets *settle(Library *library, const AssetJudge *judge, bool first_load, Error *err) {
    while (first_load || any_on_trial(library)) {
        Blame blame = {0};
        AUTO(assets_free) Assets *assets = build(library, &blame, err);
        if (assets && (!judge || judge->accepts(judge->context, assets, err))) {
            keep_trials(library);
            return STEAL(assets);
        }
        Slot *suspect = choose_suspect(library, &blame, first_load);
        if (!suspect)
            break;
        set_aside(suspect, err);
    }
    return NULL;
}

/* For when an unchanged file fails, as after what it refers to was removed, or the judge refuses:
 * each change gets its own trial. `err` is why they failed together. */
static Assets *settle_singly(Library *library, const AssetJudge *judge, Error *err) {
    AUTO_FREE bool *waiting = memory_zeroed(library->count, sizeof *waiting);
    int waiting_count = 0;
    for (size_t i = 0; i < library->count; i++) {
        waiting[i] = is_on_trial(&library->slots[i]);
        waiting_count += waiting[i];
        if (waiting[i])
            set_aside(&library->slots[i], err);
    }
    Assets *latest = NULL;
    for (size_t i = 0; waiting_count > 1 && i < library->count; i++) {
        if (!waiting[i])
            continue;
        memory_release(&library->slots[i].problem);
        Assets *assets = settle(library, judge, false, err);
        if (assets) {
            assets_free(&latest);
            latest = assets;
        } else {
            set_aside(&library->slots[i], err);
        }
    }
    return latest;
}

bool library_load(Library *library, Assets **out, Error *err) {
    for (size_t i = 0; i < library->count; i++)
        if (library->slots[i].required && library->slots[i].problem)
            return error_set(err, "%s", library->slots[i].problem);
    *out = settle(library, NULL, true, err);
    return *out != NULL;
}

Assets *library_reload(Library *library, const AssetJudge *judge) {
    if (!scan(library))
        return NULL;
    for (size_t i = 0; i < library->count; i++)
        if (!library->slots[i].unusable)
            memory_release(&library->slots[i].problem);
    Error err;
    return settle(library, judge, false, &err) ?: settle_singly(library, judge, &err);
}

const char *library_problem(const Library *library, size_t index) {
    for (size_t i = 0; i < library->count; i++)
        if (library->slots[i].problem && index-- == 0)
            return library->slots[i].problem;
    return NULL;
}

const Buffer *library_text_of(const Library *library, const AssetKind *kind, const char *name) {
    for (size_t i = library->count; i-- > 0;)
        if (library->slots[i].good && library->slots[i].kind == kind &&
            text_equal(library->slots[i].name, name))
            return &library->slots[i].good->bytes;
    return NULL;
}

void library_write_pack(const Library *library, const Assets *assets, Buffer *pack) {
    AUTO(source_set_free) SourceSet set = {0};
    for (size_t i = 0; i < library->count; i++)
        if (library->slots[i].good)
            *ARRAY_PUSH(set.items, set.count, set.capacity) = library->slots[i].good;
    pack_write(assets, &set, pack);
}
