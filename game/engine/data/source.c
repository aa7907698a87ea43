#include "game/engine/data/source.h"

#include <stdlib.h>

#include "common/fields/json.h"
#include "common/fields/suggestion.h"
#include "common/text.h"

enum {
    MAX_CHAIN = 16,
    /* Parts that each use the next several times would otherwise grow without end. */
    MAX_PASTES = 2000,
    MAX_PASTED_VALUES = 4000000,
};

const AssetKind PART_KIND = {.folder = "parts"};

void source_free(Source **source) {
    if (*source) {
        free((*source)->file);
        buffer_free(&(*source)->bytes);
        json_decref((*source)->json);
    }
    memory_release(source);
}

void source_set_free(SourceSet *set) {
    free(set->items);
    *set = (SourceSet){0};
}

bool source_is_raw(const Source *source) {
    return source->kind->raw_suffix && text_ends_with(source->file, source->kind->raw_suffix);
}

typedef struct {
    const SourceSet *set;
    const Source *chain[MAX_CHAIN]; /* the files being expanded, outermost first */
    int depth;
    int pastes, values;
    const Source *culprit;
} Expansion;

/* Objects merge key by key; anything else replaces. Values are shared, not copied, so that a
 * refused one can be traced to its file. */
static json_t *merge(json_t *base, json_t *overrides) {
    if (!json_is_object(base) || !json_is_object(overrides))
        return json_incref(overrides);
    json_t *merged = json_copy(base), *value;
    const char *key;
    json_object_foreach (overrides, key, value)
        json_object_set_new(merged, key, merge(json_object_get(base, key), value));
    return merged;
}

static json_t *expand_source(Expansion *expansion, Source *source, Error *err);

/* A player's file hides ours of the same name, but can itself build on that one. */
static int priority_of(const Source *source, const Source *asker) {
    return source == asker ? 0 : 1 + !source->shipped;
}

static json_t *expand_named(Expansion *expansion, const AssetKind *kind, const json_t *name,
                            const KeyPath *path, Error *err) {
    if (!json_is_string(name)) {
        error_format(err, "%s must be the name of a file in %s/", key_path_text(path).text,
                     kind->folder);
        return NULL;
    }
    const Source *asker = expansion->chain[expansion->depth - 1];
    Suggestion suggestion = {.word = json_string_value(name)};
    Source *found = NULL;
    for (size_t i = 0; i < expansion->set->count; i++) {
        Source *source = expansion->set->items[i];
        if (source->kind != kind || source_is_raw(source) || (asker->shipped && !source->shipped))
            continue;
        suggestion_consider(&suggestion, source->name);
        if (text_equal(source->name, suggestion.word) &&
            (!found || priority_of(source, asker) > priority_of(found, asker)))
            found = source;
    }
    if (found)
        return expand_source(expansion, found, err);
    error_format(err, "%s: there is no \"%s\" in %s/%s", key_path_text(path).text, suggestion.word,
                 kind->folder, suggestion_text(&suggestion).text);
    return NULL;
}

/* Lays `object`, less its `key`, over the file that the key names. */
static json_t *build_on(Expansion *expansion, const AssetKind *kind, json_t *object,
                        const char *key, const KeyPath *path, Error *err) {
    const json_t *name = json_object_get(object, key);
    if (!name)
        return json_incref(object);
    AUTO_JSON json_t *base = expand_named(expansion, kind, name, &(KeyPath){path, key}, err);
    if (!base)
        return NULL;
    json_object_del(object, key);
    return json_object_size(object) ? merge(base, object) : STEAL(base);
}

static json_t *expand_value(Expansion *expansion, json_t *value, const KeyPath *path, Error *err);

static json_t *expand_list(Expansion *expansion, json_t *list, const KeyPath *path, Error *err) {
    AUTO_JSON json_t *expanded = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *element = json_array_get(list, i);
        json_t *result = expand_value(expansion, element, &(KeyPath){path, NULL, (int)i}, err);
        if (!result)
            return NULL;
        json_array_append_new(expanded, result);
    }
    return STEAL(expanded);
}

