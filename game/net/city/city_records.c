#include "game/net/city/city_records.h"

#include <string.h>

#include "common/text.h"
#include "game/net/wire/packets.h"

#define TOWN_REACH_M 2e4f
#define FASTEST_WALKER_MPS 100.0f
#define LONGEST_WALK_GUESS_S 2.0f
#define LONGEST_FLIGHT_GUESS_S 0.5f

enum { MOST_CLIPS = 255, MOST_LIVERIES = 255, MOST_STARS = 10 };

static void carry_tick(Carrier *carrier, int32_t *tick) {
    carry_int(carrier, tick, 0, MAX_TICK);
}

static void carry_any(Carrier *carrier, int32_t *value) {
    carry_int(carrier, value, INT32_MIN, INT32_MAX);
}

static void carry_heading(Carrier *carrier, float *heading_rad, float steps) {
    float within_a_turn_rad = shorter_turn(*heading_rad, 2 * PI);
    carry_float(carrier, &within_a_turn_rad, steps, -PI, PI);
    if (carrier->in)
        *heading_rad = within_a_turn_rad;
}

/* Four bytes to a value. What is read is fit to print. */
static void carry_text(Carrier *carrier, char *text, size_t size) {
    size_t length = carrier->out ? strnlen(text, size - 1) : 0;
    for (size_t start = 0; start < size; start += 4) {
        uint32_t word = 0;
        for (size_t i = start; i < start + 4 && i < length; i++)
            word |= (uint32_t)(unsigned char)text[i] << 8 * (i - start);
        int32_t value = (int32_t)word;
        carry_any(carrier, &value);
        for (size_t i = start; carrier->in && i < start + 4 && i < size; i++)
            text[i] = (char)((uint32_t)value >> 8 * (i - start));
    }
    if (!carrier->in)
        return;
    text[size - 1] = '\0';
    text_make_printable(text);
}

/* Values that change together are kept together, since a group that is as it was costs one bit. */
void carry_car_news(Carrier *carrier, CarNews *news) {
    CarMotion *motion = &news->motion;
    const void *car = news->car;
    carry_tick(carrier, &motion->tick);
    carry_body(carrier, &motion->body, 1);
    carry_float(carrier, &motion->rpm, 1.0f / 128, 0, 30000);
    carry_float(carrier, &motion->steer_rad, 16, -2, 2);
    carry_float(carrier, &motion->throttle, 2, 0, 1);
    carry_float(carrier, &motion->skid, 4, 0, 1);
    carry_int(carrier, &motion->gear, GEAR_NEUTRAL, INT8_MAX);
    carry_bool(carrier, &motion->airborne);
    carry_bool(carrier, &news->braking);
    carry_bool(carrier, &news->nitro_burning);
    for (size_t door = 0; door < COUNT_OF(news->doors_rad); door++)
        carry_float(carrier, &news->doors_rad[door], 4, 0, FLAP_WIDEST_RAD);
    carry_damage(carrier, &news->damage);
    carry_bool(carrier, &news->siren);
    carry_bool(carrier, &news->light_bar_off);
    carry_any(carrier, &news->birth);
    carry_int(carrier, &news->livery, 0, MOST_LIVERIES);
    carry_any(carrier, &news->driver_whim);
    carry_asset(carrier, &car, &CAR_KIND);
    news->car = car;
}

Pose person_motion_at(const PersonMotion *motion, int tick) {
    float seconds = clampf((float)(tick - motion->tick) * TICK_S, 0,
                           motion->airborne ? LONGEST_FLIGHT_GUESS_S : LONGEST_WALK_GUESS_S);
    Vec3 position = vec3_step(motion->position, motion->velocity_mps, seconds);
    if (motion->airborne)
        position.z = maxf(position.z - GRAVITY_MPS2 * seconds * seconds / 2,
                          motion->position.z - motion->drop_m);
    return (Pose){position, quat_around(VEC3_UP, motion->heading_rad)};
}

void carry_person_news(Carrier *carrier, PersonNews *news) {
    PersonMotion *motion = &news->motion;
    const void *persona = news->persona, *outfit = news->outfit;
    carry_tick(carrier, &motion->tick);
    carry_vec3(carrier, &motion->position, 64, TOWN_REACH_M);
    carry_heading(carrier, &motion->heading_rad, 16);
    carry_vec3(carrier, &motion->velocity_mps, 32, FASTEST_WALKER_MPS);
    carry_bool(carrier, &motion->airborne);
    carry_float(carrier, &motion->drop_m, 32, 0, 100);
    carry_int(carrier, &news->stance, STANCE_FREE, STANCE_PULLED);
    for (ClipLayer layer = 0; layer < LAYER_COUNT; layer++)
        carry_int(carrier, &news->clips[layer], 0, MOST_CLIPS);
    carry_float(carrier, &news->inside, 16, 0, 1);
    carry_int(carrier, &news->car, NO_NUMBER, SHARED_CARS - 1);
    carry_int(carrier, &news->seat, SEAT_DRIVER, SEAT_COUNT - 1);
    carry_float(carrier, &news->side, 1, -1, 1);
    carry_vec3(carrier, &news->outside, 32, 20);
    carry_any(carrier, &news->birth);
    carry_any(carrier, &news->whim);
    carry_bool(carrier, &news->is_player);
    carry_asset(carrier, &persona, &PERSONA_KIND);
    carry_asset(carrier, &outfit, &OUTFIT_KIND);
    news->persona = persona;
    news->outfit = outfit;
}

