#include "game/sim/city/events.h"

#include <stdarg.h>
#include <stdio.h>

#include "game/sim/city/city.h"

const char *const EVENT_NAMES[EVENT_KIND_COUNT + 1] = {
    [EVENT_NOTICE] = "notice",
    [EVENT_CRASHED] = "crashed",
    [EVENT_RAMMED] = "rammed",
    [EVENT_BROKE_PROP] = "broke_prop",
    [EVENT_REACHED_WAYPOINT] = "reached_waypoint",
    [EVENT_RAN_RED_LIGHT] = "ran_red_light",
    [EVENT_HOOTED] = "hooted",
    [EVENT_ROAD_RAGE] = "road_rage",
    [EVENT_TAXI_CAME] = "taxi_came",
    [EVENT_TAXI_ARRIVED] = "taxi_arrived",

    /* People. */
    [EVENT_KNOCKED_OVER] = "knocked_over",
    [EVENT_TOOK_CAR] = "took_car",
    [EVENT_GOT_IN] = "got_in",
    [EVENT_GOT_OUT] = "got_out",
    [EVENT_DRESSED] = "dressed",

    /* Money and cars. */
    [EVENT_MONEY] = "money",
    [EVENT_BOUGHT_CAR] = "bought_car",
    [EVENT_SOLD_CAR] = "sold_car",
    [EVENT_WORKED_ON_CAR] = "worked_on_car",
    [EVENT_CARGO_SPILLED] = "cargo_spilled",
    [EVENT_DELIVERED] = "delivered",
    [EVENT_DELIVERY_FAILED] = "delivery_failed",
    [EVENT_RACE_STARTED] = "race_started",
    [EVENT_RACE_GATE] = "race_gate",
    [EVENT_RACE_WON] = "race_won",
    [EVENT_RACE_LOST] = "race_lost",

    /* The police and the story. */
    [EVENT_SAID] = "said",
    [EVENT_PHONE_RANG] = "phone_rang",
    [EVENT_SCENE] = "scene",
    [EVENT_CUT] = "cut",
    [EVENT_SCRIPT_FAILED] = "script_failed",
    [EVENT_OFFENCE] = "offence",
    [EVENT_WANTED] = "wanted",
    [EVENT_ESCAPED] = "escaped",
    [EVENT_ARRESTED] = "arrested",
    [EVENT_RELEASED] = "released",
    [EVENT_MISSION_STARTED] = "mission_started",
    [EVENT_MISSION_PASSED] = "mission_passed",
    [EVENT_MISSION_FAILED] = "mission_failed",
    [EVENT_MISSION_ABANDONED] = "mission_abandoned",
    [EVENT_OBJECTIVE] = "objective",
};

void city_tell(City *city, const CityEvent *event) {
    if (city->told.count < MAX_EVENTS_A_TICK)
        city->told.items[city->told.count++] = *event;
}

void city_notify(City *city, int player, const char *format, ...) {
    CityEvent event = {EVENT_NOTICE, player};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(event.text, sizeof event.text, format, arguments);
    va_end(arguments);
    city_tell(city, &event);
}

const CityEvent *city_heard(const City *city, CityEventKind kind, int player) {
    for (int i = 0; i < city->heard.count; i++)
        if (city->heard.items[i].kind == kind && city->heard.items[i].player == player)
            return &city->heard.items[i];
    return NULL;
}
