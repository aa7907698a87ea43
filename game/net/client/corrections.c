#include "game/net/client/corrections.h"

#include <math.h>
#include <stdlib.h>

void corrections_free(Corrections *corrections) {
    free(corrections->clear_m.items);
    free(corrections->in_contact_m.items);
}

static json_t *millimetres(const float *metres, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_integer((json_int_t)ceilf(1000 * metres[i])));
    return list;
}

json_t *corrections_json(const Corrections *corrections) {
    return json_pack("{so so}", "clear",
                     millimetres(corrections->clear_m.items, corrections->clear_m.count),
                     "in_contact",
                     millimetres(corrections->in_contact_m.items, corrections->in_contact_m.count));
}
