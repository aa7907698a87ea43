#include "common/text.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/career/street_race.h"
#include "game/sim/city/police/force.h"
#include "game/sim/city/scripts/scripts.h"
#include "game/sim/city/traffic/traffic.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"

#define EYE_M 1.3f

enum { MAX_CARS_IN_SIGHT = 96, MAX_WITNESSES = 16, SPEEDING_TICKS = TICKS_PER_SECOND };

bool car_is_police(const City *city, Entity car) {
    const Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    const Car *model = law_role(city->police->law, PATROL_CAR_ROLE)->car.target;
    return vehicle && text_equal(vehicle_car(vehicle)->type, model->type);
}

static bool has_line_to(const City *city, Entity watcher, Vec3 position, float sight_m) {
    const Transform *transform = world_state(city->sim.world, watcher, TRANSFORM);
    return transform && vec3_distance(transform->pose.position, position) < sight_m &&
           city_line_is_clear(city, vec3_step(transform->pose.position, VEC3_UP, EYE_M),
                              vec3_step(position, VEC3_UP, EYE_M));
}

bool police_see(const City *city, int player, float sight_m) {
    Vec3 position = city->players[player].position;
    Entity near[MAX_CARS_IN_SIGHT];
    int count = town_cars_near(city, position, sight_m, near, MAX_CARS_IN_SIGHT);
    for (int i = 0; i < count; i++)
        if (car_is_police(city, near[i]) && town_car_hands(city, near[i]) == HANDS_AI &&
            has_line_to(city, near[i], position, sight_m))
            return true;
    count = scripts_witnesses(city, near, MAX_WITNESSES);
    for (int unit = 0; unit < MAX_UNITS; unit++)
        near[count++] = city->police->cases[player].units[unit].officer;
    for (int i = 0; i < count; i++)
        if (person_is_free(city, near[i]) && has_line_to(city, near[i], position, sight_m))
            return true;
    return false;
}

static void book(City *city, int player, OffenceKind kind, bool witnessed) {
    const Law *law = city->police->law;
    const Offence *offence = &law->offences[kind];
    Case *file = &city->police->cases[player];
    if (city->sim.tick < file->counts_from_tick[kind] || offence->stars == 0 ||
        !(witnessed || police_see(city, player, law->sight_m)))
        return;
    file->counts_from_tick[kind] = city->sim.tick + ticks_of(offence->rest_s);
    file->offended_tick = city->sim.tick;
    file->last_known = city->players[player].position;
    scripts_tell(city, (CityEvent){EVENT_OFFENCE, player, .amount = offence->stars},
                 offence_name(kind), offence->title);
    bool let_off = file->lenient && offence->stars < 1;
    case_set_stars(city, player,
                   let_off ? maxf(file->stars, offence->stars) : file->stars + offence->stars);
}

static void book_for_event(City *city, const CityEvent *event) {
    bool police_car = car_is_police(city, event->subject);
    switch (event->kind) {
    case EVENT_RAMMED:
        police_car &= town_car_hands(city, event->subject) == HANDS_AI;
        book(city, event->player, police_car ? OFFENCE_RAMMING_POLICE : OFFENCE_RAMMING,
             police_car);
        break;
    case EVENT_KNOCKED_OVER:
        book(city, event->player, OFFENCE_KNOCKING_OVER, false);
        break;
    case EVENT_TOOK_CAR:
        book(city, event->player, OFFENCE_TAKING_A_CAR, police_car);
        break;
    case EVENT_RAN_RED_LIGHT:
        book(city, event->player, OFFENCE_RED_LIGHT, false);
        break;
    case EVENT_BROKE_PROP:
        book(city, event->player, OFFENCE_WRECKING, false);
        break;
    default:
        break;
    }
}

static void watch_speed(City *city, int number) {
    const Player *player = &city->players[number];
    Case *file = &city->police->cases[number];
    float limit_mps = traffic_limit_mps(city, number);
    bool speeding = limit_mps > 0 && vec3_length(player->velocity_mps) >
                                         limit_mps + city->police->law->speeding_kmh / KMH_PER_MPS;
    file->speeding_ticks = speeding ? file->speeding_ticks + LOOK_TICKS : 0;
    if (file->speeding_ticks >= SPEEDING_TICKS)
        book(city, number, OFFENCE_SPEEDING, false);
}

void offences_watch(City *city, int player) {
    /* The town licenses its street races. */
    if (city->career && player == CAREER_PLAYER && street_race_phase(city) >= STREET_RACE_COUNTDOWN)
        return;
    for (int i = 0; i < city->heard.count; i++)
        if (city->heard.items[i].player == player)
            book_for_event(city, &city->heard.items[i]);
    if (city->sim.tick % LOOK_TICKS == 0)
        watch_speed(city, player);
}
