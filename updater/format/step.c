#include "updater/format/step.h"

#include <stdlib.h>

#include "common/json.h"
#include "common/text.h"
#include "updater/format/syntax.h"

static const char FORMAT[] = "notgit-step";
enum { FORMAT_VERSION = 1 };

void commit_free(Commit *commit) {
    free(commit->message);
    text_list_free(&commit->added);
    text_list_free(&commit->changed);
    text_list_free(&commit->removed);
    *commit = (Commit){0};
}

json_t *commit_to_json(const Commit *commit) {
    return json_pack("{sI sI ss so so so}", "version", (json_int_t)commit->version, "time",
                     (json_int_t)commit->time_s, "message", commit->message ?: "", "added",
                     text_list_to_json(&commit->added), "changed",
                     text_list_to_json(&commit->changed), "removed",
                     text_list_to_json(&commit->removed));
}

bool commit_from_json(const json_t *json, Commit *out) {
    out->version = json_integer_value(json_object_get(json, "version"));
    out->time_s = json_integer_value(json_object_get(json, "time"));
    out->message = text_copy(json_text_at(json, "message", ""));
    return out->version > 0 && text_list_add_json(&out->added, json_object_get(json, "added")) &&
           text_list_add_json(&out->changed, json_object_get(json, "changed")) &&
           text_list_add_json(&out->removed, json_object_get(json, "removed"));
}

void commit_list_free(CommitList *list) {
    for (size_t i = 0; i < list->count; i++)
        commit_free(&list->items[i]);
    free(list->items);
    *list = (CommitList){0};
}

void commit_list_take(CommitList *list, Commit *commit) {
    *ARRAY_PUSH(list->items, list->count, list->capacity) = *commit;
    *commit = (Commit){0};
}

json_t *commit_list_to_json(const CommitList *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, commit_to_json(&list->items[i]));
    return array;
}

void patch_list_free(PatchList *list) {
    free(list->items);
    *list = (PatchList){0};
}

void patch_list_add(PatchList *list, const Patch *patch) {
    *ARRAY_PUSH(list->items, list->count, list->capacity) = *patch;
}

void step_free(Step *step) {
    commit_list_free(&step->commits);
    patch_list_free(&step->patches);
    *step = (Step){0};
}

/* An array, which takes a third of an object's memory: there may be one for every file. */
static json_t *patch_to_json(const Patch *patch) {
    return json_pack("[s sI sI]", blob_hex(&patch->from.hash).text, blob_hex(&patch->to.hash).text,
                     (json_int_t)patch->to.size, blob_hex(&patch->patch.hash).text,
                     (json_int_t)patch->patch.size);
}

static bool patch_from_json(json_t *json, Patch *out) {
    const char *from, *to, *patch;
    json_int_t to_size, patch_size;
    if (json_unpack(json, "[s sI sI]", &from, &to, &to_size, &patch, &patch_size) < 0 ||
        to_size < 0 || to_size > MAX_BLOB_BYTES || patch_size <= 0 || patch_size > MAX_BLOB_BYTES)
        return false;
    *out = (Patch){.to.size = (uint64_t)to_size, .patch.size = (uint64_t)patch_size};
    return hex_decode(from, &out->from.hash, SHA256_BYTES) &&
           hex_decode(to, &out->to.hash, SHA256_BYTES) &&
           hex_decode(patch, &out->patch.hash, SHA256_BYTES);
}

void step_format(const Step *step, Buffer *out) {
    AUTO_JSON json_t *json = header_json(FORMAT, FORMAT_VERSION);
    json_object_set_new(json, "version", json_integer(step->version));
    json_object_set_new(json, "manifest", content_to_json(&step->manifest));
    if (step->has_previous)
        json_object_set_new(json, "previous",
                            json_pack("{so ss}", "step", content_to_json(&step->previous),
                                      "manifest", blob_hex(&step->previous_manifest).text));
    json_object_set_new(json, "commits", commit_list_to_json(&step->commits));
    json_t *patches = json_array();
    for (size_t i = 0; i < step->patches.count; i++)
        json_array_append_new(patches, patch_to_json(&step->patches.items[i]));
    json_object_set_new(json, "patches", patches);
    json_append(out, json);
}

static bool take_lists(const json_t *json, Step *out) {
    size_t i;
    json_t *item;
    json_array_foreach (json_object_get(json, "commits"), i, item) {
        AUTO(commit_free) Commit commit = {0};
        if (!commit_from_json(item, &commit))
            return false;
        commit_list_take(&out->commits, &commit);
    }
    json_array_foreach (json_object_get(json, "patches"), i, item) {
        Patch patch;
        if (!patch_from_json(item, &patch))
            return false;
        patch_list_add(&out->patches, &patch);
    }
    return true;
}

bool step_parse(const Buffer *text, Step *out, Error *err) {
    AUTO_JSON json_t *json = NULL;
    if (!json_parse(text->data, text->size, &json, err) ||
        !header_check_json(json, FORMAT, FORMAT_VERSION, err))
        return false;
    const json_t *previous = json_object_get(json, "previous");
    out->has_previous = previous;
    out->version = json_integer_value(json_object_get(json, "version"));
    bool sound = out->version > 0 &&
                 content_from_json(json_object_get(json, "manifest"), &out->manifest) &&
                 take_lists(json, out);
    if (sound && previous)
        sound = content_from_json(json_object_get(previous, "step"), &out->previous) &&
                hex_decode(json_text_at(previous, "manifest", ""), &out->previous_manifest,
                           SHA256_BYTES);
    return sound || error_set(err, "it is malformed");
}
