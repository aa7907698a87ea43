#include "game/net/city/city_publisher.h"

#include <string.h>

#include "game/sim/city/people/doing.h"
#include "game/sim/city/police/police.h"
#include "game/sim/components/transform.h"

enum {
    FRAMES_A_ROSTER = 10,
    EVENT_STALE_TICKS = 5 * TICKS_PER_SECOND,
};

#define CARS_SEEN_M 200.0f
#define EFFECTS_SEEN_M 100.0f
#define PROPS_SEEN_M 80.0f
#define PEOPLE_SEEN_M (PEOPLE_SIGHT_M + 8)
/* Within these, each change is wanted in the frame that it is made. */
#define CARS_WATCHED_M 40.0f
#define PEOPLE_WATCHED_M 20.0f
#define INTEREST_OWN 50.0f

void city_publisher_open(CityPublisher *publisher, const Residents *residents) {
    publisher->residents = residents;
    publisher->city = residents->city;
    publisher->cars = (Roll){CITY_SLOT_CARS, SHARED_CARS};
    publisher->people = (Roll){CITY_SLOT_PEOPLE, SHARED_PEOPLE};
    publisher->props = (Roll){CITY_SLOT_PROPS, SHARED_PROPS};
}

void city_publisher_close(CityPublisher *publisher) {
    roll_free(&publisher->cars);
    roll_free(&publisher->people);
    roll_free(&publisher->props);
    city_snapshot_free(&publisher->scratch);
}

/* Clients make these for themselves, in step with the feet that they draw. */
static bool is_footstep(const Assets *assets, const Effect *effect) {
    AssetList personas = assets_of_kind(assets, &PERSONA_KIND);
    for (int i = 0; effect && i < personas.count; i++)
        if (((const Persona *)personas.items[i])->effects.step.target == effect)
            return true;
    return false;
}

static void note_effects(CityPublisher *publisher) {
    const Sim *sim = &publisher->city->sim;
    Snapshot *noted = &publisher->scratch.world;
    snapshot_begin(noted);
    snapshot_note_events(noted, sim, (Featured){0});
    for (size_t i = 0; i < noted->started.count; i++) {
        TimedEffect effect = {sim->tick, noted->started.items[i]};
        if (!is_footstep(sim->assets, effect.source.effect))
            recent_effects_note(&publisher->effects, &effect);
    }
}

/* The others come in bursts, and are seen and heard as effects. */
static bool is_for_the_hud(const CityEvent *event) {
    return event->player != NO_PLAYER && event->kind != EVENT_HOOTED &&
           event->kind != EVENT_CRASHED && event->kind != EVENT_BROKE_PROP;
}

void city_publisher_note_tick(CityPublisher *publisher) {
    const City *city = publisher->city;
    note_effects(publisher);
    for (int i = 0; i < city->heard.count; i++) {
        const CityEvent *event = &city->heard.items[i];
        if (!is_for_the_hud(event))
            continue;
        ToldSeat *told = &publisher->seats[event->player];
        int index = told->event_count++ % EVENTS_A_SEAT;
        told->events[index] = (NumberedEvent){told->event_count, *event};
        told->event_ticks[index] = city->sim.tick;
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Player *player = &city->players[seat];
        if (player->driving && (player->input.drive.buttons & BUTTON_RESPAWN ||
                                vehicle_was_knocked(&city->sim, player->car)))
            publisher->seats[seat].self.knock_tick = city->sim.tick;
    }
}

static Moves moves_of(const City *city, const Player *player, const Person *person) {
    if (person->stance == STANCE_FREE)
        return person->restrained || person_is_busy(person) ? MOVES_NOTHING : MOVES_FEET;
    bool at_the_wheel = person->stance == STANCE_SEATED && person->seat.seat == SEAT_DRIVER;
    return at_the_wheel && !player->autopilot && !car_is_boarding(city, person->seat.car)
               ? MOVES_CAR
               : MOVES_NOTHING;
}

static void publish_self(CityPublisher *publisher, int seat, Ledger *ledger) {
    const City *city = publisher->city;
    const World *world = city->sim.world;
    const Player *player = &city->players[seat];
    const Person *person = crowd_find(city, player->person);
    CarSeat place = person_seat(city, player->person);
    SelfNews *self = &publisher->seats[seat].self;
    *self = (SelfNews){moves_of(city, player, person),
                       roll_number(&publisher->people, player->person),
                       roll_number(&publisher->cars, place.car),
                       place.car.generation && place.seat == SEAT_DRIVER,
                       player->input.keys,
                       self->knock_tick};
    Record record = {0};
    Carrier carrier = {&record};
    Walker walker = person->walker;
    const Body *body = world_state(world, place.car, BODY);
    carry_self_news(&carrier, self);
    if (self->moves == MOVES_FEET)
        carry_walker(&carrier, &walker);
    if (self->moves == MOVES_CAR && body) {
        const Transform *transform = world_state(world, place.car, TRANSFORM);
        carry_town_cockpit(&carrier, world_state(world, place.car, VEHICLE),
                           &(BodyMotion){transform->pose, body->velocity_mps, body->spin_radps});
    }
    ledger_put(ledger, CITY_SLOT_SELF + seat, &record);
}

