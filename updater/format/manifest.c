#include "updater/format/manifest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"

static const char FORMAT[] = "notgit-manifest";
enum { FORMAT_VERSION = 1, MAX_LINK_HOPS = 40 };
enum { KIND, PATH, MODE, POLICY, SIZE, SHA256, MD5, PACKED_SIZE, PACKED_SHA256, FIELD_COUNT };

void manifest_free(Manifest *manifest) {
    for (size_t i = 0; i < manifest->count; i++) {
        free(manifest->entries[i].path);
        free(manifest->entries[i].target);
    }
    free(manifest->entries);
    *manifest = (Manifest){0};
}

Entry *manifest_add(Manifest *manifest, EntryKind kind, const char *path) {
    Entry *entry = ARRAY_PUSH(manifest->entries, manifest->count, manifest->capacity);
    *entry = (Entry){.kind = kind, .path = text_copy(path)};
    return entry;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->path, ((const Entry *)b)->path);
}

void manifest_sort(Manifest *manifest) {
    if (manifest->count)
        qsort(manifest->entries, manifest->count, sizeof(Entry), compare_entries);
}

const Entry *manifest_find(const Manifest *manifest, const char *path) {
    if (!manifest->count)
        return NULL;
    Entry key = {.path = (char *)path};
    return bsearch(&key, manifest->entries, manifest->count, sizeof key, compare_entries);
}

static void go_up(Buffer *place) {
    const char *slash = strrchr(buffer_text(place), '/');
    buffer_truncate(place, slash ? (size_t)(slash - place->data) : 0);
}

/* Moves `place` from a link to where it leads, as the kernel would, through any other links. */
static bool follow_link(const Manifest *manifest, const Entry *link, Buffer *place, int *hops,
                        Error *err) {
    if (++*hops > MAX_LINK_HOPS)
        return error_set(err, "goes round in a loop");
    if (link->target[0] == '/')
        return error_set(err, "leaves the folder (a link must be relative)");
    go_up(place);
    AUTO_FREE char *target = text_copy(link->target);
    for (char *rest = target, *name; (name = strsep(&rest, "/"));) {
        if (!*name || text_equal(name, "."))
            continue;
        if (text_equal(name, "..")) {
            if (place->size == 0)
                return error_set(err, "leaves the folder");
            go_up(place);
            continue;
        }
        buffer_printf(place, "%s%s", place->size ? "/" : "", name);
        if (strcasecmp(place->data, INSTALL_FOLDER) == 0)
            return error_set(err, "leads into the updater's folder");
        const Entry *entry = manifest_find(manifest, place->data);
        if (entry && entry->kind == ENTRY_LINK && !follow_link(manifest, entry, place, hops, err))
            return false;
    }
    return true;
}

bool manifest_check_link(const Manifest *manifest, const Entry *link, Error *err) {
    if (!*link->target || strlen(link->target) > MAX_PATH_BYTES || !text_is_plain(link->target))
        return error_set(err, "the link %s has an unusable target", link->path);
    AUTO(buffer_free) Buffer place = {0};
    buffer_append_text(&place, link->path);
    int hops = 0;
    return follow_link(manifest, link, &place, &hops, err) ||
           error_set(err, "the link %.400s -> %.400s %s", link->path, link->target, err->message);
}

static bool check_parent(const Manifest *manifest, size_t position, Error *err) {
    const char *path = manifest->entries[position].path, *slash = strrchr(path, '/');
    if (!slash)
        return true;
    int length = (int)(slash - path);
    /* Sharing the folder with the entry before, which has passed, saves the search. */
    if (position > 0 && strncmp(manifest->entries[position - 1].path, path, length + 1) == 0)
        return true;
    AUTO_FREE char *parent_path = text_format("%.*s", length, path);
    const Entry *parent = manifest_find(manifest, parent_path);
    if (!parent || parent->kind != ENTRY_FOLDER)
        return error_set(err, "the path %s is not inside a folder of the release", path);
    return true;
}

bool manifest_check(const Manifest *manifest, Error *err) {
    if (manifest->count > MAX_ENTRIES)
        return error_set(err, "a release holds at most %d files, folders and links", MAX_ENTRIES);
    for (size_t i = 0; i < manifest->count; i++) {
        const Entry *entry = &manifest->entries[i];
        if (!release_path_check(entry->path, err))
            return false;
        if (i > 0 && compare_entries(entry - 1, entry) >= 0)
            return error_set(err, "the path %s is repeated or out of order", entry->path);
    }
    for (size_t i = 0; i < manifest->count; i++) {
        const Entry *entry = &manifest->entries[i];
        if (!check_parent(manifest, i, err) ||
            (entry->kind == ENTRY_LINK && !manifest_check_link(manifest, entry, err)))
            return false;
    }
    return true;
}

static void format_file(const Entry *entry, Buffer *out) {
    const Blob *plain = &entry->content.plain, *packed = &entry->content.packed;
    char md5[MD5_HEX_SIZE];
    buffer_printf(out, "file\t%s\t%o\t%s\t%" PRIu64 "\t%s\t%s", entry->path, entry_mode(entry),
                  entry->once ? "once" : "always", plain->size, blob_hex(&plain->hash).text,
                  hex_encode(entry->md5, sizeof entry->md5, md5));
    if (packed->size)
        buffer_printf(out, "\t%" PRIu64 "\t%s", packed->size, blob_hex(&packed->hash).text);
    buffer_append_text(out, "\n");
}

