#include "common/text.h"
#include "game/app/city/shops/screens.h"
#include "game/app/city/wardrobe_screen.h"

#define CAR_REACH_M 9.0f
#define FOOT_REACH_M 4.5f
#define SLOW_ENOUGH_MPS 4.0f

/* The places that the career serves. It says which the player is at, since it checks requests. */
static const struct {
    const ScreenType *screen;
    const char *text;
} COUNTERS[PLACE_KIND_COUNT] = {
    [PLACE_HOME] = {&GARAGE_SCREEN, "Home: garage and bed"},
    [PLACE_WORKSHOP] = {&REPAIRS_SCREEN, "Workshop: repairs, paint and parts"},
    [PLACE_DEALER] = {&DEALER_SCREEN, "Buy and sell cars"},
    [PLACE_DEPOT] = {&DEPOT_SCREEN, "Deliveries"},
};

/* Whoever adds a screen for any other kind of place lists it here. */
static const ScreenType *const PLACE_SCREENS[PLACE_KIND_COUNT] = {[PLACE_OUTFITTER] =
                                                                      &WARDROBE_SCREEN};

static bool is_at(const Place *place, const CityStatus *status) {
    Vec3 position = status->pose.position;
    return vec3_distance(position, place->stop.position) < CAR_REACH_M ||
           (!status->in_car && vec3_distance(position, place->door.position) < FOOT_REACH_M);
}

static Offer offer_of(const ScreenType *screen, const Place *place, const char *text) {
    Offer offer = {.screen = screen, .place = place};
    text_store(offer.text, sizeof offer.text, text);
    return offer;
}

/* In a street race nothing is on offer but the race's own screens. */
static Offer race_offer(const RaceStatus *race) {
    if (race->phase == STREET_RACE_BIDDING)
        return (Offer){.screen = &BIDDING_SCREEN, .at_once = true};
    if (race->phase == STREET_RACE_OVER && !race->slowing)
        return (Offer){.screen = &RACE_RESULT_SCREEN, .at_once = true};
    return (Offer){0};
}

Offer offer_here(const Town *town, const CityStatus *status) {
    const CareerStatus *career = &status->career;
    if (career->race.phase != STREET_RACE_NONE)
        return race_offer(&career->race);
    if (career->start)
        return offer_of(&RACE_START_SCREEN, NULL, career->start->title);
    if (career->place)
        return offer_of(COUNTERS[career->place->kind].screen, career->place,
                        COUNTERS[career->place->kind].text);
    if (vec3_length(status->velocity_mps) > SLOW_ENOUGH_MPS || status->in_car != status->driving)
        return (Offer){0};
    for (const Place *place = town->places; place < town->places + town->place_count; place++)
        if (PLACE_SCREENS[place->kind] && is_at(place, status))
            return offer_of(PLACE_SCREENS[place->kind], place, place->title);
    return (Offer){0};
}

const char *offer_way_out(const CareerStatus *career, CityRequest *request) {
    StreetRacePhase phase = career->race.phase;
    bool racing = phase != STREET_RACE_NONE && phase != STREET_RACE_OVER;
    *request = (CityRequest){racing ? REQUEST_LEAVE_RACE : REQUEST_DROP_DELIVERY};
    return racing ? "Give up the race" : career->delivery.cargo ? "Give up the delivery" : NULL;
}
