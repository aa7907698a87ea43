/* Puts a server's city in its ledger, and says what each player wants of that. */
#pragma once

#include "game/net/city/city_records.h"
#include "game/net/city/residents.h"
#include "game/net/city/roll.h"
#include "game/net/client/reckoning.h"

/* What was last said of how each moves. */
typedef struct {
    int32_t birth;
    CarMotion motion;
    Reckoning guess; /* as clients go on from it */
    bool has_player;
} ToldCar;

typedef struct {
    int32_t birth;
    PersonMotion motion;
    int player;
} ToldPerson;

typedef struct {
    SelfNews self;
    NumberedEvent events[EVENTS_A_SEAT];
    int event_ticks[EVENTS_A_SEAT];
    int32_t event_count, events_published;
} ToldSeat;

typedef struct {
    const Residents *residents;
    City *city;
    unsigned frames;
    Roll cars, people, props;
    ToldCar told_cars[SHARED_CARS];
    ToldPerson told_people[SHARED_PEOPLE];
    ToldSeat seats[MAX_SEATS];
    RecentEffects effects;
    unsigned effects_published;
    CitySnapshot scratch;
} CityPublisher;

/* It starts as zeros. */
void city_publisher_open(CityPublisher *publisher, const Residents *residents);
void city_publisher_close(CityPublisher *publisher);
void city_publisher_note_tick(CityPublisher *publisher);
void city_publisher_publish(CityPublisher *publisher, Ledger *ledger);
float city_publisher_interest(const CityPublisher *publisher, int seat, int slot);

/* publish_streets.c: cars, people and props. */
void city_publish_streets(CityPublisher *publisher, Ledger *ledger);
