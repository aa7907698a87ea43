/* The career's state, and what its own files ask of each other. */
#pragma once

#include "game/sim/city/career/career.h"
#include "game/sim/city/career/save.h"
#include "game/sim/city/career/truck_bed.h"

enum { MAX_LOADS = 3, MAX_RACE_GATES = 96, MAX_RACE_RECORDS = 256, MAX_STORED_CARS = 64 };
enum { MOST_TICKS_OUT_OF_CAR = 15 * TICKS_PER_SECOND, SLOWING_TICKS = 3 * TICKS_PER_SECOND };

typedef struct {
    const Car *car; /* NULL for an empty bay */
    CarRecord record;
    Entity entity;  /* only while the player is near */
    bool impounded; /* it is towed home once the player is away from it */
} OwnedCar;

typedef enum { PIECE_ABOARD, PIECE_FALLING, PIECE_LOOSE } PieceState;

typedef struct {
    Entity entity;
    PieceState state;
    Vec3 velocity_mps; /* a tick ago */
} Piece;

typedef struct {
    Entity truck; /* {0} if the load is not in use */
    Pose pose;    /* the truck's */
    TruckBed bed;
    Piece pieces[MAX_CARGO_PIECES];
    int count;
} Load;

typedef struct {
    DeliveryOrder order;
    Entity truck; /* {0} if none is running */

    Pose footing; /* where the truck last stood on its wheels */
} Delivery;

typedef struct {
    Vec3 at, forward;
    float distance_m, radius_m;
} RaceGate;

/* A street race as it lies in this town. The last gate is the finishing line. */
typedef struct {
    const StreetRace *race;
    Course *course;
    Pose start;
    RaceGate gates[MAX_RACE_GATES];
    int gate_count;
} RaceRoute;

typedef struct {
    Entity car;
    Color paint; /* as at the bidding, since the car may be gone by the result */
    bool arrived, out;
    bool fetched; /* it was put on the grid, and did not drive there */
    float progress_m;
    int time_ms;
} Entrant;

typedef struct {
    StreetRacePhase phase;
    const RaceRoute *route;
    int phase_tick; /* when the phase began */
    int start_tick;
    int blackout_ticks;            /* that are left */
    bool turned;                   /* the player, to face the course; it is tried once */
    Entrant entrants[MAX_BIDDERS]; /* the player first */
    int count;
    Bidding bidding;
    int lent; /* of the player's stake */
    int gates_passed, ticks_out_of_car;
    bool won;
    int winnings;
    const char *ending;
} RaceMeet;

typedef struct {
    char race[NAME_BYTES];
    int32_t wins;
} RaceRecord;

struct Career {
    const CareerRules *rules;
    int money, revision;
    MoneyChange change;
    int change_tick;
    Word flags[MAX_FLAGS];
    RaceRecord records[MAX_RACE_RECORDS];
    int flag_count, record_count;

    OwnedCar cars[MAX_OWNED_CARS];
    /* Saved cars that the data lacks, or the garage has no room for. */
    CarRecord stored[MAX_STORED_CARS];
    int stored_count;

    const Place *place; /* that the player has stopped at */
    Entity last_driven;
    Pose footing; /* where the player, or the car that they drive, last stood firmly */

    Load loads[MAX_LOADS];
    Delivery delivery;
    int32_t deliveries_taken;

    RaceRoute routes[MAX_STREET_RACES];
    int route_count;
    const StreetRace *invited;
    RaceMeet meet;

    struct json_t *opened; /* the sections of the save that the city began from, or NULL */
};

/* career.c */
void career_tell(City *city, CityEventKind kind, const char *name, float amount);
/* As career_charge, and tells the player if they have too little. */
bool career_buy(City *city, int price, const char *what);
void career_note_win(City *city, const StreetRace *race);
bool player_has_stopped(const City *city);

/* garage.c */
const Place *town_place_of_kind(const Town *town, PlaceKind kind);
Vec3 car_position(const City *city, Entity car);
bool spot_is_clear(const City *city, Vec3 at);
/* The paint and damage that any car has now, with no papers. */
CarRecord record_of_found_car(const City *city, Entity car);
/* {0} if the pool is used up. */
Entity spawn_recorded_car(City *city, const CarRecord *record, Pose pose, uint32_t keepers);
/* Both give NO_CAR if there is none. */
int garage_number_of(const City *city, Entity car);
int garage_free_bay(const City *city);
/* The player's own that they sit in, or else the nearest that is within reach. */
int garage_car_at_hand(const City *city);
bool garage_car_is_busy(const City *city, int number);
/* Makes its entity now, however far away it is. */
Entity garage_bring_out(City *city, int number);
/* Takes its entity from the streets, and stands whoever is in it beside it. */
void garage_put_away(City *city, int number);
void garage_tow_home(City *city, int number);
void garage_step(City *city);

/* shops.c */
void shops_take_request(City *city, const CityRequest *request);

/* cargo.c */
void cargo_reserve(City *city);
void cargo_step(City *city);

/* delivery.c */
/* The truck that the player has brought there, or {0}. */
Entity depot_own_truck(const City *city, const Place *depot);
/* Gives their number. They stay the same until one is taken. */
int depot_offers(const City *city, const Place *depot, DeliveryOrder *offers);
/* Sets a delivery going on a truck that is there already. */
bool delivery_load(City *city, const DeliveryOrder *order, Entity truck, int pieces);
bool delivery_uses_own_truck(const City *city, Entity truck);
void delivery_fail(City *city, const char *why);
void delivery_step(City *city, const CityRequest *request);

/* race_route.c */
void race_routes_make(City *city);
void race_routes_free(Career *career);
/* Entrant 0, the player, starts in front, so that rivals line up behind without passing them. */
Pose race_route_slot(const RaceRoute *route, int entrant);
const RaceRoute *race_route_of(const City *city, const StreetRace *race);
/* The one whose start the player has stopped at, or NULL. */
const RaceRoute *race_route_at_hand(const City *city);

/* race_entry.c */
RaceBar race_entry_bar(const City *city, const StreetRace *race);

/* race_gathering.c */
/* True once everyone is on the grid. */
bool race_gathering_step(City *city);
/* From 0 to 1. */
float race_gathering_darkness(const RaceMeet *meet);

/* race_run.c */
void race_run_begin(City *city);
void race_run_step(City *city);
int race_run_time_ms(const City *city);
/* From 1; 0 for one who is not racing. */
int race_run_position(const RaceMeet *meet, int entrant);
void race_run_lose(City *city, const char *ending);

/* street_race.c */
void race_meet_hold_player(City *city);
void race_meet_dismiss_rivals(City *city);
/* Whatever the phase: a stake that is in the pot is lost. */
void race_meet_leave(City *city, const char *ending);
void race_meet_step(City *city, const CityRequest *request);

/* saved_career.c */
extern const SaveSection CAREER_SAVE;
/* Gives the player all that a decoded section holds; NULL is a new game. Returns the car that they
 * were driving, or {0}. */
Entity career_unpack(City *city, const void *value);
/* Then the player joins where the career's footing is, at the wheel of `driven` unless that is {0}.
 */
void career_join(City *city, Entity driven);
