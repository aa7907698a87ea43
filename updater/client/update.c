#include "updater/client/update.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "updater/client/journal.h"
#include "updater/client/offer.h"
#include "updater/client/session.h"
#include "updater/client/staging.h"

enum {
    DEFAULT_CONNECTIONS = 8,
    /* New files are dated a little in the past, so that any write to one changes its time. */
    BACKDATE_MS = 3000,
    NS_PER_MS = 1000000,
};

typedef bool Operation(Session *session, Error *err);

const char *update_fault_name(UpdateFaultKind kind) {
    static const char *const NAMES[] = {[FAULT_MISSING] = "missing",
                                        [FAULT_MODIFIED] = "modified",
                                        [FAULT_MODE] = "wrong mode",
                                        [FAULT_TYPE] = "wrong type"};
    return NAMES[kind];
}

static bool find_fault(const Slot *slot, UpdateFaultKind *kind) {
    static const FoundKind EXPECTED[] = {
        [ENTRY_FILE] = FOUND_FILE, [ENTRY_FOLDER] = FOUND_FOLDER, [ENTRY_LINK] = FOUND_LINK};
    const Entry *shipped = slot->old;
    bool is_the_players = shipped && (shipped->once || (slot->new && slot->new->once));
    if (!shipped || (is_the_players && slot->found != FOUND_NOTHING))
        return false;
    *kind = slot->found == FOUND_NOTHING             ? FAULT_MISSING
            : slot->found != EXPECTED[shipped->kind] ? FAULT_TYPE
            : !slot->is_old                          ? FAULT_MODIFIED
                                                     : FAULT_MODE;
    return *kind != FAULT_MODE ||
           (shipped->kind == ENTRY_FILE && shipped->executable != slot->executable);
}

static void report_faults(UpdateReport *report, const Survey *survey) {
    size_t capacity = 0;
    UpdateFaultKind kind;
    for (size_t i = 0; i < survey->count; i++)
        if (find_fault(&survey->slots[i], &kind))
            *ARRAY_PUSH(report->faults, report->fault_count, capacity) =
                (UpdateFault){text_copy(survey->slots[i].path), kind};
}

static bool make_plan(Session *session, const PlanDef *def, Plan *plan, Error *err) {
    if (!plan_make(&session->install, def, plan, err))
        return false;
    report_faults(session->report, &plan->survey);
    session->report->download_bytes = plan->download_bytes;
    if (plan->survey.learned_hashes)
        survey_remember(&session->install, &plan->survey);
    return true;
}

static void remember_placed(const Install *install, Plan *plan, int64_t staged_ns) {
    for (size_t i = 0; i < plan->survey.count; i++)
        if (plan->actions[i] == ACTION_PUT)
            survey_note_placed(install, &plan->survey.slots[i], staged_ns);
    survey_remember(install, &plan->survey);
}

/* Stages the plan and then makes it so. The install's state must already be the one to follow. */
static bool carry_out(Session *session, Plan *plan, bool online, Error *err) {
    const UpdateDef *def = session->def;
    Install *install = &session->install;
    if (def->on_plan && !def->on_plan(session->report, def->context)) {
        session->monitor.cancelled = true;
        return false;
    }
    StagingDef staging = {
        .install = install,
        .plan = plan,
        .fetcher = online ? &session->fetcher : NULL,
        .connections = def->connections > 0 ? def->connections : DEFAULT_CONNECTIONS,
        .modified_ns = (clock_unix_ms() - BACKDATE_MS) * NS_PER_MS,
    };
    if (!staging_fill(&staging, err) ||
        !monitor_begin(&session->monitor, STAGE_INSTALLING, 0, err) ||
        !journal_write(install, plan, &install->state, err) ||
        !journal_finish(install, &session->report->backups, err))
        return false;
    session->report->changed = true;
    session_report_state(session);
    remember_placed(install, plan, staging.modified_ns);
    install_tidy(install);
    return true;
}

