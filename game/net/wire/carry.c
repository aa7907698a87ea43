#include "game/net/wire/carry.h"

#include <assert.h>

#define WORLD_REACH_M 1e5f

void carry_int(Carrier *carrier, int32_t *value, int32_t min, int32_t max) {
    if (carrier->out) {
        assert(carrier->out->count < MAX_VALUES);
        carrier->out->values[carrier->out->count++] = *value;
        return;
    }
    int32_t read = carrier->next < carrier->in->count ? carrier->in->values[carrier->next++] : 0;
    *value = read < min ? min : read > max ? max : read;
}

void carry_bool(Carrier *carrier, bool *value) {
    int32_t number = *value;
    carry_int(carrier, &number, 0, 1);
    *value = number;
}

void carry_float(Carrier *carrier, float *value, float steps, float min, float max) {
    int32_t number = carrier->out ? (int32_t)floorf(clampf(*value, min, max) * steps + 0.5f) : 0;
    carry_int(carrier, &number, INT32_MIN, INT32_MAX);
    if (carrier->in)
        *value = clampf((float)number / steps, min, max);
}

void carry_vec3(Carrier *carrier, Vec3 *value, float steps, float reach) {
    carry_float(carrier, &value->x, steps, -reach, reach);
    carry_float(carrier, &value->y, steps, -reach, reach);
    carry_float(carrier, &value->z, steps, -reach, reach);
}

void carry_pose(Carrier *carrier, Pose *pose, float steps) {
    Quat *q = &pose->rotation;
    float *parts[] = {&q->x, &q->y, &q->z, &q->w};
    carry_vec3(carrier, &pose->position, steps, WORLD_REACH_M);
    for (int i = 0; i < 4; i++)
        carry_float(carrier, parts[i], 16 * steps, -1, 1);
    if (carrier->in)
        *q = q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w > 0.5f ? quat_unit(*q)
                                                                          : QUAT_IDENTITY;
}

/* FNV-1a, and never 0. Indexes would not do, since they shift with a player's own files. */
static int32_t hash_of(const Asset *asset) {
    uint32_t hash = 2166136261U;
    for (const unsigned char *letter = (const unsigned char *)asset->name; *letter; letter++)
        hash = (hash ^ *letter) * 16777619U;
    return (int32_t)(hash | 1);
}

void carry_asset(Carrier *carrier, const void **asset, const AssetKind *kind) {
    int32_t had = *asset ? hash_of(*asset) : 0, hash = had;
    carry_int(carrier, &hash, INT32_MIN, INT32_MAX);
    if (hash == had)
        return;
    *asset = NULL;
    AssetList list = assets_of_kind(carrier->assets, kind);
    /* Of two with one name, ours is the later. */
    for (int i = list.count - 1; hash && i >= 0 && !*asset; i--)
        if (hash_of(list.items[i]) == hash)
            *asset = list.items[i];
}
