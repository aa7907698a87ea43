/* Forms that pages post. */
#pragma once

#include "webd/api/sessions.h"
#include "webd/http/request.h"

/* For the row of a route that takes one. */
#define FORM .max_body_bytes = 8192, .consumes = TYPE_FORM

/* An object of the fields. Those that are not text are left out. */
json_t *form_read(const Request *request);

/* Whether it came privately, and not from another site's page. */
bool form_may_carry_password(const Request *request);

/* Checks its `name` and `password` fields, as session_check_password does. */
bool form_check_login(Request *request, const json_t *form, Account *account, bool *accepted,
                      Error *err);
