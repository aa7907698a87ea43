/* One blocking call to a product's JSON routes. */
#pragma once

#include <stdatomic.h>

#include "common/json.h"
#include "game/app/settings.h"

/* A product's URL with no slash at the end; empty if there is none. */
typedef struct {
    char url[URL_BYTES];
    bool allow_plain_http;
} Server;

/* `given` is from the command line, and may be NULL. */
Server server_from(const Settings *settings, const char *given);

typedef struct {
    const char *path;  /* after /json/, with any query */
    const char *token; /* optional */
    /* With either it is a POST. A JSON body is taken to hold a password. */
    const json_t *json;
    const Buffer *bytes;
    const atomic_bool *cancelled; /* optional */
} ApiCall;

typedef struct {
    long status; /* 0 if no answer came */
    json_t *json;
    Error error;
} ApiAnswer;

/* True for a 2xx answer in JSON. */
bool api_call(const Server *server, const ApiCall *call, ApiAnswer *answer);
void api_answer_free(ApiAnswer *answer);

/* The refusal's code, such as "bad_token", or "". */
const char *api_refusal_code(const ApiAnswer *answer);

/* Adds "?key=value" or "&key=value", with the value escaped. */
void api_add_parameter(Buffer *path, const char *key, const char *value);
