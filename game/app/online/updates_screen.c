/* What is new, fetching it, and looking after the install. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/text.h"
#include "common/unused.h"
#include "game/app/online/screens.h"
#include "updater/base/meter.h"

#define SIDE_WIDTH 330.0f

typedef struct {
    UiScroll scroll;
    bool asking_to_roll_back;
    bool was_working;
} UpdatesScreen;

/* Line by line, so that the publisher's words never pass for one of our headings. */
static void append_message(Buffer *log, const char *message) {
    for (const char *line = message; *line;) {
        int length = (int)strcspn(line, "\r\n");
        buffer_printf(log, "%s%.*s\n", line[0] == '#' ? " " : "", length, line);
        line += length + (line[length] == '\r');
        line += *line == '\n';
    }
}

static void write_change_log(const CommitList *commits, Buffer *log) {
    for (const Commit *commit = commits->items; commit != commits->items + commits->count;
         commit++) {
        char date[32] = "";
        struct tm day;
        if (localtime_r(&(time_t){commit->time_s}, &day))
            strftime(date, sizeof date, "%F", &day);
        buffer_printf(log, "# Version %" PRId64 "  \u00b7  %s\n", commit->version, date);
        append_message(log, commit->message);
        buffer_printf(log, "Files: %zu added, %zu changed, %zu removed\n\n", commit->added.count,
                      commit->changed.count, commit->removed.count);
    }
    if (commits->count == 0)
        buffer_append_text(log, "This release has no changes that are newer than yours.");
}

static void show_offer(App *app, UpdatesScreen *screen, Box area) {
    Ui *ui = &app->ui;
    Updates *updates = &app->online.updates;
    const UpdateReport *offer = &updates->offer;
    Label size = label_bytes(offer->download_bytes);
    ui_label(ui, cut_row(&area), UI_TITLE, "Version %" PRId64 " is here", offer->version);
    if (offer->rolled_back)
        ui_status(ui, &area, UI_PLAIN, "You rolled back from this version.");
    if (ui_button_as(ui, cut_bottom(&area, UI_ROW),
                     (UiButton){"Download and install", size.text, .primary = true}))
        updates_start(updates, UPDATES_APPLY);
    AUTO(buffer_free) Buffer log = {0};
    write_change_log(&offer->commits, &log);
    ui_scrolling_text(ui, area, "Change log", &screen->scroll, log.data);
}

static void show_work(App *app, Box area) {
    static const char *const TITLES[] = {[UPDATES_CHECK] = "Looking for updates",
                                         [UPDATES_APPLY] = "Updating",
                                         [UPDATES_VERIFY] = "Verifying the game's files",
                                         [UPDATES_REPAIR] = "Repairing",
                                         [UPDATES_ROLL_BACK] = "Rolling back"};
    Ui *ui = &app->ui;
    Updates *updates = &app->online.updates;
    Progress progress = updates_progress(updates);
    AUTO(buffer_free) Buffer stage = {0};
    buffer_append_text(&stage, progress_stage_name(progress.stage));
    if (progress.total_bytes)
        buffer_printf(&stage, ": %s of %s", label_bytes(progress.done_bytes).text,
                      label_bytes(progress.total_bytes).text);
    if (progress.seconds_left >= 1)
        buffer_printf(&stage, ", %.0f s left", progress.seconds_left);
    area = box_centered(area, 520, 4 * (UI_ROW + UI_GAP));
    ui_label(ui, cut_row(&area), UI_TITLE, "%s", TITLES[updates->verb]);
    ui_progress(ui, cut_row(&area),
                progress.total_bytes ? (float)progress.done_bytes / (float)progress.total_bytes : 0,
                stage.data);
    cut_top(&area, UI_GAP);
    if (ui_button_as(ui, cut_row(&area),
                     (UiButton){"Cancel", .disabled = progress.stage == STAGE_INSTALLING}))
        task_cancel(updates->task);
}

static void show_faults(App *app, UpdatesScreen *screen, Box area) {
    Ui *ui = &app->ui;
    Updates *updates = &app->online.updates;
    const UpdateReport *report = &updates->outcome.report;
    ui_label(ui, cut_row(&area), UI_TITLE, "%zu %s not as published", report->fault_count,
             report->fault_count == 1 ? "file is" : "files are");
    if (ui_button_as(ui, cut_bottom(&area, UI_ROW), (UiButton){"Repair", .primary = true}))
        updates_start(updates, UPDATES_REPAIR);
    AUTO(buffer_free) Buffer list = {0};
    for (size_t i = 0; i < report->fault_count; i++)
        buffer_printf(&list, "%s: %s\n", update_fault_name(report->faults[i].kind),
                      report->faults[i].path);
    ui_scrolling_text(ui, area, "Faults", &screen->scroll, list.data);
}

