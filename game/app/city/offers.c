#include "game/app/city/counter.h"

#include "common/text.h"

#define CAR_REACH_M 9.0f
#define FOOT_REACH_M 4.5f
#define SLOW_ENOUGH_MPS 4.0f

/* Whoever adds a place's screen lists it here. */
static const ScreenType *const PLACE_SCREENS[PLACE_KIND_COUNT] = {0};

static bool is_at(const Place *place, const CityStatus *status) {
    Vec3 position = status->pose.position;
    return vec3_distance(position, place->stop.position) < CAR_REACH_M ||
           (!status->in_car && vec3_distance(position, place->door.position) < FOOT_REACH_M);
}

Offer offer_here(const Town *town, const CityStatus *status) {
    Offer offer = {0};
    if (vec3_length(status->velocity_mps) > SLOW_ENOUGH_MPS || status->in_car != status->driving)
        return offer;
    for (const Place *place = town->places; place < town->places + town->place_count; place++)
        if (PLACE_SCREENS[place->kind] && is_at(place, status)) {
            offer = (Offer){.screen = PLACE_SCREENS[place->kind], .place = place};
            text_store(offer.text, sizeof offer.text, place->title);
        }
    return offer;
}
