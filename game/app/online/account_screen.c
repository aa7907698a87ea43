/* Making an account, logging in and out, the sharing switch, and the outbox. */
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "common/unused.h"
#include "game/app/menus/screens.h"
#include "game/app/online/outbox.h"
#include "game/app/online/screens.h"
#include "game/sim/race/lap_time.h"

#define OUTBOX_REFRESH_S 0.4

static const char WHAT_IS_SENT[] =
    "When this is on, each ranked race that you finish is sent to the server as a replay: the "
    "track, the car, your steering and pedals, the car's path and your times. It is shown in "
    "public under your account's name. Nothing else is sent. Turning it off empties the outbox.";

typedef enum { TAB_CREATE, TAB_LOG_IN } Tab;
typedef enum { ASKING_NOTHING, ASKING_TO_DELETE, ASKING_TO_EMPTY } Question;

typedef struct {
    int32_t tab;
    char name[PLAYER_NAME_BYTES], password[PASSWORD_BYTES], again[PASSWORD_BYTES];
    Task *request;
    Error message;
    UiTone tone;
    Question question;

    Parcels parcels;
    double listed_s;
    UiScroll scroll;
    Error explanation; /* of the result that the player chose, while its dialog is open */
} AccountScreen;

static void carry_out(void *state, const atomic_bool *cancelled) {
    account_carry_out(state, cancelled);
}

static const TaskType REQUEST = {sizeof(AccountRequest), carry_out};

static void tell(AccountScreen *screen, UiTone tone, const char *text) {
    screen->tone = tone;
    error_format(&screen->message, "%s", text);
}

static void forget_passwords(AccountScreen *screen) {
    explicit_bzero(screen->password, sizeof screen->password);
    explicit_bzero(screen->again, sizeof screen->again);
}

static void start(App *app, AccountScreen *screen, AccountVerb verb) {
    if (screen->request)
        return;
    AccountRequest request = {verb, app->online.server};
    text_store(request.name, sizeof request.name, screen->name);
    text_store(request.password, sizeof request.password, screen->password);
    screen->request = task_start(&REQUEST, &request);
    explicit_bzero(&request, sizeof request);
    tell(screen, UI_PLAIN, "Asking the server\u2026");
}

static void take_answer(App *app, AccountScreen *screen) {
    const AccountRequest *request = task_result(screen->request);
    if (!request)
        return;
    tell(screen, request->succeeded ? UI_GOOD : UI_BAD, request->outcome.message);
    if (request->succeeded || request->verb == ACCOUNT_DELETE)
        forget_passwords(screen);
    if (request->succeeded && request->verb == ACCOUNT_LOG_OUT)
        screen->tab = TAB_LOG_IN;
    bool was_in = app->online.account.token[0];
    online_reload_account(&app->online);
    if (was_in != (app->online.account.token[0] != 0))
        ui_turn_page(&app->ui, (UiFocus){0});
    online_hurry(&app->online);
    task_free(&screen->request);
}

static void submit(App *app, AccountScreen *screen) {
    if (!screen->name[0] || !screen->password[0])
        tell(screen, UI_BAD, "Fill in a name and a password.");
    else if (screen->tab == TAB_CREATE && !text_equal(screen->password, screen->again))
        tell(screen, UI_BAD, "The two passwords differ.");
    else
        start(app, screen, screen->tab == TAB_CREATE ? ACCOUNT_CREATE : ACCOUNT_LOG_IN);
}

/* Enter moves on to the next field. Returns whether it was pressed. */
static bool show_field(Ui *ui, Box *area, UiField field, bool is_last) {
    bool entered = ui_field(ui, cut_row(area), field) == FIELD_ENTERED;
    if (entered && !is_last)
        ui_focus_next(ui);
    return entered;
}

