/* Values to and from a record. One function that carries each of a thing's values in turn both
 * writes and reads it, so the two cannot disagree. What is read is forced into its range. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"
#include "game/net/wire/record.h"

typedef struct {
    Record *out;      /* set one of the two */
    const Record *in; /* values that it lacks are zeros */
    const Assets *assets;
    int next;
} Carrier;

void carry_int(Carrier *carrier, int32_t *value, int32_t min, int32_t max);
void carry_bool(Carrier *carrier, bool *value);
/* To the nearest 1 / `steps`. */
void carry_float(Carrier *carrier, float *value, float steps, float min, float max);
void carry_vec3(Carrier *carrier, Vec3 *value, float steps, float reach);
/* `steps` are to the metre, and the rotation is as fine as that at 16 m. */
void carry_pose(Carrier *carrier, Pose *pose, float steps);
/* By its name's hash. It may be NULL, as is one that the reader lacks. */
void carry_asset(Carrier *carrier, const void **asset, const AssetKind *kind);
