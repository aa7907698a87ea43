/* How far each frame from the server moved what the player controls. */
#pragma once

#include "common/json.h"
#include "common/memory.h"

typedef struct {
    GROWING(float) clear_m, in_contact_m;
} Corrections;

void corrections_free(Corrections *corrections);
/* Both lists, in millimetres. */
json_t *corrections_json(const Corrections *corrections);