static void show_form(App *app, AccountScreen *screen, Box *area) {
    Ui *ui = &app->ui;
    Box tabs = cut_row(area);
    bool creating = screen->tab == TAB_CREATE;
    show_field(ui, area, (UiField){"Name", screen->name, sizeof screen->name, "As others see it"},
               false);
    bool entered = show_field(ui, area,
                              (UiField){"Password", screen->password, sizeof screen->password,
                                        creating ? "8 characters or more" : NULL, .secret = true},
                              !creating);
    if (creating)
        entered = show_field(
            ui, area, (UiField){"Again", screen->again, sizeof screen->again, .secret = true},
            true);
    UiButton button = {creating ? "Create account" : "Log in", .primary = true,
                       .disabled = screen->request != NULL};
    if (ui_button_as(ui, cut_row(area), button) || entered)
        submit(app, screen);
    if (ui_tabs(ui, tabs, &screen->tab, NAMES("New player", "I have an account")))
        screen->message.message[0] = '\0';
    if (creating && !screen->message.message[0])
        ui_paragraph(ui, area, UI_NOTE,
                     "No e-mail address is asked for, so a lost password cannot be reset. Making "
                     "an account does not turn sharing on.");
}

static void show_member(App *app, AccountScreen *screen, Box *area) {
    Ui *ui = &app->ui;
    bool busy = screen->request != NULL;
    ui_label(ui, cut_row(area), UI_TITLE, "%s", app->online.account.name);
    ui_label(ui, cut_top(area, 22), UI_NOTE, "Logged in to %s", app->online.server.url);
    if (ui_button_as(ui, cut_row(area), (UiButton){"Export my data", .disabled = busy}))
        start(app, screen, ACCOUNT_EXPORT);
    if (ui_button_as(ui, cut_row(area), (UiButton){"Log out", .disabled = busy}))
        start(app, screen, ACCOUNT_LOG_OUT);
    if (ui_button_as(ui, cut_row(area),
                     (UiButton){"Delete account", .dangerous = true, .disabled = busy}))
        screen->question = ASKING_TO_DELETE;
}

static void show_account(App *app, AccountScreen *screen, Box area) {
    const Online *online = &app->online;
    if (online->link == LINK_NO_SERVER) {
        Box button = ui_state(&app->ui, area, STATE_OFFLINE, "No server",
                              "Accounts live on a server, and this copy knows of none. Give its "
                              "address in Settings, under Server.");
        if (ui_button(&app->ui, button, "Open Settings"))
            app_push(app, &SETTINGS_SCREEN, NULL);
        return;
    }
    if (online->account.token[0])
        show_member(app, screen, &area);
    else
        show_form(app, screen, &area);
    if (screen->message.message[0])
        ui_status(&app->ui, &area, screen->tone, screen->message.message);
    else if (online->account_trouble.message[0])
        ui_status(&app->ui, &area, UI_BAD, online->account_trouble.message);
}

static int count_unsent(const AccountScreen *screen) {
    int count = 0;
    for (size_t i = 0; i < screen->parcels.count; i++)
        count += screen->parcels.items[i].state == PARCEL_WAITING;
    return count;
}

static void set_sharing(App *app, bool on) {
    app->settings.share_scores = on;
    /* Posting goes by the file, so the switch must not claim what the file does not say. */
    if (!app_save_settings(app))
        app->settings.share_scores = !on;
}

static void show_sharing(App *app, AccountScreen *screen, Box *area) {
    bool on = app->settings.share_scores;
    if (ui_toggle(&app->ui, cut_row(area), "Share my results", &on)) {
        if (!on && count_unsent(screen))
            screen->question = ASKING_TO_EMPTY;
        else
            set_sharing(app, on);
    }
    ui_paragraph(&app->ui, area, UI_NOTE, WHAT_IS_SENT);
}

static void describe(const Parcel *parcel, Error *brief, Error *whole) {
    const char *gap = parcel->note[0] ? ": " : ".";
    if (parcel->state == PARCEL_VERIFIED && parcel->rank > 0) {
        error_format(brief, "Verified, number %d", parcel->rank);
        error_format(whole, "The server re-simulated this run, and it was number %d on its board.",
                     parcel->rank);
    } else if (parcel->state == PARCEL_VERIFIED) {
        error_format(brief, "Verified");
        error_format(whole, "The server re-simulated this run. Your earlier best still stands.");
    } else if (parcel->state == PARCEL_REJECTED) {
        error_format(brief, "Rejected: %s", parcel->note);
        error_format(whole, "The server rejected this run%s%s", gap, parcel->note);
    } else {
        bool sent = parcel->state == PARCEL_POSTED;
        error_format(brief, "Pending, %s", sent ? "being verified" : "not sent yet");
        error_format(whole, "%s%s%s",
                     sent ? "The server has this run, and has not yet given its verdict"
                          : "This run is safe on disk, and will be sent when it can be",
                     gap, parcel->note);
    }
}

