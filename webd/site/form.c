#include "webd/site/form.h"

#include <string.h>

#include "common/text.h"
#include "webd/names.h"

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

bool form_check_login(Request *request, const json_t *form, Account *account, bool *accepted,
                      Error *err) {
    *account = name_look_up(request_db(request), request_product(request)->id,
                            json_text_at(form, "name", ""));
    return session_check_password(request, account, json_text_at(form, "password", ""), accepted,
                                  err);
}
