#include "game/net/city/residents.h"

#include "common/text.h"
#include "game/sim/city/people/crowd.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/shared/lineup.h"

/* A request can cost a search of the roads, so a flood of them waits its turn. */
enum { TICKS_A_REQUEST = TICKS_PER_SECOND / 10 };

#define ROOM_FOR_A_CAR_M 7.0f
#define BAY_M 8.0f
#define BESIDE_THE_CAR_M 2.3f

/* Beside someone who is there already, or else in the middle of the town. */
static Vec3 meeting_point(const Residents *residents) {
    const TownPlan *plan = residents->city->town->plan;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (residents->seats[seat].connected)
            return residents->city->players[seat].position;
    return (Vec3){(plan->least.x + plan->most.x) / 2, (plan->least.y + plan->most.y) / 2};
}

static bool is_free(const City *city, Vec3 bay) {
    Entity car;
    return city_distance_to_players_m(city, bay) > ROOM_FOR_A_CAR_M &&
           town_cars_near(city, bay, ROOM_FOR_A_CAR_M, &car, 1) == 0;
}

typedef struct {
    Vec3 near;
    Pose best;
    float best_m;
} BaySearch;

/* A town marks few spots, but the kerb that has one can be parked along from end to end. */
static void search_kerb(const City *city, Pose spot, BaySearch *search) {
    LanePlace beside =
        town_nearest_lane(city->town, spot.position, quat_rotate(spot.rotation, VEC3_FORWARD));
    const Lane *lane = &city->town->lanes[beside.lane];
    Vec3 offset = pose_to_local(lane_pose(lane, beside.along_m), spot.position);
    for (int bay = 1; lane->junction == NO_JUNCTION && (float)(bay + 1) * BAY_M < lane->length_m;
         bay++) {
        Pose pose = lane_pose(lane, (float)bay * BAY_M);
        pose.position = pose_to_world(pose, (Vec3){offset.x, 0, offset.z});
        float away_m = vec3_distance(pose.position, search->near);
        if (away_m < search->best_m && is_free(city, pose.position))
            *search = (BaySearch){search->near, pose, away_m};
    }
}

/* In a town with no free parking, it is on the road. */
static Pose parking_near(const City *city, Vec3 near) {
    const Town *town = city->town;
    LanePlace road = town_nearest_lane(town, near, (Vec3){0});
    BaySearch search = {near, lane_pose(&town->lanes[road.lane], road.along_m), INFINITY};
    for (int spot = 0; spot < town->parking_count; spot++)
        search_kerb(city, town->parking[spot], &search);
    return search.best;
}

/* On the pavement's side if there is room, looking along the street. */
static Pose standing_beside(const City *city, Pose parked) {
    Vec3 kerbside = pose_to_world(parked, (Vec3){-BESIDE_THE_CAR_M, 0, 0});
    bool fits = walker_find_floor(city->sim.physics, &kerbside, 1, 1) &&
                walker_has_room(city->sim.physics, kerbside);
    return (Pose){fits ? kerbside : pose_to_world(parked, (Vec3){BESIDE_THE_CAR_M, 0, 0}),
                  parked.rotation};
}

/* So that players can be told apart. */
static void dress(City *city, int seat) {
    AssetList outfits = assets_of_kind(city->sim.assets, &OUTFIT_KIND);
    Person *person = crowd_find(city, city->players[seat].person);
    person->whim = random_next(&city->sim.random) | 1;
    for (int i = 0, passed = 0; i < MAX_SEATS * outfits.count && passed < seat; i++) {
        const Outfit *outfit = (const Outfit *)outfits.items[i % outfits.count];
        if (outfit->asset.shipped && outfit->for_sale) {
            person->outfit = outfit;
            passed++;
        }
    }
}

/* A car has its own paint, unless that would be the same as another player's. */
static void move_in(Residents *residents, int seat, const Choice *choice) {
    City *city = residents->city;
    Pose parked = parking_near(city, meeting_point(residents));
    const Car *car = lineup_find(city->sim.assets, &CAR_KIND, choice->car);
    int livery = 0;
    for (int other = 0; other < MAX_SEATS; other++) {
        const Vehicle *theirs = world_state(city->sim.world, residents->seats[other].car, VEHICLE);
        livery += theirs && vehicle_car(theirs) == car;
    }
    residents->seats[seat].car =
        town_car_spawn(city, &(TownCarDef){car, parked, KEEP_GARAGE, livery});
    city_join(city, seat, standing_beside(city, parked));
    dress(city, seat);
}

/* Their car goes with them, unless someone else has it, so that comings and goings leave no heap.
 */
static void move_out(Residents *residents, int seat) {
    City *city = residents->city;
    Entity car = residents->seats[seat].car;
    city_leave(city, seat);
    town_car_release(city, car, KEEP_GARAGE);
    if (!car_has_people(city, car))
        town_car_remove(city, car);
    residents->seats[seat] = (Resident){0};
}

/* A free one, or else that of whoever, of those who have gone, played least. So nobody can push
 * others out by coming and going. */
static int seat_for_a_newcomer(const Residents *residents) {
    int best = NO_SEAT;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Resident *resident = &residents->seats[seat];
        if (!residents->city->players[seat].present)
            return seat;
        if (!resident->connected &&
            (best == NO_SEAT || resident->played_ticks < residents->seats[best].played_ticks))
            best = seat;
    }
    return best;
}

int residents_join(Residents *residents, const Entrant *entrant) {
    int seat = entrant->seat == NO_SEAT ? seat_for_a_newcomer(residents) : entrant->seat;
    if (seat == NO_SEAT)
        return NO_SEAT;
    const Player *player = &residents->city->players[seat];
    Resident *resident = &residents->seats[seat];
    if (player->present && entrant->seat == NO_SEAT)
        move_out(residents, seat);
    if (!player->present)
        move_in(residents, seat, entrant->choice);
    text_store(resident->name, sizeof resident->name, entrant->name);
    resident->connected = true;
    resident->request_serial = 0;
    return seat;
}

void residents_leave(Residents *residents, int seat) {
    residents->seats[seat].connected = false;
    residents->seats[seat].left_tick = residents->city->sim.tick;
}

static CityInput take_controls(Resident *resident, Player *player, const CityControls *controls,
                               int tick) {
    if (!controls) {
        resident->stood_in_for |= !player->autopilot;
        player->autopilot = true;
        return (CityInput){0};
    }
    resident->played_ticks++;
    player->autopilot &= !resident->stood_in_for;
    resident->stood_in_for = false;
    CityInput input = city_controls_input(controls);
    if (controls->request.serial != resident->request_serial &&
        tick >= resident->next_request_tick) {
        resident->request_serial = controls->request.serial;
        resident->next_request_tick = tick + TICKS_A_REQUEST;
        input.request = city_controls_request(controls);
    }
    return input;
}

void residents_step(Residents *residents, const void *const inputs[MAX_SEATS]) {
    City *city = residents->city;
    CityInput taken[MAX_SEATS] = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        Resident *resident = &residents->seats[seat];
        Player *player = &city->players[seat];
        if (!player->present)
            continue;
        if (!resident->connected && city->sim.tick - resident->left_tick > SEAT_KEPT_TICKS)
            move_out(residents, seat);
        else
            taken[seat] = take_controls(resident, player, inputs[seat], city->sim.tick);
    }
    city_step(city, taken);
}