static void show_outbox(App *app, AccountScreen *screen, Box area) {
    static const UiColumn COLUMNS[] = {{"Outbox", 4}, {"Time", 2.4f}, {"Status", 5}, {0}};
    Ui *ui = &app->ui;
    if (screen->parcels.count == 0) {
        ui_state(ui, area, STATE_EMPTY, "The outbox is empty",
                 app->settings.share_scores ? "Finish a ranked race, and it will show here." : "");
        return;
    }
    ui_table_head(ui, &area, COLUMNS);
    Box rest = ui_scroll_begin(ui, &screen->scroll, area);
    for (size_t i = 0; i < screen->parcels.count; i++) {
        const Parcel *parcel = &screen->parcels.items[i];
        LapTimeText time = lap_time_text(parcel->time_ms);
        const char *track = track_title(app->data->assets, parcel->track);
        Error brief, whole;
        describe(parcel, &brief, &whole);
        if (ui_table_row(ui, &rest, COLUMNS, NAMES(track, time.text, brief.message), false))
            error_format(&screen->explanation, "%s in the %s, %s.\n%s", track,
                         car_title(app->data->assets, parcel->car), time.text, whole.message);
    }
    ui_scroll_end(ui, &screen->scroll, rest);
}

static void ask_to_delete(App *app, AccountScreen *screen) {
    Ui *ui = &app->ui;
    Box room = ui_dialog_begin(ui, "Delete this account?",
                               "Its name and all its runs are erased from the server, for good. "
                               "The bests and replays on this machine stay.",
                               UI_ROW);
    ui_field(ui, room,
             (UiField){"Password", screen->password, sizeof screen->password, .secret = true});
    int answer = ui_dialog_end(ui, NAMES("Keep it", "Delete for good"));
    if (answer == DIALOG_OPEN)
        return;
    if (answer == 1)
        start(app, screen, ACCOUNT_DELETE);
    forget_passwords(screen);
    screen->question = ASKING_NOTHING;
}

static void ask_to_empty(App *app, AccountScreen *screen) {
    AUTO_FREE char *text =
        text_format("That empties the outbox. Results not yet sent: %d.", count_unsent(screen));
    int answer =
        ui_dialog(&app->ui, "Turn sharing off?", text, NAMES("Keep sharing", "Turn it off"));
    if (answer == 1)
        set_sharing(app, false);
    if (answer != DIALOG_OPEN)
        screen->question = ASKING_NOTHING;
}

static void show_dialogs(App *app, AccountScreen *screen) {
    if (screen->question == ASKING_TO_DELETE)
        ask_to_delete(app, screen);
    else if (screen->question == ASKING_TO_EMPTY)
        ask_to_empty(app, screen);
    else if (screen->explanation.message[0] &&
             ui_dialog(&app->ui, "This result", screen->explanation.message, NAMES("Close")) == 0)
        screen->explanation.message[0] = '\0';
}

static void show(App *app, void *state) {
    AccountScreen *screen = state;
    Ui *ui = &app->ui;
    take_answer(app, screen);
    if (clock_seconds() - screen->listed_s > OUTBOX_REFRESH_S) {
        free(screen->parcels.items);
        screen->parcels = outbox_list();
        screen->listed_s = clock_seconds();
    }
    Box right = ui_page(ui, "Account");
    Box left = ui_panel(ui, cut_left(&right, right.width * 0.43f));
    right = ui_panel(ui, right);
    /* The switch never has the first focus, where a second press of Enter would opt a player in. */
    show_account(app, screen, left);
    show_sharing(app, screen, &right);
    show_outbox(app, screen, right);
    show_dialogs(app, screen);
    if (ui_back(ui, "Back"))
        app_pop(app);
}

static bool open_screen(App *app, void *state UNUSED, const void *argument UNUSED,
                        Error *err UNUSED) {
    online_reload_account(&app->online);
    online_hurry(&app->online);
    return true;
}

static void close_screen(App *app, void *state) {
    AccountScreen *screen = state;
    task_discard(&app->online.bin, &screen->request);
    forget_passwords(screen);
    free(screen->parcels.items);
}

const ScreenType ACCOUNT_SCREEN = {"account", sizeof(AccountScreen), open_screen, .show = show,
                                   .close = close_screen};
