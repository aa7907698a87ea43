#include "game/app/online/api.h"

#include <ctype.h>
#include <string.h>

#include "common/http.h"
#include "common/text.h"

enum { TIMEOUT_S = 15 };

Server server_from(const Settings *settings, const char *given) {
    Server server = {.allow_plain_http = settings->allow_plain_http};
    AUTO_FREE char *url = settings_server(settings, given);
    if (url && !text_store(server.url, sizeof server.url, url))
        server.url[0] = '\0';
    return server;
}

bool api_call(const Server *server, const ApiCall *call, ApiAnswer *answer) {
    AUTO_FREE char *url = text_format("%s/json/%s", server->url, call->path);
    AUTO(buffer_free) Buffer text = {0};
    if (call->json)
        json_append(&text, call->json);
    const Buffer *body = call->json ? &text : call->bytes;
    HttpRequest request = {url,
                           .content_type = call->json ? NULL : "application/octet-stream",
                           .body = body ? buffer_text(body) : NULL,
                           .body_size = body ? body->size : 0,
                           .token = call->token,
                           .secret = call->json != NULL,
                           .allow_plain_http = server->allow_plain_http,
                           .timeout_s = TIMEOUT_S,
                           .cancelled = call->cancelled};
    AUTO(http_reply_free) HttpReply reply = {0};
    api_answer_free(answer);
    if (!http_send(&request, &reply, &answer->error))
        return false;
    answer->status = reply.status;
    bool parsed = json_parse(reply.body.data, reply.body.size, &answer->json, &answer->error);
    if (reply.status / 100 != 2)
        return http_refusal(&reply, &answer->error);
    return (parsed && json_is_object(answer->json)) ||
           error_set(&answer->error, "%s did not answer as a Kerbside server does", url);
}

void api_answer_free(ApiAnswer *answer) {
    json_decref(answer->json);
    *answer = (ApiAnswer){0};
}

const char *api_refusal_code(const ApiAnswer *answer) {
    return json_text_at(answer->json, "error", "");
}

void api_add_parameter(Buffer *path, const char *key, const char *value) {
    buffer_printf(path, "%c%s=", strchr(buffer_text(path), '?') ? '&' : '?', key);
    for (const unsigned char *byte = (const unsigned char *)value; *byte; byte++)
        buffer_printf(path, *byte < 0x80 && isalnum(*byte) ? "%c" : "%%%02X", *byte);
}
