#include "game/net/race/street_props.h"

#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"

enum { MOST_SPOTS = 8 * sizeof(Displaced) };

#define IN_PLACE_M 0.05f

typedef struct {
    const World *world;
    bool *standing;
    Displaced displaced;
} Survey;

static void survey_spot(void *context, int number, const PropSpot *spot, Entity *entity) {
    Survey *survey = context;
    const Transform *transform = world_state(survey->world, *entity, TRANSFORM);
    bool in_place = transform &&
                    vec3_distance(transform->pose.position, spot->pose.position) < IN_PLACE_M &&
                    vec3_distance(pose_to_world(transform->pose, VEC3_UP),
                                  pose_to_world(spot->pose, VEC3_UP)) < IN_PLACE_M;
    if (in_place && entity->index < MAX_SLOTS)
        survey->standing[entity->index] = true;
    if (!in_place && number < MOST_SPOTS)
        survey->displaced.words[number / 32] |= 1U << number % 32;
}

void street_props_publish(PropStream *stream, const World *world, bool standing[MAX_SLOTS],
                          Ledger *ledger, int first_slot) {
    Survey survey = {world};
    survey.standing = standing;
    prop_stream_visit(stream, survey_spot, &survey);
    for (int index = 0; index < STREET_SLOTS; index++) {
        Record record = {0};
        for (int i = 0; i < WORDS_A_STREET_SLOT; i++) {
            record.values[i] = (int32_t)survey.displaced.words[index * WORDS_A_STREET_SLOT + i];
            record.count = record.values[i] ? WORDS_A_STREET_SLOT : record.count;
        }
        ledger_put(ledger, first_slot + index, &record);
    }
}

void street_props_take(Displaced *displaced, int index, const Record *record) {
    for (int i = 0; i < WORDS_A_STREET_SLOT; i++)
        displaced->words[index * WORDS_A_STREET_SLOT + i] =
            i < record->count ? (uint32_t)record->values[i] : 0;
}

typedef struct {
    const Displaced *displaced;
    World *world;
    bool for_walking;
} Upkeep;

static void mirror_spot(void *context, int number, const PropSpot *spot, Entity *entity) {
    const Upkeep *upkeep = context;
    const Body *body = world_state(upkeep->world, *entity, BODY);
    if (number < MOST_SPOTS && upkeep->displaced->words[number / 32] >> number % 32 & 1)
        world_destroy(upkeep->world, *entity);
    else if (!world_type_of(upkeep->world, *entity))
        *entity = world_spawn(upkeep->world, &(Spawn){spot->type, spot->pose, .at_rest = true});
    else if (body && upkeep->for_walking && !body->handle)
        body_restored(upkeep->world, *entity);
    else if (body && !upkeep->for_walking && body->mass_kg > 0)
        body_stop(upkeep->world, *entity);
}

void street_props_mirror(const Displaced *displaced, PropStream *stream, World *world,
                         bool for_walking) {
    world_flush(world);
    prop_stream_visit(stream, mirror_spot, &(Upkeep){displaced, world, for_walking});
    world_flush(world);
}
