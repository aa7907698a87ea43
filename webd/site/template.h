/* Templates over JSON, in the manner of Mustache. Every value is escaped; there is no raw output.
 *
 *     {{a.b}} {{a|filter}}    a value, looked up from the innermost section outwards; {{.}} is that
 *     {{#a}}...{{/a}}         once for each item of a list, or once inside any other true value
 *     {{?a}}...{{/a}}         if it is true; null, false, 0, "" and [] are not
 *     {{^a}}...{{/a}}         if it is not
 *     {{>name}}               another template
 */
#pragma once

#include "common/json.h"

typedef struct Templates Templates;

Templates *templates_new(void);
void templates_free(Templates **templates);

/* Both strings are borrowed for good. A template must be added after those that it includes. */
bool templates_add(Templates *templates, const char *name, const char *source, Error *err);

void templates_render(const Templates *templates, const char *name, const json_t *model,
                      Buffer *out);
