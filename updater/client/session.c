#include "updater/client/session.h"

#include <errno.h>
#include <stdlib.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "updater/client/journal.h"

void session_init(Session *session, const UpdateDef *def, UpdateReport *report) {
    *session = (Session){.def = def,
                         .report = report,
                         .monitor = monitor_make(def->on_progress, def->context),
                         .install = INSTALL_CLOSED};
    session->install.monitor = session->fetcher.monitor = &session->monitor;
}

void session_free(Session *session) {
    manifest_free(&session->installed);
    fetcher_free(&session->fetcher);
    install_close(&session->install);
}

/* Given the address and the key again, a damaged state is no loss: the files are adopted. */
static bool read_state(Session *session, Error *err) {
    Install *install = &session->install;
    install_state_free(&install->state);
    if (install->meta < 0 || (!file_exists(install->meta, STATE_FILE) && errno == ENOENT))
        return true;
    bool too_new = false;
    errno = 0;
    if (install_state_read(install->meta, STATE_FILE, &install->state, &too_new, err))
        return true;
    bool is_damaged = !too_new && (errno == 0 || errno == EINVAL || errno == EFBIG);
    if (is_damaged && session->def->url && session->def->key)
        return true;
    return error_set(err, "%s/%s/%s%s", session->def->dir, INSTALL_FOLDER, err->message,
                     is_damaged ? "; apply with --url and --key to take the folder up again" : "");
}

static bool take_key(const UpdateDef *def, InstallState *state, Error *err) {
    PublicKey key;
    if (!public_key_parse(def->key, &key, err))
        return error_wrap(err, "the key");
    if (public_key_equal(&key, &state->key))
        return true;
    char pinned[FINGERPRINT_TEXT_SIZE];
    if (state->current.version && !def->replace_key)
        return error_set(err,
                         "this folder was installed with another key, %s; pass --replace-key only "
                         "if the publisher has told you of a new one",
                         public_key_fingerprint(&state->key, pinned));
    state->key = key;
    state->key_serial = 0;
    json_object_clear(state->sequences);
    text_list_free(&state->publisher_mirrors);
    if (!state->current.version)
        state->product[0] = '\0';
    return true;
}

static bool take_addresses(const UpdateDef *def, InstallState *state, Error *err) {
    if (def->url) {
        free(state->url);
        state->url = url_trimmed(def->url);
        if (!url_check(def->url, err))
            return false;
    }
    if (def->mirrors)
        text_list_free(&state->mirrors);
    for (const char *const *mirror = def->mirrors; mirror && *mirror; mirror++) {
        if (!url_check(*mirror, err))
            return false;
        text_list_add(&state->mirrors, *mirror);
    }
    return true;
}

static bool take_options(const UpdateDef *def, InstallState *state, Error *err) {
    if (!state->url && !(def->url && def->key))
        return error_set(err,
                         "nothing is installed in %s; to install there, apply with --url and "
                         "--key",
                         def->dir);
    if ((def->key && !take_key(def, state, err)) || !take_addresses(def, state, err) ||
        (def->channel && !name_check("channel", def->channel, err)) ||
        (def->product && !name_check("product", def->product, err)))
        return false;
    if (def->product && *state->product && !text_equal(def->product, state->product))
        return error_set(err, "this folder holds another product, %s", state->product);
    if (def->product)
        text_store(state->product, NAME_SIZE, def->product);
    if (def->channel || !*state->channel)
        text_store(state->channel, NAME_SIZE, def->channel ?: DEFAULT_CHANNEL);
    return true;
}

static bool recover(Session *session, Error *err) {
    if (!journal_exists(&session->install))
        return true;
    session->report->recovered = true;
    return monitor_begin(&session->monitor, STAGE_INSTALLING, 0, err) &&
           journal_finish(&session->install, &session->report->backups, err);
}

bool session_open(Session *session, bool create, Error *err) {
    Install *install = &session->install;
    if (!session->def->dir || !*session->def->dir)
        return error_set(err, "no folder was named");
    if (!install_open(install, session->def->dir, create, err) || !recover(session, err) ||
        !read_state(session, err))
        return false;
    if (session->report->recovered)
        install_tidy(install);
    if (!take_options(session->def, &install->state, err))
        return false;
    fetcher_add_addresses(&session->fetcher, &install->state);
    session->report->from_version = session->report->version = install->state.current.version;
    session_report_state(session);
    return true;
}

bool session_open_installed(Session *session, Error *err) {
    if (!session_open(session, false, err))
        return false;
    return session->install.state.current.version ||
           error_set(err, "the first install in %s has not finished; run apply to go on with it",
                     session->def->dir);
}

bool session_load_installed(Session *session, bool may_fetch, Error *err) {
    const Install *install = &session->install;
    const Content *content = &install->state.current.manifest;
    if (!install->state.current.version)
        return true;
    AUTO(buffer_free) Buffer text = {0};
    if (!install_read_manifest(install, content, &text, err)) {
        if (!may_fetch)
            return error_set(err, "%s; run repair", err->message);
        if (!fetch_document(&session->fetcher, content, MAX_MANIFEST_BYTES, &text, err) ||
            !install_keep_manifest(install, content, &text, err))
            return error_wrap(err, "fetching the installed version's manifest again");
    }
    return manifest_parse(&text, &session->installed, err);
}

void session_report_state(Session *session) {
    const InstallState *state = &session->install.state;
    UpdateReport *report = session->report;
    text_store(report->product, NAME_SIZE, state->product);
    text_store(report->channel, NAME_SIZE, state->channel);
    report->installed_version = state->current.version;
    report->rollback_version = state->rolled_back ? 0 : state->previous.version;
}
