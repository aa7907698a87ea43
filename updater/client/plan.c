#include "updater/client/plan.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"

enum { BLOCK_BYTES = 4096, LIKELY_PARALLEL_FILES = 8, BYTES_PER_LISTED_PATH = 512 };

void plan_free(Plan *plan) {
    survey_free(&plan->survey);
    free(plan->actions);
    free(plan->wants);
    hash_index_free(&plan->wanted);
    hash_index_free(&plan->owned);
    chains_free(&plan->chains);
    *plan = (Plan){0};
}

char *plan_download_name(const Content *content, const Blob *object) {
    BlobName name = blob_hex(&content->plain.hash);
    if (blob_equal(object, &content->plain))
        return text_copy(name.text);
    return text_format("%s.%.16s", name.text, blob_hex(&object->hash).text);
}

/* Whatever has taken a shipped thing's place, and an install-once file that has been written to,
 * is the player's. A shipped file that they edited goes, but only into the backups. */
static Action action_for_obsolete(const Slot *slot) {
    if (slot->is_old)
        return slot->found == FOUND_FOLDER ? ACTION_PRUNE : ACTION_REMOVE;
    bool is_edited = slot->found == FOUND_FILE && slot->old->kind == ENTRY_FILE;
    return is_edited && !slot->old->once ? ACTION_REMOVE : ACTION_NONE;
}

static Action action_for(const Slot *slot) {
    const Entry *new = slot->new;
    if (!new)
        return action_for_obsolete(slot);
    if (new->kind == ENTRY_FOLDER)
        return slot->is_new ? ACTION_NONE : ACTION_FOLDER;
    if (new->once && slot->found != FOUND_NOTHING &&
        !(slot->is_old && slot->old->kind != ENTRY_FILE))
        return ACTION_NONE;
    if (!slot->is_new)
        return ACTION_PUT;
    bool mode_differs = new->executable != slot->executable;
    return mode_differs && (new->kind == ENTRY_FILE) ? ACTION_MODE : ACTION_NONE;
}

static Sha256 inode_key(const Slot *slot) {
    return sha256_of(&slot->stamp.inode, sizeof slot->stamp.inode);
}

/* Where the disk ignores case, a name that only changed case seems to be in place already, and
 * then goes when the old name is removed. */
static void redo_aliases_of_removed(Plan *plan) {
    AUTO(hash_index_free) HashIndex removed = {0};
    const Survey *survey = &plan->survey;
    for (size_t i = 0; i < survey->count; i++) {
        if (plan->actions[i] != ACTION_REMOVE && plan->actions[i] != ACTION_PRUNE)
            continue;
        Sha256 key = inode_key(&survey->slots[i]);
        hash_index_add(&removed, &key, i);
    }
    for (size_t i = 0; removed.count && i < survey->count; i++) {
        const Slot *slot = &survey->slots[i];
        if (slot->old || slot->found == FOUND_NOTHING)
            continue;
        Sha256 key = inode_key(slot);
        if (hash_index_find(&removed, &key, NULL))
            plan->actions[i] = slot->new->kind == ENTRY_FOLDER ? ACTION_FOLDER : ACTION_PUT;
    }
}

static bool find_owned(const Install *install, Plan *plan, Error *err) {
    for (size_t i = 0; i < plan->survey.count; i++)
        if (plan->survey.slots[i].is_hashed)
            hash_index_add(&plan->owned, &plan->survey.slots[i].hash, i);
    AUTO(fd_close) int kept = install->meta < 0 ? -1 : tree_open_folder(install->meta, KEPT_FOLDER);
    AUTO(text_list_free) TextList names = {0};
    if (kept >= 0 && !tree_list(kept, &names, err))
        return false;
    Sha256 hash;
    for (size_t i = 0; i < names.count; i++)
        if (hex_decode(names.items[i], &hash, sizeof hash))
            hash_index_add(&plan->owned, &hash, OWNED_IN_KEPT);
    return true;
}

static bool is_at_hand(const Plan *plan, const Entry *entry) {
    return entry->content.plain.size == 0 ||
           hash_index_find(&plan->owned, &entry->content.plain.hash, NULL);
}

static void add_want(Plan *plan, const Entry *entry, size_t slot, bool is_spare) {
    if (hash_index_add(&plan->wanted, &entry->content.plain.hash, plan->want_count))
        *ARRAY_PUSH(plan->wants, plan->want_count, plan->want_capacity) =
            (Want){entry, slot, is_spare};
}

