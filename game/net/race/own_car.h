/* The player's own car, which is simulated here so that it answers at once. */
#pragma once

#include "game/net/client/reckoning.h"
#include "game/net/race/records.h"

typedef struct {
    int seat;
    Record word;       /* the server's last */
    BodyMotion motion; /* as predicted, before any smoothing */
    Smoothing smoothing;
    int32_t knock_tick; /* the last, here or on the server */
    bool ghostly;       /* as its body is */
} OwnCar;

void own_car_start(OwnCar *own, Race *race, int seat);
/* Back to the server's last word. */
void own_car_rewind(OwnCar *own, Race *race);
/* One tick of it alone, among whatever stands in the race's physics. */
void own_car_drive(OwnCar *own, Race *race, Input input);
/* What the AI would press now. */
Input own_car_autopilot(const OwnCar *own, Race *race);

/* Walls slow it at once, and dents wait for the server's word. It needs no race. */
void own_car_feel_contacts(const Sim *sim, const CarParts *car);
