/* Who has each seat of a shared city: where they arrive, and what becomes of them if they drop out.
 */
#pragma once

#include "game/net/city/city_controls.h"
#include "game/net/mode.h"
#include "game/sim/city/city.h"

/* How long a seat is kept for someone who has gone. */
enum { SEAT_KEPT_TICKS = 60 * TICKS_PER_SECOND };

typedef struct {
    char name[NET_NAME_BYTES];
    Entity car;     /* that they were given */
    bool connected; /* otherwise since `left_tick` */
    int left_tick, played_ticks;
    bool stood_in_for; /* by the autopilot, unasked */
    uint8_t request_serial;
    int next_request_tick;
} Resident;

typedef struct {
    City *city;
    Resident seats[MAX_SEATS];
} Residents;

/* As a GameMode's. */
int residents_join(Residents *residents, const Entrant *entrant);
void residents_leave(Residents *residents, int seat);
/* Steps the city. Each input is a CityControls, or NULL. */
void residents_step(Residents *residents, const void *const inputs[MAX_SEATS]);