void manifest_format(const Manifest *manifest, Buffer *out) {
    buffer_printf(out, "%s %d\nrelease\t%s\t%" PRId64 "\n", FORMAT, FORMAT_VERSION,
                  manifest->product, manifest->version);
    for (size_t i = 0; i < manifest->count; i++) {
        const Entry *entry = &manifest->entries[i];
        if (entry->kind == ENTRY_FILE)
            format_file(entry, out);
        else if (entry->kind == ENTRY_LINK)
            buffer_printf(out, "link\t%s\t%s\n", entry->path, entry->target);
        else
            buffer_printf(out, "folder\t%s\n", entry->path);
    }
}

static bool parse_blob(const char *size_text, const char *hash_text, Blob *out) {
    int64_t size;
    if (!text_to_integer(size_text, &size) || size < 0 || size > MAX_BLOB_BYTES)
        return false;
    out->size = (uint64_t)size;
    return hex_decode(hash_text, &out->hash, sizeof out->hash);
}

static bool parse_file(char **fields, int count, Entry *entry) {
    entry->executable = text_equal(fields[MODE], "755");
    entry->once = text_equal(fields[POLICY], "once");
    return (entry->executable || text_equal(fields[MODE], "644")) &&
           (entry->once || text_equal(fields[POLICY], "always")) &&
           parse_blob(fields[SIZE], fields[SHA256], &entry->content.plain) &&
           hex_decode(fields[MD5], entry->md5, sizeof entry->md5) &&
           (count == PACKED_SIZE ||
            parse_blob(fields[PACKED_SIZE], fields[PACKED_SHA256], &entry->content.packed));
}

static bool parse_entry(char *line, Manifest *manifest) {
    char *fields[FIELD_COUNT];
    int count = line_split(line, fields, FIELD_COUNT);
    if ((count == PACKED_SIZE || count == FIELD_COUNT) && text_equal(fields[KIND], "file"))
        return parse_file(fields, count, manifest_add(manifest, ENTRY_FILE, fields[PATH]));
    if (count == 2 && text_equal(fields[KIND], "folder"))
        return manifest_add(manifest, ENTRY_FOLDER, fields[PATH]);
    if (count != 3 || !text_equal(fields[KIND], "link"))
        return false;
    manifest_add(manifest, ENTRY_LINK, fields[PATH])->target = text_copy(fields[2]);
    return true;
}

static bool parse_release_line(char *line, Manifest *manifest) {
    char *fields[3];
    return line_split(line, fields, 3) == 3 && text_equal(fields[0], "release") &&
           text_store(manifest->product, sizeof manifest->product, fields[1]) &&
           text_to_integer(fields[2], &manifest->version) && manifest->version > 0;
}

bool manifest_parse(Buffer *text, Manifest *out, Error *err) {
    char *rest = text->data;
    if (!header_check(line_take(&rest), FORMAT, FORMAT_VERSION, err))
        return false;
    if (!parse_release_line(line_take(&rest), out))
        return error_set(err, "line 2 is malformed");
    for (char *line; out->count <= MAX_ENTRIES && (line = line_take(&rest));) {
        size_t line_number = out->count + 3;
        if (!parse_entry(line, out))
            return error_set(err, "line %zu is malformed", line_number);
    }
    if (!manifest_check(out, err))
        return false;
    return rest == text->data + text->size || error_set(err, "its last line is cut short");
}

void manifest_index(const Manifest *manifest, HashIndex *index) {
    for (size_t i = 0; i < manifest->count; i++)
        if (manifest->entries[i].kind == ENTRY_FILE)
            hash_index_add(index, &manifest->entries[i].content.plain.hash, i);
}

ManifestTotals manifest_totals(const Manifest *manifest) {
    ManifestTotals totals = {0};
    for (size_t i = 0; i < manifest->count; i++) {
        totals.files += manifest->entries[i].kind == ENTRY_FILE;
        totals.bytes += manifest->entries[i].content.plain.size;
    }
    return totals;
}

bool entry_equal(const Entry *a, const Entry *b) {
    if (!a || !b || a->kind != b->kind)
        return false;
    if (a->kind == ENTRY_LINK)
        return text_equal(a->target, b->target);
    return a->executable == b->executable && a->once == b->once &&
           blob_equal(&a->content.plain, &b->content.plain);
}

unsigned entry_mode(const Entry *entry) {
    return entry->kind != ENTRY_FILE || entry->executable ? 0755 : 0644;
}

static const Entry *entry_at(const Manifest *manifest, size_t position) {
    return position < manifest->count ? &manifest->entries[position] : NULL;
}

bool manifest_walk_next(ManifestWalk *walk) {
    const Entry *old = entry_at(walk->before, walk->before_position);
    const Entry *new = entry_at(walk->after, walk->after_position);
    if (!old && !new)
        return false;
    int order = !old ? 1 : !new ? -1 : compare_entries(old, new);
    walk->old = order <= 0 ? old : NULL;
    walk->new = order >= 0 ? new : NULL;
    walk->path = order <= 0 ? old->path : new->path;
    walk->before_position += order <= 0;
    walk->after_position += order >= 0;
    return true;
}
