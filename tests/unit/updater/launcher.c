/* Uses the update library as a game's launcher would, and prints what it is told, a JSON object a
 * line.
 *
 *   launcher DIR                  applies
 *   launcher DIR STAGE            cancels when a stage of that name has got under way
 *   launcher DIR decline          turns the plan down */
#include <pthread.h>

#include "common/json.h"
#include "common/text.h"
#include "updater/client/update.h"

typedef struct {
    const char *stop_at;
    pthread_t thread;
} Launcher;

static void print(json_t *json) {
    json_print(json);
    json_decref(json);
    fflush(stdout);
}

static bool on_progress(const Progress *progress, void *context) {
    const Launcher *launcher = context;
    const char *stage = progress_stage_name(progress->stage);
    print(json_pack("{ss sI sI sf sf sb}", "stage", stage, "done", (json_int_t)progress->done_bytes,
                    "total", (json_int_t)progress->total_bytes, "rate", progress->bytes_per_s,
                    "left", progress->seconds_left, "own_thread",
                    pthread_equal(pthread_self(), launcher->thread)));
    bool is_under_way = progress->done_bytes > 0 || progress->total_bytes == 0;
    return !(is_under_way && text_starts_with(stage, launcher->stop_at));
}

static bool on_plan(const UpdateReport *report, void *context) {
    const Launcher *launcher = context;
    print(json_pack("{sI so}", "download_bytes", (json_int_t)report->download_bytes, "commits",
                    commit_list_to_json(&report->commits)));
    return !text_equal(launcher->stop_at, "decline");
}

int main(int argc, char **argv) {
    Launcher launcher = {argc > 2 ? argv[2] : "nothing", pthread_self()};
    UpdateDef def = {argv[1], .on_progress = on_progress, .on_plan = on_plan, .context = &launcher};
    AUTO(update_report_free) UpdateReport report = {0};
    AUTO_FREE char *url = update_source_url(def.dir);
    Error err;
    bool applied = update_apply(&def, &report, &err);
    print(json_pack("{sb sb ss? ss?}", "applied", applied, "cancelled", report.cancelled, "error",
                    applied ? NULL : err.message, "url", url));
    return 0;
}
