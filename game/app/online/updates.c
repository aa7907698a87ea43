#include "game/app/online/updates.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/file.h"
#include "common/text.h"
#include "game/app/program.h"

static char *install_folder(void) {
    AUTO_FREE char *programs = path_of_program_folder();
    return path_parent(programs);
}

bool updates_restart(char **argv, Error *err) {
    AUTO_FREE char *programs = path_of_program_folder();
    AUTO_FREE char *program = text_format("%s/" PROGRAM, programs);
    fflush(NULL);
    execv(program, argv);
    return error_set(err, "starting %s again: %m", program);
}

void updates_finish_interrupted(char **argv) {
    AUTO_FREE char *folder = install_folder();
    AUTO(update_report_free) UpdateReport report = {0};
    Error err;
    if (!update_is_interrupted(folder))
        return;
    fputs(PROGRAM ": finishing an update that was interrupted\n", stderr);
    if (!update_recover(&(UpdateDef){folder}, &report, &err) || !updates_restart(argv, &err))
        fprintf(stderr, PROGRAM ": %s\n", err.message);
}

static void take_versions(Updates *updates, const UpdateReport *report) {
    updates->installed_version = report->installed_version;
    updates->rollback_version = report->rollback_version;
}

static void read_install(Updates *updates) {
    AUTO(update_report_free) UpdateReport report = {0};
    if (!update_describe(updates->folder, &report))
        return;
    take_versions(updates, &report);
    text_store(updates->channel, NAME_SIZE, report.channel);
    text_store(updates->wanted_channel, NAME_SIZE, report.channel);
}

void updates_open(Updates *updates) {
    *updates = (Updates){install_folder()};
    pthread_mutex_init(&updates->lock, NULL);
    read_install(updates);
    updates->running_version = updates->installed_version;
    if (!updates->running_version)
        memory_release(&updates->folder);
}

void updates_close(Updates *updates) {
    task_free(&updates->task);
    update_report_free(&updates->offer);
    update_report_free(&updates->outcome.report);
    pthread_mutex_destroy(&updates->lock);
    memory_release(&updates->folder);
}

typedef struct {
    Updates *updates; /* for its folder and its progress alone */
    char channel[NAME_SIZE];
    const atomic_bool *cancelled;
    UpdatesOutcome outcome;
} Work;

static bool note_progress(const Progress *progress, void *context) {
    Work *work = context;
    pthread_mutex_lock(&work->updates->lock);
    work->updates->progress = *progress;
    pthread_mutex_unlock(&work->updates->lock);
    return !*work->cancelled;
}

static void run(void *state, const atomic_bool *cancelled) {
    static bool (*const VERBS[])(const UpdateDef *, UpdateReport *,
                                 Error *) = {[UPDATES_CHECK] = update_check,
                                             [UPDATES_APPLY] = update_apply,
                                             [UPDATES_VERIFY] = update_verify,
                                             [UPDATES_REPAIR] = update_repair,
                                             [UPDATES_ROLL_BACK] = update_rollback};
    Work *work = state;
    UpdatesOutcome *outcome = &work->outcome;
    work->cancelled = cancelled;
    UpdateDef def = {work->updates->folder, .on_progress = note_progress, .context = work};
    if (outcome->verb == UPDATES_CHECK || outcome->verb == UPDATES_APPLY)
        def.channel = work->channel;
    outcome->succeeded = VERBS[outcome->verb](&def, &outcome->report, &outcome->error);
}

static void release(void *state) {
    update_report_free(&((Work *)state)->outcome.report);
}

static const TaskType WORK = {sizeof(Work), run, release};

static void drop_offer(Updates *updates) {
    update_report_free(&updates->offer);
    updates->has_offer = false;
}

void updates_start(Updates *updates, UpdatesVerb verb) {
    if (updates->task || !updates->folder)
        return;
    Work work = {updates, .outcome = {verb}};
    /* What is installed is what was offered, whatever has been typed since. */
    bool takes_offer = verb == UPDATES_APPLY && updates->has_offer;
    text_store(work.channel, NAME_SIZE,
               takes_offer ? updates->offer.channel : updates->wanted_channel);
    if (verb == UPDATES_CHECK)
        drop_offer(updates);
    updates->has_outcome = false;
    updates->verb = verb;
    updates->progress = (Progress){STAGE_CONTACTING, .seconds_left = -1};
    updates->task = task_start(&WORK, &work);
}

void updates_poll(Updates *updates) {
    Work *work = task_result(updates->task);
    if (!work)
        return;
    UpdatesOutcome *outcome = &updates->outcome;
    update_report_free(&outcome->report);
    *outcome = work->outcome;
    work->outcome.report = (UpdateReport){0};
    task_free(&updates->task);
    updates->has_outcome = true;
    updates->needs_restart |= outcome->report.changed || outcome->report.recovered;
    if (!outcome->succeeded)
        return;
    take_versions(updates, &outcome->report);
    updates->needs_restart |= updates->installed_version != updates->running_version;
    if (outcome->verb == UPDATES_CHECK) {
        updates->has_offer = true;
        updates->offer = outcome->report;
        outcome->report = (UpdateReport){0};
    } else if (outcome->verb == UPDATES_APPLY || outcome->verb == UPDATES_ROLL_BACK) {
        drop_offer(updates);
        read_install(updates);
    }
}

Progress updates_progress(Updates *updates) {
    pthread_mutex_lock(&updates->lock);
    Progress progress = updates->progress;
    pthread_mutex_unlock(&updates->lock);
    return progress;
}

bool updates_have_news(const Updates *updates) {
    return updates->has_offer && updates->offer.update_available && !updates->offer.rolled_back;
}
