#include "updater/client/offer.h"

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "updater/client/chains.h"
#include "updater/format/patch.h"

enum { MAX_STEPS_FOLLOWED = 1000 };

void offer_free(Offer *offer) {
    manifest_free(&offer->manifest);
    buffer_free(&offer->manifest_text);
    commit_list_free(&offer->commits);
    patch_list_free(&offer->patches);
}

static bool fetch_step(Fetcher *fetcher, const Content *content, Step *out, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    return (fetch_document(fetcher, content, MAX_STEP_BYTES, &text, err) &&
            step_parse(&text, out, err)) ||
           error_wrap(err, "fetching the change log");
}

static void take_step(Offer *offer, Step *step, int age) {
    for (size_t i = 0; i < step->commits.count; i++)
        commit_list_take(&offer->commits, &step->commits.items[i]);
    for (size_t i = 0; age < PATCHED_STEPS && i < step->patches.count; i++)
        patch_list_add(&offer->patches, &step->patches.items[i]);
}

/* For an install whose release is not in this channel's past. The latest commit always stays. */
static void drop_old_news(CommitList *commits, int64_t installed_version) {
    size_t kept = commits->count > 0;
    for (size_t i = kept; i < commits->count; i++) {
        if (installed_version && commits->items[i].version > installed_version)
            commits->items[kept++] = commits->items[i];
        else
            commit_free(&commits->items[i]);
    }
    commits->count = kept;
}

/* Goes back through the steps until the installed release, or until older ones can be of no use. */
static void follow_history(Fetcher *fetcher, const Install *install, Step *step, Offer *offer) {
    const InstalledRelease *installed = &install->state.current;
    bool has_files = installed->version || install_has_files(install);
    for (int age = 0; age < MAX_STEPS_FOLLOWED; age++) {
        take_step(offer, step, age);
        if (step->has_previous && installed->version &&
            sha256_equal(&step->previous_manifest, &installed->manifest.plain.hash))
            return;
        bool has_news = installed->version && step->version > installed->version;
        if (!step->has_previous || !has_files || (age + 1 >= PATCHED_STEPS && !has_news))
            break;
        Content previous = step->previous;
        step_free(step);
        Error costs_only_news_and_patches;
        if (!fetch_step(fetcher, &previous, step, &costs_only_news_and_patches))
            break;
    }
    drop_old_news(&offer->commits, installed->version);
}

static bool patch_text(Fetcher *fetcher, const Patch *patch, Buffer *text, Error *err) {
    AUTO(buffer_free) Buffer patch_bytes = {0};
    AUTO(fd_close) int base = -1;
    AUTO(fd_close) int patch_fd = -1;
    if (patch->to.size > MAX_MANIFEST_BYTES ||
        !fetch_document(fetcher, &(Content){patch->patch}, MAX_MANIFEST_BYTES, &patch_bytes, err) ||
        !fd_from_bytes(patch_bytes.data, patch_bytes.size, &patch_fd, err) ||
        !fd_from_bytes(text->data, text->size, &base, err))
        return false;
    buffer_truncate(text, 0);
    AUTO(sink_free) Sink sink = sink_to(-1, NULL);
    sink.buffer = text;
    return patch_apply(base, (PatchFile){patch_fd, patch->patch.size}, &patch->to, &sink, err);
}

static bool patch_installed_manifest(Fetcher *fetcher, const Install *install, Offer *offer) {
    const Content *installed = &install->state.current.manifest;
    AUTO(hash_index_free) HashIndex owned = {0};
    AUTO(chains_free) Chains chains = {0};
    hash_index_add(&owned, &installed->plain.hash, 0);
    chains_build(&chains, &offer->patches, &owned);
    Chain chain = chains_find(&chains, &offer->release.manifest);
    Error falls_back_to_the_whole;
    bool patched =
        chain.count > 0 &&
        install_read_manifest(install, installed, &offer->manifest_text, &falls_back_to_the_whole);
    for (int i = 0; patched && i < chain.count; i++)
        patched =
            patch_text(fetcher, chain.patches[i], &offer->manifest_text, &falls_back_to_the_whole);
    if (!patched)
        buffer_truncate(&offer->manifest_text, 0);
    return patched;
}

static bool obtain_manifest(Fetcher *fetcher, const Install *install, Offer *offer, Error *err) {
    const Content *content = &offer->release.manifest;
    Buffer *text = &offer->manifest_text;
    bool obtained = (install->meta >= 0 && install_read_manifest(install, content, text, err)) ||
                    patch_installed_manifest(fetcher, install, offer) ||
                    fetch_document(fetcher, content, MAX_MANIFEST_BYTES, text, err);
    if (!obtained)
        return error_wrap(err, "fetching the manifest");
    AUTO(buffer_free) Buffer copy = {0};
    buffer_append(&copy, buffer_text(text), text->size);
    return manifest_parse(&copy, &offer->manifest, err) || error_wrap(err, "refusing the manifest");
}

bool offer_fetch(Fetcher *fetcher, const Install *install, const Pointer *pointer, Offer *out,
                 Error *err) {
    AUTO(step_free) Step step = {0};
    if (!fetch_step(fetcher, &pointer->step, &step, err))
        return false;
    if (!sha256_equal(&step.manifest.plain.hash, &pointer->manifest))
        return error_set(err, "refusing the manifest: it is not the one that was signed");
    out->release = (InstalledRelease){.version = pointer->version, .manifest = step.manifest};
    text_store(out->release.channel, NAME_SIZE, pointer->channel);
    follow_history(fetcher, install, &step, out);
    if (!obtain_manifest(fetcher, install, out, err))
        return false;
    if (!text_equal(out->manifest.product, pointer->delegation.product))
        return error_set(err, "refusing the manifest: it is for another product, %s",
                         out->manifest.product);
    return out->manifest.version == pointer->version ||
           error_set(err, "refusing the manifest: it is for another version than was signed");
}
