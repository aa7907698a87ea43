/* A CityInput as it is sent. A request stays in every input until the next is made, so that no
 * lost packet can lose it, and its serial says when it is new. */
#pragma once

#include "game/sim/city/city_input.h"

typedef struct {
    uint8_t serial, kind, amount;
    int8_t z_4m; /* tells a bridge from the road under it */
    int16_t x_m, y_m;
} SentRequest;

typedef struct {
    Input drive;
    int8_t walk_x, walk_y;
    uint8_t keys;
    uint8_t spare; /* always 0 */
    SentRequest request;
} CityControls;

/* Keeps the last request if the input has none. */
void city_controls_update(CityControls *controls, const CityInput *input);
bool city_controls_are_possible(const void *controls);
/* Without the request. */
CityInput city_controls_input(const CityControls *controls);
CityRequest city_controls_request(const CityControls *controls);
