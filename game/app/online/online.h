/* The window's dealings with its server: whether it is there, who is logged in, the outbox's rounds
 * and updates. Every call returns at once; the network is for tasks. */
#pragma once

#include "game/app/online/account.h"
#include "game/app/online/updates.h"

typedef enum { LINK_NO_SERVER, LINK_UNKNOWN, LINK_ONLINE, LINK_OFFLINE } Link;

typedef struct {
    const char *given_server;
    char server_setting[URL_BYTES]; /* that `server` was worked out from */
    Server server;
    Link link;
    Account account;
    Error account_trouble; /* with the accounts file; usually empty */
    json_t *channels;      /* as the server lists them; NULL until it has */
    Updates updates;

    Task *probe, *round;
    TaskBin bin;
    bool sharing, checked_for_updates;
    double next_probe_s, next_round_s, round_gap_s;
} Online;

/* `given_server` is from the command line, and may be NULL. */
void online_open(Online *online, const Settings *settings, const char *given_server);
void online_close(Online *online);

/* Once a frame. It follows the settings, and keeps the outbox moving. */
void online_update(Online *online, const Settings *settings);
/* For Home: unless the player has turned that off, looks for the server and for an update. */
void online_look_around(Online *online, const Settings *settings);
void online_ask_for_channels(Online *online);

void online_reload_account(Online *online);
/* Makes the outbox's next round now. */
void online_hurry(Online *online);

typedef struct {
    Server server;
    char *path;
    bool succeeded;
    ApiAnswer answer;
} Fetched;

/* Starts to get a public route, in place of whatever `task` was getting. */
void online_fetch(Online *online, Task **task, const char *path);
/* NULL until it is done. It lasts as long as the task. */
const Fetched *online_fetched(Online *online, Task *task);