/* Mends the installed release, if the plan found anything to mend. */
static bool mend(Session *session, Plan *plan, Error *err) {
    if (plan->action_count > 0)
        return carry_out(session, plan, true, err);
    install_tidy(&session->install);
    return install_save_state(&session->install, err);
}

static bool contact(Session *session, Pointer *pointer, Error *err) {
    InstallState *state = &session->install.state;
    if (!monitor_begin(&session->monitor, STAGE_CONTACTING, 0, err) ||
        !fetch_pointer(&session->fetcher, state, pointer, err))
        return false;
    install_state_observe(state, pointer);
    fetcher_add_addresses(&session->fetcher, state);
    session_report_state(session);
    UpdateReport *report = session->report;
    report->version = pointer->version;
    report->update_available =
        !sha256_equal(&pointer->manifest, &state->current.manifest.plain.hash);
    report->rolled_back = state->rolled_back &&
                          sha256_equal(&pointer->manifest, &state->previous.manifest.plain.hash);
    report->channel_retired = pointer->retired;
    report->expires_s = pointer->expires_s;
    report->stale = pointer->expires_s < time(NULL);
    return true;
}

/* Plans the way to the pointer's release, which may be the installed one. */
static bool plan_for(Session *session, const Pointer *pointer, SurveyDepth depth, Offer *offer,
                     Plan *plan, Error *err) {
    PlanDef def = {&session->installed, &session->installed, .depth = depth};
    bool is_loaded = session_load_installed(session, true, err);
    if (!session->report->update_available)
        return is_loaded && make_plan(session, &def, plan, err);
    /* With the old manifest lost for good, the files are adopted like any others. */
    if (!is_loaded)
        manifest_free(&session->installed);
    if (!offer_fetch(&session->fetcher, &session->install, pointer, offer, err))
        return false;
    session->report->commits = offer->commits;
    offer->commits = (CommitList){0};
    def.new = &offer->manifest;
    def.patches = &offer->patches;
    return make_plan(session, &def, plan, err);
}

static bool check(Session *session, Error *err) {
    AUTO(pointer_free) Pointer pointer = {0};
    AUTO(offer_free) Offer offer = {0};
    AUTO(plan_free) Plan plan = {0};
    return session_open(session, false, err) && contact(session, &pointer, err) &&
           plan_for(session, &pointer, SURVEY_QUICK, &offer, &plan, err);
}

/* A wrong address or key is found out before any folder is made. */
static bool open_for_apply(Session *session, Pointer *pointer, Error *err) {
    if (!session_open(session, false, err) || !contact(session, pointer, err))
        return false;
    return session->install.meta >= 0 ||
           (session_open(session, true, err) && contact(session, pointer, err));
}

static bool apply(Session *session, Error *err) {
    Install *install = &session->install;
    InstallState *state = &install->state;
    AUTO(pointer_free) Pointer pointer = {0};
    AUTO(offer_free) Offer offer = {0};
    AUTO(plan_free) Plan plan = {0};
    /* A first install's state is saved at once, so that it can be resumed with --dir alone. */
    if (!open_for_apply(session, &pointer, err) ||
        (!state->current.version && !install_save_state(install, err)) ||
        !plan_for(session, &pointer, SURVEY_CAREFUL, &offer, &plan, err))
        return false;
    if (!session->report->update_available) {
        text_store(state->current.channel, NAME_SIZE, state->channel);
        return mend(session, &plan, err);
    }
    state->previous = state->current;
    state->current = offer.release;
    state->rolled_back = false;
    if (!install_keep_manifest(install, &offer.release.manifest, &offer.manifest_text, err))
        return false;
    buffer_free(&offer.manifest_text);
    if (!carry_out(session, &plan, true, err))
        return false;
    session->report->update_available = session->report->rolled_back = false;
    return true;
}

static bool plan_thoroughly(Session *session, bool online, Plan *plan, Error *err) {
    PlanDef def = {&session->installed, &session->installed, .depth = SURVEY_THOROUGH};
    return session_open_installed(session, err) && session_load_installed(session, online, err) &&
           make_plan(session, &def, plan, err);
}