static void publish_hud(CityPublisher *publisher, int seat, Ledger *ledger) {
    const City *city = publisher->city;
    const Player *player = &city->players[seat];
    CitySnapshot *scratch = &publisher->scratch;
    scratch->world.running.count = scratch->status.pins.count = 0;
    police_fill_snapshot(city, seat, scratch);
    const Goal *goal = player_goal(player);
    CityStanding standing = {(city->day_ticks + TICKS_PER_DAY - city->sim.tick % TICKS_PER_DAY) %
                                 TICKS_PER_DAY,
                             player->autopilot, scratch->status.police, goal ? *goal : (Goal){0},
                             player->goals[GOAL_WAYPOINT]};
    Talk talk = player->talk;
    Record numbers = {0}, words = {0};
    carry_standing(&(Carrier){&numbers}, &standing);
    carry_talk(&(Carrier){&words}, &talk, city->sim.tick);
    ledger_put(ledger, CITY_SLOT_STANDING + seat, &numbers);
    ledger_put(ledger, CITY_SLOT_TALK + seat, &words);

    ToldSeat *told = &publisher->seats[seat];
    while (told->events_published != told->event_count) {
        int index = told->events_published++ % EVENTS_A_SEAT;
        Record record = {0};
        carry_event(&(Carrier){&record}, &told->events[index]);
        ledger_put(ledger, CITY_SLOT_EVENTS + seat * EVENTS_A_SEAT + index, &record);
    }
}

static void publish_roster(const CityPublisher *publisher, int seat, Ledger *ledger) {
    const Player *player = &publisher->city->players[seat];
    const Resident *resident = &publisher->residents->seats[seat];
    RosterEntry entry = {player->position, roll_number(&publisher->people, player->person),
                         !resident->connected};
    memcpy(entry.name, resident->name, sizeof entry.name);
    Record record = {0};
    if (player->present)
        carry_roster_entry(&(Carrier){&record}, &entry);
    ledger_put(ledger, CITY_SLOT_ROSTER + seat, &record);
}

void city_publisher_publish(CityPublisher *publisher, Ledger *ledger) {
    city_publish_streets(publisher, ledger);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if ((publisher->frames + seat) % FRAMES_A_ROSTER == 0)
            publish_roster(publisher, seat, ledger);
        if (!publisher->city->players[seat].present)
            continue;
        publish_self(publisher, seat, ledger);
        publish_hud(publisher, seat, ledger);
    }
    recent_effects_publish(&publisher->effects, &publisher->effects_published, ledger,
                           CITY_SLOT_EFFECTS);
    publisher->frames++;
}

static float interest_in_seats(const CityPublisher *publisher, int seat, int slot) {
    if (slot >= CITY_SLOT_EVENTS) {
        int index = slot - CITY_SLOT_EVENTS - seat * EVENTS_A_SEAT;
        bool fresh = index >= 0 && index < EVENTS_A_SEAT &&
                     publisher->city->sim.tick - publisher->seats[seat].event_ticks[index] <
                         EVENT_STALE_TICKS;
        return fresh ? INTEREST_OWN : 0;
    }
    if (slot >= CITY_SLOT_ROSTER)
        return 0.25f;
    if (slot % MAX_SEATS != seat)
        return 0;
    return slot < CITY_SLOT_STANDING ? INTEREST_VITAL : INTEREST_OWN;
}

static float away_m(const Roll *roll, int number, Vec3 eye) {
    return level_distance_m(roll->entries.items[number].position, eye);
}

static float by_nearness(float distance_m, float watched_m, float seen_m, bool has_player) {
    if (distance_m > seen_m)
        return INTEREST_HIDDEN;
    return (has_player ? 2.0f : 1.0f) * clampf(watched_m / maxf(distance_m, 1), 0.2f, 4);
}

float city_publisher_interest(const CityPublisher *publisher, int seat, int slot) {
    if (seat == NO_SEAT)
        return 0;
    const SelfNews *self = &publisher->seats[seat].self;
    Vec3 eye = publisher->city->players[seat].position;
    if (slot < CITY_SLOT_EFFECTS)
        return interest_in_seats(publisher, seat, slot);
    if (slot < CITY_SLOT_STREETS) {
        const TimedEffect *effect = &publisher->effects.items[slot - CITY_SLOT_EFFECTS];
        bool wanted = publisher->city->sim.tick - effect->tick < EFFECT_STALE_TICKS &&
                      level_within(eye, effect->source.pose.position, EFFECTS_SEEN_M);
        return wanted ? 2 : 0;
    }
    if (slot < CITY_SLOT_CARS)
        return 1;
    if (slot < CITY_SLOT_PEOPLE) {
        int number = slot - CITY_SLOT_CARS;
        if (number == self->car)
            return self->moves == MOVES_CAR ? 0.5f : INTEREST_OWN;
        return by_nearness(away_m(&publisher->cars, number, eye), CARS_WATCHED_M, CARS_SEEN_M,
                           publisher->told_cars[number].has_player);
    }
    if (slot < CITY_SLOT_PROPS) {
        int number = slot - CITY_SLOT_PEOPLE, player = publisher->told_people[number].player;
        return player == seat ? INTEREST_OWN
                              : by_nearness(away_m(&publisher->people, number, eye),
                                            PEOPLE_WATCHED_M, PEOPLE_SEEN_M, player != NO_PLAYER);
    }
    return by_nearness(away_m(&publisher->props, slot - CITY_SLOT_PROPS, eye), PEOPLE_WATCHED_M,
                       PROPS_SEEN_M, false);
}
