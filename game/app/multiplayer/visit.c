#include "game/app/multiplayer/visit.h"

#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "game/net/mode.h"

#define LIST_EVERY_S 1.5

typedef struct {
    Server server;
    Account account;
    bool succeeded;
    ApiAnswer answer;
} TicketOrder;

static void fetch_ticket(void *state, const atomic_bool *cancelled) {
    TicketOrder *order = state;
    AUTO_JSON json_t *nothing = json_object();
    order->succeeded =
        api_call(&order->server,
                 &(ApiCall){"tickets", order->account.token, nothing, .cancelled = cancelled},
                 &order->answer);
}

static void release_ticket(void *state) {
    api_answer_free(&((TicketOrder *)state)->answer);
}

static const TaskType TICKET_TASK = {sizeof(TicketOrder), fetch_ticket, release_ticket};

void visit_open(Visit *visit, App *app) {
    Error err;
    *visit = (Visit){app, .errand.stage = JOIN_DONE};
    if (!address_book_load(&visit->book, &err))
        ui_toast(&app->ui, UI_BAD, "No servers will be remembered until this is mended: %s",
                 err.message);
    if (app->options->join.name)
        text_store(visit->book.name, sizeof visit->book.name, app->options->join.name);
    else if (!visit->book.name[0] && app->online.account.token[0] &&
             message_check_words(app->online.account.name, MAX_NAME_LETTERS, "a name", &err))
        text_store(visit->book.name, sizeof visit->book.name, app->online.account.name);
}

void visit_close(Visit *visit) {
    visit_disconnect(visit);
}

void visit_save_book(Visit *visit) {
    Error err;
    if (!address_book_save(&visit->book, &err))
        ui_toast(&visit->app->ui, UI_BAD, "%s", err.message);
}

static void dial(Visit *visit) {
    lobby_close(&visit->lobby);
    visit->lobby = lobby_open(visit->address, visit->book.name[0] ? visit->book.name : "Player",
                              net_rules(visit->app->data->assets));
    visit->remembered = false;
    visit->listed_s = 0;
    for (int i = 0; i < visit->book.count; i++)
        if (text_equal(visit->book.servers[i].address, visit->address))
            text_store(visit->errand.request.seat_key, SEAT_KEY_BYTES,
                       visit->book.servers[i].seat_key);
}

void visit_connect(Visit *visit, const char *address) {
    const char *start = address + strspn(address, " ");
    snprintf(visit->address, sizeof visit->address, "%.*s", (int)strcspn(start, " "), start);
    dial(visit);
}

void visit_host(Visit *visit, const char *port, bool for_others) {
    Error err;
    if (!hosting_start(&visit->hosting, port, for_others, visit->app->options->race.source, &err))
        ui_toast(&visit->app->ui, UI_BAD, "%s", err.message);
}

void visit_reconnect(Visit *visit) {
    bool was_in_a_game = visit->lobby->game.name[0];
    if (was_in_a_game) {
        visit->errand = (JoinErrand){visit->last_request};
        text_store(visit->errand.request.name, NET_NAME_BYTES, visit->lobby->game.name);
        text_store(visit->errand.request.seat_key, SEAT_KEY_BYTES,
                   visit->lobby->admission.seat_key);
    } else if (visit->errand.stage != JOIN_DONE) {
        visit->errand.stage = JOIN_WAITING;
    }
    dial(visit);
}

void visit_disconnect(Visit *visit) {
    TaskBin *bin = &visit->app->online.bin;
    task_discard(bin, &visit->ticket);
    lobby_close(&visit->lobby);
    hosting_stop(&visit->hosting, bin);
    memory_release(&visit->invitation);
    visit->errand = (JoinErrand){.stage = JOIN_DONE};
}

void visit_enter(Visit *visit, const GameRequest *request, bool founding) {
    visit->last_request = *request;
    text_store(visit->last_request.seat_key, SEAT_KEY_BYTES, visit->errand.request.seat_key);
    lobby_ask(visit->lobby, founding ? "new_game" : "join",
              message_from(&GAME_REQUEST_SCHEMA, &visit->last_request));
}

void visit_take_seat(Visit *visit) {
    App *app = visit->app;
    const Admission *admission = &visit->lobby->admission;
    task_discard(&app->online.bin, &visit->ticket);
    if (admission->seat == NO_SEAT)
        return;
    visit->ticket_given = false;
    text_store(visit->errand.request.seat_key, SEAT_KEY_BYTES, admission->seat_key);
    if (!visit->hosting.process) {
        text_store(address_book_visit(&visit->book, visit->address)->seat_key, SEAT_KEY_BYTES,
                   admission->seat_key);
        visit_save_book(visit);
    }
    if (visit->lobby->posts_results && app->settings.share_scores && app->online.account.token[0])
        visit->ticket =
            task_start(&TICKET_TASK, &(TicketOrder){app->online.server, app->online.account});
}

static void hand_over_ticket(Visit *visit) {
    App *app = visit->app;
    const TicketOrder *order = task_result(visit->ticket);
    if (order && !order->succeeded)
        ui_toast(&app->ui, UI_BAD, "This race will not be on your page: %s",
                 order->answer.error.message);
    if (order && order->succeeded && app->settings.share_scores) {
        lobby_ask(visit->lobby, "ticket",
                  json_string(json_text_at(order->answer.json, "ticket", "")));
        visit->ticket_given = true;
    }
    if (order)
        task_free(&visit->ticket);
    if (visit->ticket_given && !app->settings.share_scores) {
        lobby_ask(visit->lobby, "ticket", NULL);
        visit->ticket_given = false;
    }
}

static void follow_own_server(Visit *visit) {
    Error err;
    if (!hosting_update(&visit->hosting, &err)) {
        ui_toast(&visit->app->ui, UI_BAD, "Could not host: %s", err.message);
        visit_disconnect(visit);
    }
    if (!visit->hosting.port || visit->lobby)
        return;
    visit->invitation = hosting_invitation(&visit->hosting);
    snprintf(visit->address, sizeof visit->address, "127.0.0.1:%d", visit->hosting.port);
    dial(visit);
}

static void run_errand(Visit *visit) {
    Error refusal;
    if (visit->errand.stage == JOIN_DONE)
        return;
    visit->last_request = visit->errand.request;
    /* The refusal stays in the lobby, for the page to show. */
    if (!join_errand_run(&visit->errand, visit->lobby, &refusal))
        visit->errand.stage = JOIN_DONE;
}

void visit_update(Visit *visit) {
    follow_own_server(visit);
    Lobby *lobby = visit->lobby;
    if (!lobby)
        return;
    lobby_update(lobby);
    if (lobby->state != LOBBY_OPEN)
        return;
    if (!visit->remembered) {
        if (!visit->hosting.process)
            address_book_visit(&visit->book, visit->address);
        visit_save_book(visit);
        visit->remembered = true;
    }
    run_errand(visit);
    hand_over_ticket(visit);
    if (!lobby->game.name[0] && clock_seconds() > visit->listed_s + LIST_EVERY_S) {
        visit->listed_s = clock_seconds();
        lobby_ask(lobby, "list", NULL);
    }
}
