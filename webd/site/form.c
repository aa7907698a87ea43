#include "webd/site/form.h"

#include <string.h>

#include "common/text.h"

json_t *form_read(const Request *request) {
    json_t *form = json_object();
    AUTO_FREE char *text = text_copy(buffer_text(request_body(request)));
    for (char *plus = text; (plus = strchr(plus, '+'));)
        *plus = ' ';
    for (char *rest = text, *field; (field = strtok_r(rest, "&", &rest));) {
        char *value = strchr(field, '=');
        if (!value)
            continue;
        *value++ = '\0';
        MHD_http_unescape(value);
        json_object_set_new(form, field, json_string(value));
    }
    return form;
}

bool form_may_carry_password(const Request *request) {
    const char *origin = request_header(request, "Sec-Fetch-Site");
    return request_is_private(request) && !(origin && text_equal(origin, "cross-site"));
}