static void show_restart(App *app, Box area) {
    const Updates *updates = &app->online.updates;
    const TextList *backups = &updates->outcome.report.backups;
    AUTO_FREE char *title = text_format(
        "Version %" PRId64 " is %s", updates->installed_version,
        updates->installed_version == updates->running_version ? "repaired" : "installed");
    AUTO(buffer_free) Buffer text = {0};
    buffer_append_text(&text, "Restart the game to play it.");
    if (backups->count)
        buffer_printf(&text, " Files that had been changed were kept, such as %s.",
                      backups->items[0]);
    Box place = ui_state(&app->ui, area, STATE_DONE, title, text.data);
    if (ui_button_as(&app->ui, place, (UiButton){"Restart now", .primary = true})) {
        app->wants_restart = true;
        app_quit(app);
    }
}

/* For a channel that has the very release that is installed. */
static void show_switch(App *app, Box area) {
    Updates *updates = &app->online.updates;
    const char *channel = updates->offer.channel;
    AUTO_FREE char *title = text_format("Nothing newer on %s", channel);
    AUTO_FREE char *text = text_format(
        "It has the version that you have. Switch, and your next update comes from %s and not "
        "from %s.",
        channel, updates->channel);
    Box place = ui_state(&app->ui, area, STATE_DONE, title, text);
    if (ui_button_as(&app->ui, place, (UiButton){"Switch channel", .primary = true}))
        updates_start(updates, UPDATES_APPLY);
}

static void show_rest(App *app, Box area, UiState state, const char *title, const char *text) {
    bool failed = state == STATE_OFFLINE || state == STATE_ERROR;
    if (ui_button(&app->ui, ui_state(&app->ui, area, state, title, text),
                  failed ? "Try again" : "Check now"))
        updates_start(&app->online.updates,
                      failed ? app->online.updates.outcome.verb : UPDATES_CHECK);
}

static void show_failure(App *app, Box area) {
    const UpdatesOutcome *outcome = &app->online.updates.outcome;
    Error text = outcome->error;
    text.message[0] = (char)toupper((unsigned char)text.message[0]);
    if (outcome->verb == UPDATES_CHECK && app->online.link == LINK_OFFLINE)
        show_rest(app, area, STATE_OFFLINE, "Offline",
                  "The server cannot be reached. The game plays as it is.");
    else
        show_rest(app, area, STATE_ERROR, "That did not work", text.message);
}

static void show_news(App *app, UpdatesScreen *screen, Box area) {
    const Updates *updates = &app->online.updates;
    const UpdatesOutcome *outcome = updates->has_outcome ? &updates->outcome : NULL;
    bool verified = outcome && outcome->succeeded && outcome->verb == UPDATES_VERIFY;
    bool applied = outcome && outcome->succeeded && outcome->verb == UPDATES_APPLY;
    if (outcome && outcome->report.cancelled)
        ui_status(&app->ui, &area, UI_PLAIN, "Cancelled. The game's files are as they were.");
    if (verified && outcome->report.fault_count == 0)
        ui_status(&app->ui, &area, UI_GOOD, "Every file is as it was published.");
    if (updates->has_offer && updates->offer.stale)
        ui_status(&app->ui, &area, UI_BAD,
                  "The publisher's signature has expired, so there may be a newer version.");

    if (outcome && !outcome->succeeded && !outcome->report.cancelled)
        show_failure(app, area);
    else if (verified && outcome->report.fault_count)
        show_faults(app, screen, area);
    else if (updates->has_offer && updates->offer.update_available)
        show_offer(app, screen, area);
    else if (updates->has_offer && !text_equal(updates->offer.channel, updates->channel))
        show_switch(app, area);
    else if (updates->needs_restart)
        show_restart(app, area);
    else if (updates->has_offer || applied)
        show_rest(app, area, STATE_DONE, "Up to date", "You have the newest version.");
    else
        show_rest(app, area, STATE_EMPTY, "Not checked yet", "Nothing is fetched until you ask.");
}

static const char *channel_at(const json_t *channels, size_t index) {
    return json_text_at(json_array_get(channels, index), "name", "");
}

