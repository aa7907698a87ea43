#include "game/sim/city/traffic/mind.h"

void mind_lose_bearings(Mind *mind) {
    mind->itinerary = (Itinerary){.change_to = NO_LANE};
    mind->intent = (Intent){NO_LANE, NO_LANE};
}

void mind_begin(Mind *mind, const City *city, const Errand *errand, uint64_t seed) {
    *mind = (Mind){*errand, {errand->kind, ERRAND_RUNNING, ""}, city->sim.tick, {seed}};
    mind_lose_bearings(mind);
}

void mind_end(Mind *mind, ErrandState state, const char *reason) {
    mind->outcome.state = state;
    mind->outcome.reason = reason;
}

void mind_think(Mind *mind, const Surroundings *around) {
    (void)around;
    mind->stands = true;
}

Controls controls_to_stand(const Vehicle *vehicle, float speed_mps) {
    if (vehicle->drivetrain.gear == GEAR_REVERSE && speed_mps < -0.5f)
        return (Controls){.throttle = INPUT_FULL_PEDAL};
    return (Controls){.throttle = 1, .brake = INPUT_FULL_PEDAL};
}

Controls mind_controls(const Mind *mind, const Vehicle *vehicle, const Body *body, Pose pose) {
    return controls_to_stand(vehicle, seat_in(vehicle, body, pose, mind->limits).speed_mps);
}
