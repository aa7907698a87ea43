/* A save is a line of text, "kerbside-save VERSION SHA256", and then the JSON that the hash covers:
 * an object with a key for each section. */
#include "game/sim/city/career/save.h"

#include <stdio.h>
#include <string.h>

#include "common/fields/json.h"
#include "common/hash.h"
#include "common/text.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/people/wardrobe.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/story/story.h"

#define MAGIC "kerbside-save "

/* The career's is first, since it has the player join. */
static const SaveSection *const SAVE_SECTIONS[] = {
    &CAREER_SAVE,
    &WARDROBE_SAVE,
    &POLICE_SAVE,
    &STORY_SAVE,
};

enum { SECTION_COUNT = COUNT_OF(SAVE_SECTIONS), MOST_HEADER_BYTES = 128 };

struct CitySave {
    json_t *json;
    void *sections[SECTION_COUNT]; /* NULL for those that it lacks */
    Arena arena;
};

/* The version is hashed too, so that a flipped bit in it is not taken for a newer game's save. */
static void checksum(int64_t version, const char *body, size_t size, char hex[SHA256_HEX_SIZE]) {
    AUTO(hasher_free) Hasher hasher = hasher_start(HASH_SHA256);
    char line[MOST_HEADER_BYTES];
    hasher_add(&hasher, line, snprintf(line, sizeof line, "%lld\n", (long long)version));
    hasher_add(&hasher, body, size);
    Sha256 digest;
    hasher_finish(&hasher, digest.bytes);
    hex_encode(digest.bytes, sizeof digest.bytes, hex);
}

void city_save_encode(const City *city, Buffer *out) {
    AUTO(arena_free) Arena arena = {0};
    AUTO_JSON json_t *json = city->career->opened ? json_copy(city->career->opened) : json_object();
    for (int i = 0; i < SECTION_COUNT; i++) {
        const SaveSection *section = SAVE_SECTIONS[i];
        void *saved = arena_zeroed(&arena, 1, section->schema->size);
        fields_set_defaults(section->schema, saved);
        if (section->collect(city, saved, &arena))
            json_object_set_new(json, section->name, fields_to_json(section->schema, saved, false));
    }
    AUTO(buffer_free) Buffer body = {0};
    json_append(&body, json);
    buffer_append_text(&body, "\n");
    char hex[SHA256_HEX_SIZE];
    checksum(SAVE_FORMAT_VERSION, body.data, body.size, hex);
    buffer_printf(out, MAGIC "%d %s\n", SAVE_FORMAT_VERSION, hex);
    buffer_append(out, body.data, body.size);
}

typedef struct {
    int64_t version;
    const char *body;
    size_t body_size;
} Envelope;

static bool open_envelope(const char *bytes, size_t size, Envelope *envelope, Error *err) {
    if (size == 0)
        return error_set(err, "it is empty");
    if (size > MAX_SAVE_BYTES)
        return error_set(err, "it has %zu bytes, and a save has at most %d", size, MAX_SAVE_BYTES);
    const char *end = memchr(bytes, '\n', size < MOST_HEADER_BYTES ? size : MOST_HEADER_BYTES);
    char header[MOST_HEADER_BYTES] = "";
    if (end)
        memcpy(header, bytes, end - bytes);
    char *number = header + strlen(MAGIC), *space = strchr(number, ' ');
    if (!end || !text_starts_with(header, MAGIC) || !space)
        return error_set(err, "it does not start as a Kerbside save does");
    *space = '\0';
    if (!text_to_integer(number, &envelope->version) || envelope->version < 1)
        return error_set(err, "its version is not a number from 1");
    envelope->body = end + 1;
    envelope->body_size = size - (envelope->body - bytes);
    char hex[SHA256_HEX_SIZE];
    checksum(envelope->version, envelope->body, envelope->body_size, hex);
    return text_equal(hex, space + 1) ||
           error_set(err, "its checksum is wrong, so it has been cut short or changed");
}

static bool read_sections(CitySave *save, const Envelope *envelope, Error *err) {
    if (!json_parse(envelope->body, envelope->body_size, &save->json, err))
        return false;
    if (!json_object_get(save->json, CAREER_SAVE.name))
        return error_set(err, "it has no %s", CAREER_SAVE.name);
    JsonLoader loader = {&save->arena, .allow_unknown_keys = true};
    for (int i = 0; i < SECTION_COUNT; i++) {
        const SaveSection *section = SAVE_SECTIONS[i];
        const json_t *json = json_object_get(save->json, section->name);
        if (!json)
            continue;
        save->sections[i] = arena_zeroed(&save->arena, 1, section->schema->size);
        if (!fields_from_json(section->schema, json, save->sections[i], &loader, err))
            return error_wrap(err, "%s", section->name);
    }
    return true;
}

SaveVerdict city_save_decode(const void *bytes, size_t size, CitySave **out, Error *err) {
    Envelope envelope;
    if (!open_envelope(bytes, size, &envelope, err))
        return SAVE_DAMAGED;
    if (envelope.version > SAVE_FORMAT_VERSION) {
        error_format(err, "it is from a newer Kerbside (its format is %lld, and this one reads %d)",
                     (long long)envelope.version, SAVE_FORMAT_VERSION);
        return SAVE_TOO_NEW;
    }
    AUTO(city_save_free) CitySave *save = memory_zeroed(1, sizeof *save);
    if (!read_sections(save, &envelope, err))
        return SAVE_DAMAGED;
    *out = STEAL(save);
    return SAVE_GOOD;
}

void city_save_free(CitySave **handle) {
    AUTO_FREE CitySave *save = STEAL(*handle);
    if (!save)
        return;
    json_decref(save->json);
    arena_free(&save->arena);
}

static const json_t *career_value(const CitySave *save, const char *key) {
    return json_object_get(json_object_get(save->json, CAREER_SAVE.name), key);
}

int city_save_money(const CitySave *save) {
    return (int)json_number_value(career_value(save, "money"));
}

bool city_save_has_flag(const CitySave *save, const char *name) {
    const json_t *flags = career_value(save, "flags");
    for (size_t i = 0; i < json_array_size(flags); i++)
        if (text_equal(json_string_value(json_array_get(flags, i)) ?: "", name))
            return true;
    return false;
}

void career_begin(City *city, const CitySave *save) {
    career_join(city, career_unpack(city, save ? save->sections[0] : NULL));
    if (!save)
        return;
    city->career->opened = json_deep_copy(save->json);
    for (int i = 1; i < SECTION_COUNT; i++)
        if (save->sections[i])
            SAVE_SECTIONS[i]->restore(city, save->sections[i]);
}