static bool verify(Session *session, Error *err) {
    AUTO(plan_free) Plan plan = {0};
    return plan_thoroughly(session, false, &plan, err);
}

static bool repair(Session *session, Error *err) {
    AUTO(plan_free) Plan plan = {0};
    return plan_thoroughly(session, true, &plan, err) && mend(session, &plan, err);
}

static bool roll_back(Session *session, Error *err) {
    if (!session_open_installed(session, err) || !session_load_installed(session, false, err))
        return false;
    InstallState *state = &session->install.state;
    InstalledRelease earlier = state->previous;
    if (!session->report->rollback_version)
        return error_set(err, "there is no earlier version to roll back to: only the one before "
                              "the last update is kept");
    AUTO(manifest_free) Manifest manifest = {0};
    AUTO(plan_free) Plan plan = {0};
    PlanDef def = {&session->installed, &manifest, .depth = SURVEY_CAREFUL, .offline = true};
    state->previous = state->current;
    state->current = earlier;
    state->rolled_back = true;
    text_store(state->channel, NAME_SIZE, earlier.channel);
    if (!install_load_manifest(&session->install, &earlier.manifest, &manifest, err) ||
        !make_plan(session, &def, &plan, err) || !carry_out(session, &plan, false, err))
        return error_wrap(err, "rolling back to version %" PRId64, earlier.version);
    session->report->version = earlier.version;
    session->report->rolled_back = true;
    return true;
}

static bool only_recover(Session *session, Error *err) {
    return session_open(session, false, err);
}

static bool run(Operation *operation, const UpdateDef *def, UpdateReport *report, Error *err) {
    AUTO(session_free) Session session;
    session_init(&session, def, report);
    bool succeeded = operation(&session, err);
    report->downloaded_bytes = session.fetcher.file_bytes;
    report->cancelled = !succeeded && session.monitor.cancelled;
    return report->cancelled ? error_set(err, "cancelled") : succeeded;
}

bool update_check(const UpdateDef *def, UpdateReport *report, Error *err) {
    return run(check, def, report, err);
}

bool update_apply(const UpdateDef *def, UpdateReport *report, Error *err) {
    return run(apply, def, report, err);
}

bool update_verify(const UpdateDef *def, UpdateReport *report, Error *err) {
    return run(verify, def, report, err);
}

bool update_repair(const UpdateDef *def, UpdateReport *report, Error *err) {
    return run(repair, def, report, err);
}

bool update_rollback(const UpdateDef *def, UpdateReport *report, Error *err) {
    return run(roll_back, def, report, err);
}

bool update_recover(const UpdateDef *def, UpdateReport *report, Error *err) {
    return run(only_recover, def, report, err);
}

void update_report_free(UpdateReport *report) {
    commit_list_free(&report->commits);
    text_list_free(&report->backups);
    for (size_t i = 0; i < report->fault_count; i++)
        free(report->faults[i].path);
    free(report->faults);
    *report = (UpdateReport){0};
}

bool update_is_interrupted(const char *dir) {
    AUTO_FREE char *path = text_format("%s/%s", dir, INSTALL_FOLDER);
    AUTO(install_close) Install install = INSTALL_CLOSED;
    install.meta = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return journal_exists(&install);
}

static bool peek_at_state(const char *dir, InstallState *state) {
    AUTO_FREE char *path = text_format("%s/%s/%s", dir, INSTALL_FOLDER, STATE_FILE);
    Error not_installed;
    return install_state_read(AT_FDCWD, path, state, NULL, &not_installed);
}

bool update_describe(const char *dir, UpdateReport *report) {
    AUTO(session_free) Session session;
    session_init(&session, &(UpdateDef){dir}, report);
    if (!peek_at_state(dir, &session.install.state))
        return false;
    session_report_state(&session);
    return true;
}

char *update_source_url(const char *dir) {
    AUTO(install_state_free) InstallState state = {0};
    return peek_at_state(dir, &state) ? STEAL(state.url) : NULL;
}
