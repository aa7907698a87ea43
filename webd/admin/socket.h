/* The private socket in the data folder. A client sends one JSON object and closes its side:
 * {"version": 1, "verb", "argument", "product", "note", "role", "previous", "limit", "offset"}.
 * The daemon answers {"result": {...}} or {"failure": "why"}. */
#pragma once

#include "common/json.h"
#include "webd/server.h"

enum { ADMIN_PROTOCOL_VERSION = 1 };

bool admin_socket_start(Server *server, Error *err);
void admin_socket_stop(Server *server);

/* The client's side. Gives the result. */
bool admin_socket_ask(const char *data_folder, const json_t *question, json_t **result, Error *err);
