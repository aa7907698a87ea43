/* The OpenAPI description, made from the route table and www/openapi.json. */
#include <ctype.h>
#include <string.h>

#include "common/text.h"
#include "db/rows.h"
#include "webd/api/api.h"
#include "webd/http/request.h"
#include "webd/www.h"

/* Gives "/{product}/files/{path}", and appends the path's parameters. */
static char *describe_path(const char *pattern, json_t *parameters) {
    Buffer path = {0};
    while (*pattern) {
        if (*pattern != ':' && *pattern != '*') {
            buffer_append(&path, pattern++, 1);
            continue;
        }
        const char *name = pattern + 1, *end = strchrnul(name, '/');
        buffer_printf(&path, "{%.*s}", (int)(end - name), name);
        json_array_append_new(parameters,
                              json_pack("{ss% ss sb ss* s{ss}}", "name", name, (size_t)(end - name),
                                        "in", "path", "required", true, "description",
                                        *pattern == '*' ? "May hold slashes" : NULL, "schema",
                                        "type", "string"));
        pattern = end;
    }
    return path.data;
}

static json_t *describe_parameter(const Parameter *parameter) {
    json_t *schema = json_pack("{ss}", "type", parameter->max ? "integer" : "string");
    if (parameter->max) {
        row_set_integer(schema, "minimum", parameter->min);
        row_set_integer(schema, "maximum", parameter->max);
    }
    if (parameter->max && parameter->fallback >= parameter->min)
        row_set_integer(schema, "default", parameter->fallback);
    return json_pack("{ss ss sb ss* so}", "name", parameter->name, "in", "query", "required",
                     parameter->required, "description", parameter->description, "schema", schema);
}

static json_t *describe_content(const char *type, const char *schema) {
    json_t *media = schema
                        ? json_pack("{s{ss+}}", "schema", "$ref", "#/components/schemas/", schema)
                        : json_object();
    return json_pack("{so}", type ? type : TYPE_JSON, media);
}

static json_t *describe_responses(const Route *route) {
    bool is_page = route->produces && text_equal(route->produces, TYPE_HTML);
    AUTO_FREE char *status = text_format("%u", route->status ? route->status : 200);
    return json_pack("{s{ss so} s{ss so}}", status, "description", "Success", "content",
                     describe_content(route->produces, route->reply_schema), "default",
                     "description", "A refusal, which says what to do", "content",
                     describe_content(is_page ? TYPE_HTML : TYPE_JSON, is_page ? NULL : "Error"));
}

/* Takes over `parameters`. */
static json_t *describe_operation(const Route *route, json_t *parameters) {
    static const char *const SCHEMES[] = {"operator", "publisher", "player", "game-server"};
    for (const Parameter *const *each = route->query; each && *each; each++)
        json_array_append_new(parameters, describe_parameter(*each));
    json_t *operation = json_pack("{ss* so so}", "summary", route->summary, "parameters",
                                  parameters, "responses", describe_responses(route));
    row_set(operation, "security",
            route->access == ACCESS_ANYONE ? json_array()
                                           : json_pack("[{s[]}]", SCHEMES[route->access]));
    if (route->max_body_bytes)
        row_set(operation, "requestBody",
                json_pack("{so so}", "description",
                          json_sprintf("At most %lld bytes", (long long)route->max_body_bytes),
                          "content", describe_content(route->consumes, route->body_schema)));
    return operation;
}

static void describe_route(const Route *route, json_t *paths) {
    json_t *parameters = json_array();
    AUTO_FREE char *path = describe_path(route->path, parameters);
    AUTO_FREE char *method = text_copy(route->method);
    for (char *letter = method; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (!json_object_get(paths, path))
        row_set(paths, path, json_object());
    row_set(json_object_get(paths, path), method, describe_operation(route, parameters));
}

bool openapi_get(Request *request, Error *err) {
    const char *frame = www_file_text("openapi.json");
    json_t *description = NULL;
    if (!json_parse(frame, strlen(frame), &description, err))
        return error_wrap(err, "www/openapi.json");
    row_set_text(json_object_get(description, "info"), "version", KERBSIDE_VERSION);
    for (const Route *const *table = ROUTE_TABLES; *table; table++)
        for (const Route *route = *table; route->path; route++)
            describe_route(route, json_object_get(description, "paths"));
    return request_reply_json(request, 200, description);
}