void carry_self_news(Carrier *carrier, SelfNews *news) {
    carry_int(carrier, &news->moves, MOVES_NOTHING, MOVES_CAR);
    carry_int(carrier, &news->person, NO_NUMBER, SHARED_PEOPLE - 1);
    carry_int(carrier, &news->car, NO_NUMBER, SHARED_CARS - 1);
    carry_bool(carrier, &news->driving);
    carry_int(carrier, &news->keys, 0, UINT8_MAX);
    carry_tick(carrier, &news->knock_tick);
}

void carry_walker(Carrier *carrier, Walker *walker) {
    carry_vec3(carrier, &walker->position, 1024, TOWN_REACH_M);
    carry_vec3(carrier, &walker->velocity_mps, 512, FASTEST_WALKER_MPS);
    carry_heading(carrier, &walker->heading_rad, 512);
    carry_tick(carrier, &walker->air_ticks);
    carry_bool(carrier, &walker->swimming);
}

void carry_town_cockpit(Carrier *carrier, Vehicle *vehicle, BodyMotion *motion) {
    carry_body(carrier, motion, COCKPIT_FINENESS);
    carry_engine(carrier, vehicle, vehicle_car(vehicle)->gears.count, COCKPIT_FINENESS);
    carry_car_workings(carrier, vehicle);
}

static void carry_goal(Carrier *carrier, Goal *goal) {
    carry_bool(carrier, &goal->set);
    carry_bool(carrier, &goal->direct);
    carry_vec3(carrier, &goal->at, 4, TOWN_REACH_M);
    carry_float(carrier, &goal->radius_m, 4, 0, 100);
    carry_text(carrier, goal->text, sizeof goal->text);
}

void carry_standing(Carrier *carrier, CityStanding *standing) {
    PoliceStatus *police = &standing->police;
    carry_int(carrier, &standing->day_offset_ticks, 0, TICKS_PER_DAY - 1);
    carry_bool(carrier, &standing->autopilot);
    carry_float(carrier, &police->stars, 64, 0, MOST_STARS);
    carry_int(carrier, &police->most_stars, 0, MOST_STARS);
    carry_bool(carrier, &police->seen);
    carry_bool(carrier, &police->arrested);
    carry_bool(carrier, &police->can_skip);
    carry_float(carrier, &police->escape, 64, 0, 1);
    carry_float(carrier, &police->cornered, 64, 0, 1);
    carry_goal(carrier, &standing->goal);
    carry_goal(carrier, &standing->waypoint);
}

void carry_talk(Carrier *carrier, Talk *talk, int tick) {
    int32_t end_tick = talk->ticks_left > 0 ? tick + talk->ticks_left : 0, phone = talk->phone;
    carry_tick(carrier, &end_tick);
    carry_tick(carrier, &talk->lines);
    carry_bool(carrier, &talk->overheard);
    carry_int(carrier, &phone, PHONE_AWAY, PHONE_AT_EAR);
    carry_text(carrier, talk->speaker, sizeof talk->speaker);
    carry_text(carrier, talk->text, sizeof talk->text);
    carry_text(carrier, talk->caller, sizeof talk->caller);
    talk->ticks_left = end_tick > tick ? end_tick - tick : 0;
    talk->phone = phone;
}

void carry_event(Carrier *carrier, NumberedEvent *numbered) {
    CityEvent *event = &numbered->event;
    int32_t kind = event->kind;
    carry_any(carrier, &numbered->serial);
    carry_int(carrier, &kind, 0, EVENT_KIND_COUNT - 1);
    event->kind = kind;
    carry_vec3(carrier, &event->at, 1, TOWN_REACH_M);
    carry_float(carrier, &event->amount, 16, -1e6f, 1e6f);
    carry_text(carrier, event->name, sizeof event->name);
    carry_text(carrier, event->text, sizeof event->text);
}

void carry_roster_entry(Carrier *carrier, RosterEntry *entry) {
    carry_vec3(carrier, &entry->position, 0.5f, TOWN_REACH_M);
    carry_int(carrier, &entry->person, NO_NUMBER, SHARED_PEOPLE - 1);
    carry_bool(carrier, &entry->away);
    carry_text(carrier, entry->name, sizeof entry->name);
}
