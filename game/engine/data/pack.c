#include "game/engine/data/pack.h"

#include <string.h>

#include "common/fields/image.h"
#include "common/hash.h"
#include "common/text.h"

static const char MAGIC[8] = {'K', 'E', 'R', 'B', 'P', 'A', 'C', 'K'};

typedef struct {
    char magic[sizeof MAGIC];
    uint32_t version;
    uint32_t entry_count;
    Sha256 layout;
    Sha256 checksum; /* of everything after the header */
} Header;

typedef struct {
    char folder[16];
    char name[NAME_BYTES];
    uint32_t definition_offset; /* 0 for a part */
    uint32_t text_offset, text_size;
} Entry;

static Sha256 layout_of(Catalog catalog) {
    AUTO(buffer_free) Buffer description = {0};
    for (; *catalog; catalog++) {
        buffer_append_text(&description, (*catalog)->folder);
        if ((*catalog)->schema)
            image_describe_layout((*catalog)->schema, &description);
    }
    return sha256_of(description.data, description.size);
}

static Sha256 checksum_of(const Buffer *pack) {
    return sha256_of(pack->data + sizeof(Header), pack->size - sizeof(Header));
}

void pack_write(const Assets *assets, const SourceSet *sources, Buffer *pack) {
    buffer_extend(pack, sizeof(Header) + sources->count * sizeof(Entry));
    for (size_t i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        Entry entry = {0};
        text_store(entry.folder, sizeof entry.folder, source->kind->folder);
        text_store(entry.name, sizeof entry.name, source->name);
        if (source->kind->schema)
            entry.definition_offset = image_append(pack, source->kind->schema,
                                                   assets_find(assets, source->kind, source->name));
        if (!source_is_raw(source)) {
            entry.text_offset = pack->size;
            entry.text_size = source->bytes.size;
            buffer_append(pack, source->bytes.data, source->bytes.size);
        }
        memcpy(pack->data + sizeof(Header) + i * sizeof entry, &entry, sizeof entry);
    }
    Header header = {.version = PACK_FORMAT_VERSION,
                     .entry_count = sources->count,
                     .layout = layout_of(assets->catalog),
                     .checksum = checksum_of(pack)};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(pack->data, &header, sizeof header);
}

static const Header *header_of(const Buffer *pack) {
    return (const Header *)pack->data;
}

static const Entry *entries_of(const Buffer *pack) {
    return (const Entry *)(header_of(pack) + 1);
}

static bool entry_is_sound(const Entry *entry, const Buffer *pack, Catalog catalog) {
    return memchr(entry->folder, '\0', sizeof entry->folder) &&
           memchr(entry->name, '\0', sizeof entry->name) && catalog_find(catalog, entry->folder) &&
           (size_t)entry->text_offset + entry->text_size <= pack->size;
}

bool pack_check(const Buffer *pack, Catalog catalog, Error *err) {
    const Header *header = header_of(pack);
    if (pack->size < sizeof *header || memcmp(header->magic, MAGIC, sizeof MAGIC) != 0)
        return error_set(err, "it is not a Kerbside data pack");
    if (header->version != PACK_FORMAT_VERSION)
        return error_set(err, "it has format version %u, and this program reads version %d",
                         header->version, PACK_FORMAT_VERSION);
    Sha256 checksum = checksum_of(pack), layout = layout_of(catalog);
    bool sound = sha256_equal(&checksum, &header->checksum) &&
                 header->entry_count <= (pack->size - sizeof *header) / sizeof(Entry);
    if (sound && !sha256_equal(&layout, &header->layout))
        return error_set(err, "it was baked for another build of the game; bake it again");
    for (uint32_t i = 0; sound && i < header->entry_count; i++)
        sound = entry_is_sound(&entries_of(pack)[i], pack, catalog);
    return sound || error_set(err, "it is damaged; repair the install, or bake it again");
}

bool pack_read_assets(const Buffer *pack, Assets *assets, Error *err) {
    uint32_t count = header_of(pack)->entry_count;
    Image image = {.bytes = arena_copy(&assets->arena, pack->data, pack->size),
                   .size = pack->size,
                   .used = sizeof(Header) + count * sizeof(Entry)};
    for (const Entry *entry = entries_of(pack); count--; entry++) {
        const AssetKind *kind = catalog_find(assets->catalog, entry->folder);
        if (!kind->schema)
            continue;
        AUTO_FREE char *file = text_format("%s/%s", entry->folder, entry->name);
        void *definition = NULL;
        if (!image_open(&image, entry->definition_offset, kind->schema, &definition, err))
            return error_wrap(err, "%s in the pack", file);
        assets_add(assets, definition, (Asset){kind, entry->name, file, .shipped = true});
    }
    return true;
}

void pack_read_sources(const Buffer *pack, Catalog catalog, SourceSet *sources) {
    for (uint32_t i = 0; i < header_of(pack)->entry_count; i++) {
        const Entry *entry = &entries_of(pack)[i];
        Source *source = memory_zeroed(1, sizeof *source);
        const AssetKind *kind = catalog_find(catalog, entry->folder);
        const char *suffix = entry->text_size ? ".json" : kind->raw_suffix ?: "";
        *source = (Source){.kind = kind,
                           .file = text_format("%s/%s%s", entry->folder, entry->name, suffix),
                           .shipped = true,
                           .baked = true};
        text_store(source->name, sizeof source->name, entry->name);
        buffer_append(&source->bytes, pack->data + entry->text_offset, entry->text_size);
        *ARRAY_PUSH(sources->items, sources->count, sources->capacity) = source;
    }
}
