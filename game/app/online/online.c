#include "game/app/online/online.h"

#include <math.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/text.h"
#include "game/app/online/courier.h"
#include "game/sim/content.h"

enum { CONFIG_MAX_BYTES = 1 << 20 };

#define PROBE_GAP_S 20.0
#define FIRST_RETRY_S 1.0
#define LONGEST_RETRY_S 120.0
#define IDLE_ROUND_GAP_S 15.0

static void fetch(void *state, const atomic_bool *cancelled) {
    Fetched *fetched = state;
    fetched->succeeded = api_call(
        &fetched->server, &(ApiCall){fetched->path, .cancelled = cancelled}, &fetched->answer);
}

static void release_fetched(void *state) {
    Fetched *fetched = state;
    free(fetched->path);
    api_answer_free(&fetched->answer);
}

static const TaskType FETCH = {sizeof(Fetched), fetch, release_fetched};

void online_fetch(Online *online, Task **task, const char *path) {
    task_discard(&online->bin, task);
    *task = task_start(&FETCH, &(Fetched){online->server, text_copy(path)});
}

const Fetched *online_fetched(Online *online, Task *task) {
    const Fetched *fetched = task_result(task);
    if (fetched && text_equal(fetched->server.url, online->server.url))
        online->link = fetched->answer.status ? LINK_ONLINE : LINK_OFFLINE;
    return fetched;
}

void online_reload_account(Online *online) {
    if (account_find(online->server.url, &online->account, &online->account_trouble))
        online->account_trouble.message[0] = '\0';
}

void online_hurry(Online *online) {
    online->next_round_s = online->round_gap_s = 0;
}

static void choose_server(Online *online, const Settings *settings) {
    text_store(online->server_setting, URL_BYTES, settings->server);
    online->server = server_from(settings, online->given_server);
    online->link = online->server.url[0] ? LINK_UNKNOWN : LINK_NO_SERVER;
    online->next_probe_s = 0;
    json_decref(STEAL(online->channels));
    task_discard(&online->bin, &online->probe);
    online_reload_account(online);
}

/* Sharing is also off while a broken file is set aside, and then the results should wait. */
static bool sharing_was_turned_off_by_hand(void) {
    AUTO_FREE char *path = player_path("config.json");
    AUTO_JSON json_t *config = NULL;
    Error unreadable;
    return json_read_file(AT_FDCWD, path, CONFIG_MAX_BYTES, &config, &unreadable) &&
           json_is_false(json_object_get(config, "share_scores"));
}

static void stop_sharing(Online *online) {
    Error err;
    task_discard(&online->bin, &online->round);
    /* Only a round that ends sets the time of the next, and this one never will. */
    online_hurry(online);
    if (!outbox_empty(&err))
        online->account_trouble = err;
}

void online_open(Online *online, const Settings *settings, const char *given_server) {
    *online = (Online){given_server, .sharing = settings->share_scores};
    choose_server(online, settings);
    updates_open(&online->updates);
    if (!online->sharing && sharing_was_turned_off_by_hand())
        stop_sharing(online);
}

void online_close(Online *online) {
    task_cancel(online->updates.task);
    task_discard(&online->bin, &online->probe);
    task_discard(&online->bin, &online->round);
    task_bin_free(&online->bin);
    updates_close(&online->updates);
    json_decref(STEAL(online->channels));
}

static void make_round(void *state, const atomic_bool *cancelled) {
    *(Round *)state = courier_make_round(cancelled);
}

static const TaskType ROUND = {sizeof(Round), make_round};

static void keep_outbox_moving(Online *online) {
    const Round *round = task_result(online->round);
    if (round) {
        bool unfinished = round->failed || round->awaiting_verdict;
        online->round_gap_s =
            unfinished ? fmin(fmax(1.5 * online->round_gap_s, FIRST_RETRY_S), LONGEST_RETRY_S) : 0;
        /* If it was hurried on its way, there is news that it may have missed. */
        if (online->next_round_s > 0)
            online->next_round_s =
                clock_seconds() + (unfinished ? online->round_gap_s : IDLE_ROUND_GAP_S);
        task_free(&online->round);
    }
    if (online->sharing && !online->round && clock_seconds() >= online->next_round_s) {
        online->next_round_s = INFINITY;
        online->round = task_start(&ROUND, &(Round){0});
    }
}

static void take_probe(Online *online) {
    Link before = online->link;
    const Fetched *fetched = online_fetched(online, online->probe);
    if (!fetched)
        return;
    json_decref(online->channels);
    online->channels = json_incref(json_object_get(fetched->answer.json, "channels"));
    task_free(&online->probe);
    if (before == LINK_OFFLINE && online->link == LINK_ONLINE) {
        online->checked_for_updates = online->updates.has_offer;
        online_hurry(online);
    }
}

void online_update(Online *online, const Settings *settings) {
    if (!text_equal(settings->server, online->server_setting) ||
        settings->allow_plain_http != online->server.allow_plain_http)
        choose_server(online, settings);
    if (online->sharing && !settings->share_scores)
        stop_sharing(online);
    online->sharing = settings->share_scores;
    take_probe(online);
    keep_outbox_moving(online);
    updates_poll(&online->updates);
}

void online_ask_for_channels(Online *online) {
    if (online->probe || online->link == LINK_NO_SERVER)
        return;
    online->next_probe_s = clock_seconds() + PROBE_GAP_S;
    online_fetch(online, &online->probe, "channels");
}

void online_look_around(Online *online, const Settings *settings) {
    if (!settings->check_updates)
        return;
    if (online->link != LINK_ONLINE && clock_seconds() >= online->next_probe_s)
        online_ask_for_channels(online);
    if (!online->checked_for_updates && !online->updates.needs_restart)
        updates_start(&online->updates, UPDATES_CHECK);
    online->checked_for_updates = true;
}