static json_t *expand_value(Expansion *expansion, json_t *value, const KeyPath *path, Error *err) {
    if (++expansion->values > MAX_PASTED_VALUES) {
        error_format(err, "with its parts it has more than %d values", MAX_PASTED_VALUES);
        return NULL;
    }
    if (json_is_array(value))
        return expand_list(expansion, value, path, err);
    if (!json_is_object(value))
        return json_incref(value);
    AUTO_JSON json_t *expanded = json_object();
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        json_t *result = expand_value(expansion, member, &(KeyPath){path, key}, err);
        if (!result)
            return NULL;
        json_object_set_new(expanded, key, result);
    }
    return build_on(expansion, &PART_KIND, expanded, "use", path, err);
}

static bool check_chain(Expansion *expansion, const Source *next, Error *err) {
    if (++expansion->pastes > MAX_PASTES)
        return error_set(err, "parts are pasted in more than %d times", MAX_PASTES);
    for (int i = 0; i < expansion->depth; i++) {
        if (expansion->chain[i] != next)
            continue;
        AUTO(buffer_free) Buffer cycle = {0};
        for (; i < expansion->depth; i++)
            buffer_printf(&cycle, "%s -> ", expansion->chain[i]->name);
        return error_set(err, "it builds on itself: %s%s", cycle.data, next->name);
    }
    return expansion->depth < MAX_CHAIN ||
           error_set(err, "files build on one another more than %d deep", MAX_CHAIN);
}

static bool parse(Source *source, Error *err) {
    if (!source->json && !json_parse_saved(&source->bytes, &source->json, err))
        return false;
    const json_t *version = json_object_get(source->json, "version");
    if (version && json_number_value(version) != DATA_FORMAT_VERSION)
        return error_set(err, "version must be %d; a later one needs a newer Kerbside",
                         DATA_FORMAT_VERSION);
    return true;
}

static json_t *expand_source(Expansion *expansion, Source *source, Error *err) {
    if (!check_chain(expansion, source, err))
        return NULL;
    expansion->chain[expansion->depth++] = source;
    AUTO_JSON json_t *own =
        parse(source, err) ? expand_value(expansion, source->json, NULL, err) : NULL;
    json_t *whole = own ? build_on(expansion, source->kind, own, "extends", NULL, err) : NULL;
    json_object_del(whole, "version");
    expansion->depth--;
    if (!whole && !expansion->culprit)
        expansion->culprit = source;
    return whole;
}

static bool contains(json_t *json, const json_t *wanted) {
    const char *key;
    json_t *member;
    json_object_foreach (json, key, member)
        if (contains(member, wanted))
            return true;
    for (size_t i = 0; i < json_array_size(json); i++)
        if (contains(json_array_get(json, i), wanted))
            return true;
    return json == wanted;
}

/* Only numbers and strings keep their identity through expansion, so containers are traced by
 * their first one. */
static const Source *file_holding(const SourceSet *set, const json_t *value) {
    while (json_is_array(value))
        value = json_array_get(value, 0);
    for (size_t i = 0; i < set->count && (json_is_number(value) || json_is_string(value)); i++)
        if (set->items[i]->json && contains(set->items[i]->json, value))
            return set->items[i];
    return NULL;
}

static bool load_json(const SourceSet *set, Source *source, Assets *assets, void *definition,
                      const Source **culprit, Error *err) {
    Expansion expansion = {.set = set};
    AUTO_JSON json_t *json = expand_source(&expansion, source, err);
    if (!json) {
        *culprit = expansion.culprit;
        return false;
    }
    JsonLoader loader = {.arena = &assets->arena};
    if (definition && !fields_from_json(source->kind->schema, json, definition, &loader, err)) {
        *culprit = file_holding(set, loader.refused) ?: source;
        return false;
    }
    if (source->kind->prepare)
        source->kind->prepare(definition, &assets->arena);
    return true;
}

bool source_load(const SourceSet *set, Source *source, Assets *assets, const Source **culprit,
                 Error *err) {
    const AssetKind *kind = source->kind;
    void *definition = kind->schema ? arena_zeroed(&assets->arena, 1, kind->schema->size) : NULL;
    if (definition)
        fields_set_defaults(kind->schema, definition);
    *culprit = source;
    bool loaded = source_is_raw(source)
                      ? kind->read_raw(&source->bytes, &assets->arena, definition, err)
                      : load_json(set, source, assets, definition, culprit, err);
    if (!loaded && *culprit != source)
        return error_wrap(err, "%s, as used by %s", (*culprit)->file, source->file);
    if (!loaded)
        return error_wrap(err, "%s", source->file);
    if (definition)
        assets_add(assets, definition,
                   (Asset){kind, source->name, source->file, .shipped = source->shipped});
    return true;
}