static void want_spares(const Manifest *new, Plan *plan) {
    AUTO(hash_index_free) HashIndex staying = {0};
    manifest_index(new, &staying);
    for (size_t i = 0; i < plan->survey.count; i++) {
        const Entry *old = plan->survey.slots[i].old;
        if (!old || old->kind != ENTRY_FILE || old->once || is_at_hand(plan, old) ||
            hash_index_find(&staying, &old->content.plain.hash, NULL))
            continue;
        add_want(plan, old, i, true);
        hash_index_add(&plan->owned, &old->content.plain.hash, OWNED_IN_KEPT);
    }
    plan->spare_count = plan->want_count;
}

static bool want_new_files(Plan *plan, bool offline, Error *err) {
    for (size_t i = 0; i < plan->survey.count; i++) {
        const Slot *slot = &plan->survey.slots[i];
        if (plan->actions[i] != ACTION_PUT || slot->new->kind != ENTRY_FILE)
            continue;
        if (!offline || is_at_hand(plan, slot->new)) {
            add_want(plan, slot->new, i, false);
            continue;
        }
        /* Damage that both releases share is no reason to refuse going from one to the other. */
        if (!entry_equal(slot->old, slot->new) && !slot->new->once)
            return error_set(err, "no copy of that version's %s is left in the folder", slot->path);
        plan->actions[i] = ACTION_NONE;
        plan->action_count--;
    }
    return true;
}

static uint64_t bytes_left_of(int staging, const Content *content, const Blob *object) {
    if (staging < 0)
        return object->size;
    AUTO_FREE char *name = plan_download_name(content, object);
    struct stat status;
    bool is_begun =
        fstatat(staging, name, &status, 0) == 0 && (uint64_t)status.st_size <= object->size;
    return object->size - (is_begun ? (uint64_t)status.st_size : 0);
}

/* Sets what the want costs to download, and gives the room that it takes only while it is made. */
static uint64_t price_want(const Plan *plan, int staging, Want *want) {
    const Content *content = &want->entry->content;
    if ((!want->is_spare && is_at_hand(plan, want->entry)) ||
        bytes_left_of(staging, content, &content->plain) == 0)
        return 0;
    Chain chain = want->is_spare ? (Chain){0} : chains_find(&plan->chains, content);
    for (int i = 0; i < chain.count; i++)
        want->download_bytes += bytes_left_of(staging, content, &chain.patches[i]->patch);
    if (chain.count > 0)
        return want->download_bytes + (chain.count > 1 ? content->plain.size : 0);
    want->download_bytes = bytes_left_of(staging, content, content_on_wire(content));
    return content->packed.size ? want->download_bytes : 0;
}

static void price(const Install *install, Plan *plan) {
    AUTO(fd_close)
    int staging = install->meta < 0 ? -1 : tree_open_folder(install->meta, STAGING_FOLDER);
    uint64_t passing_sum = 0, passing_max = 0, staged_already = 0;
    for (size_t i = 0; i < plan->want_count; i++) {
        Want *want = &plan->wants[i];
        const Content *content = &want->entry->content;
        uint64_t passing = price_want(plan, staging, want);
        passing_sum += passing;
        passing_max = MAX(passing_max, passing);
        plan->download_bytes += want->download_bytes;
        if (!want->is_spare)
            staged_already +=
                content->plain.size - bytes_left_of(staging, content, &content->plain);
    }
    for (size_t i = 0; i < plan->survey.count; i++) {
        const Entry *new = plan->survey.slots[i].new;
        if (plan->actions[i] == ACTION_PUT || plan->actions[i] == ACTION_FOLDER)
            plan->disk_bytes += roundup(MAX(new->content.plain.size, 1), BLOCK_BYTES);
    }
    plan->disk_bytes += MIN(passing_sum, passing_max * LIKELY_PARALLEL_FILES) +
                        (plan->action_count + plan->survey.count) * BYTES_PER_LISTED_PATH;
    plan->disk_bytes -= staged_already;
}

bool plan_make(const Install *install, const PlanDef *def, Plan *out, Error *err) {
    if (!survey_take(install, def->old, def->new, def->depth, &out->survey, err))
        return false;
    out->actions = memory_zeroed(out->survey.count + 1, sizeof(Action));
    for (size_t i = 0; i < out->survey.count; i++)
        out->actions[i] = action_for(&out->survey.slots[i]);
    redo_aliases_of_removed(out);
    for (size_t i = 0; i < out->survey.count; i++)
        out->action_count += out->actions[i] != ACTION_NONE;
    if (out->action_count == 0)
        return true;

    if (!find_owned(install, out, err))
        return false;
    if (!def->offline && def->old != def->new)
        want_spares(def->new, out);
    if (!want_new_files(out, def->offline, err))
        return false;
    if (def->patches)
        chains_build(&out->chains, def->patches, &out->owned);
    price(install, out);
    return true;
}