/* A mirror of static files cannot list its channels, so there the name is typed. */
static void show_channel(App *app, Box box) {
    Updates *updates = &app->online.updates;
    const json_t *channels = app->online.channels;
    size_t count = json_array_size(channels), index = 0;
    if (count == 0) {
        if (ui_field(&app->ui, box, (UiField){"Channel", updates->wanted_channel, NAME_SIZE}) ==
            FIELD_ENTERED)
            updates_start(updates, UPDATES_CHECK);
        return;
    }
    int step = ui_stepper(&app->ui, box, "Channel", updates->wanted_channel);
    if (step == 0 || updates->task)
        return;
    while (index < count && !text_equal(channel_at(channels, index), updates->wanted_channel))
        index++;
    index = index == count ? 0 : (index + count + step) % count;
    text_store(updates->wanted_channel, NAME_SIZE, channel_at(channels, index));
    updates_start(updates, UPDATES_CHECK);
}

static void show_upkeep(App *app, UpdatesScreen *screen, Box area) {
    Ui *ui = &app->ui;
    Updates *updates = &app->online.updates;
    bool busy = updates->task != NULL;
    ui_label(ui, cut_top(&area, 26), UI_HEADING, "This copy");
    ui_label(ui, cut_top(&area, 26), UI_BODY, "Version %" PRId64 ", from %s",
             updates->installed_version, updates->channel);
    show_channel(app, cut_row(&area));
    ui_toggle(ui, cut_row(&area), "Check at start", &app->settings.check_updates);
    if (ui_button_as(ui, cut_row(&area), (UiButton){"Verify and repair", .disabled = busy}))
        updates_start(updates, UPDATES_VERIFY);
    AUTO_FREE char *earlier = text_format("to version %" PRId64, updates->rollback_version);
    screen->asking_to_roll_back |=
        ui_button_as(ui, cut_row(&area),
                     (UiButton){"Roll back", updates->rollback_version ? earlier : NULL,
                                .disabled = busy || !updates->rollback_version});
    ui_paragraph(ui, &area, UI_NOTE,
                 "Updates are signed by the publisher. Your settings, replays and own content are "
                 "never touched.");
}

static void ask_to_roll_back(App *app, UpdatesScreen *screen) {
    int answer = ui_dialog(&app->ui, "Roll back?",
                           "The game goes back to the version before its last update. That needs "
                           "no download, and you can update again later.",
                           NAMES("Stay", "Go back a version"));
    screen->asking_to_roll_back = answer == DIALOG_OPEN;
    if (answer == 1)
        updates_start(&app->online.updates, UPDATES_ROLL_BACK);
}

static void show_install(App *app, UpdatesScreen *screen, Box area) {
    Ui *ui = &app->ui;
    const Updates *updates = &app->online.updates;
    Box side = ui_panel(ui, cut_right(&area, SIDE_WIDTH));
    area = ui_panel(ui, area);
    bool working = updates->task != NULL;
    if (working != screen->was_working && updates->verb != UPDATES_CHECK) {
        screen->scroll = (UiScroll){0};
        ui_focus_next(ui);
    }
    screen->was_working = working;
    if (working)
        show_work(app, area);
    else
        show_news(app, screen, area);
    show_upkeep(app, screen, side);
    if (screen->asking_to_roll_back)
        ask_to_roll_back(app, screen);
}

static void show(App *app, void *state) {
    Box area = ui_page(&app->ui, "Updates");
    if (app->online.updates.folder)
        show_install(app, state, area);
    else
        ui_state(&app->ui, ui_panel(&app->ui, area), STATE_EMPTY,
                 "This copy does not update itself",
                 "The updater did not install it. Update it the way it came: with your package "
                 "manager, or with git pull and ./run in a checkout. For a copy that updates "
                 "itself, unpack install.tar.gz from the game's website.");
    if (ui_back(&app->ui, "Back"))
        app_pop(app);
}

static bool open_screen(App *app, void *state UNUSED, const void *argument UNUSED,
                        Error *err UNUSED) {
    Updates *updates = &app->online.updates;
    if (!updates->folder)
        return true;
    online_ask_for_channels(&app->online);
    /* An earlier "up to date" may be hours old. */
    bool has_news = updates->has_offer && updates->offer.update_available;
    if (!has_news && !updates->needs_restart)
        updates_start(updates, UPDATES_CHECK);
    return true;
}

const ScreenType UPDATES_SCREEN = {"updates", sizeof(UpdatesScreen), open_screen, .show = show};
