#include "game/net/city/city_controls.h"

#include <assert.h>

#include "game/net/protocol.h"

static_assert(sizeof(CityControls) == MAX_INPUT_BYTES, "it is sent byte by byte, with no padding");

enum { ALL_KEYS = KEY_DOOR | KEY_JUMP | KEY_RUN | KEY_HORN | KEY_SKIP, MOST_AMOUNT = 2 };

#define Z_STEP_M 4.0f

static int16_t whole_m(float metres) {
    return (int16_t)roundf(clampf(metres, -INT16_MAX, INT16_MAX));
}

/* The others are for a career or a story, which a shared city has not. */
static bool is_shared(RequestKind kind) {
    return kind == REQUEST_WAYPOINT || kind == REQUEST_NO_WAYPOINT || kind == REQUEST_AUTOPILOT ||
           kind == REQUEST_TAXI;
}

void city_controls_update(CityControls *controls, const CityInput *input) {
    const CityRequest *request = &input->request;
    *controls = (CityControls){input->drive, input->walk_x, input->walk_y, input->keys,
                               .request = controls->request};
    if (is_shared(request->kind))
        controls->request = (SentRequest){
            (uint8_t)(controls->request.serial + 1),
            (uint8_t)request->kind,
            (uint8_t)request->amount,
            (int8_t)roundf(clampf(request->at.z / Z_STEP_M, -INT8_MAX, INT8_MAX)),
            whole_m(request->at.x),
            whole_m(request->at.y),
        };
}

bool city_controls_are_possible(const void *bytes) {
    const CityControls *controls = bytes;
    const SentRequest *request = &controls->request;
    return controls->drive.steer >= -INPUT_FULL_STEER && controls->walk_x >= -INPUT_FULL_STEER &&
           controls->walk_y >= -INPUT_FULL_STEER && !(controls->keys & ~ALL_KEYS) &&
           controls->spare == 0 && request->amount <= MOST_AMOUNT &&
           (request->kind == REQUEST_NONE || is_shared(request->kind));
}

CityInput city_controls_input(const CityControls *controls) {
    return (CityInput){controls->drive, controls->walk_x, controls->walk_y, controls->keys};
}

CityRequest city_controls_request(const CityControls *controls) {
    const SentRequest *sent = &controls->request;
    return (CityRequest){sent->kind, .amount = sent->amount,
                         .at = {sent->x_m, sent->y_m, (float)sent->z_4m * Z_STEP_M}};
}
