/* Named places, each a forecourt and a building beside a street, and what else is placed by hand.
 */
#include "game/sim/town/site.h"

#define FARTHEST_FROM_STREET_M 80.0f
#define NARROWEST_FORECOURT_M 24.0f
/* A car leaves its lane this far before the middle of the forecourt, and stops this far past it. */
#define TURN_IN_M 8.0f
#define STOP_PAST_M 5.5f
#define STOP_INSIDE_M 4.0f
#define RUN_UP_M 70.0f

typedef struct {
    const TownRoad *road;
    int end;     /* from which one drives with the place on the right */
    float out_m; /* from there */
} Address;

static Address find_address(const Town *town, Vec3 near) {
    Address address = {0};
    float least_m = FARTHEST_FROM_STREET_M;
    for (const TownRoad *road = town->roads; road < town->roads + town->road_count; road++) {
        if (road->road_class->pavement_m == 0 || road->road_class->one_way || road->bridge)
            continue;
        for (int i = 0; i < road->point_count; i++) {
            float away_m = level_distance_m(road->points[i], near);
            if (away_m >= least_m) {
                i += (int)((away_m - least_m) / road->step_m);
                continue;
            }
            least_m = away_m;
            Frame frame = road_frame(road, (float)i * road->step_m);
            Vec3 away = vec3_sub(near, frame.at);
            float along_m = (float)i * road->step_m + vec3_dot(away, frame.forward);
            bool on_left = vec3_dot(away, frame.left) > 0;
            address = (Address){road, on_left, on_left ? road->length_m - along_m : along_m};
        }
    }
    return address;
}

static bool check_frontage(const Town *town, Address address, float half_width_m, Error *err) {
    const TownRoad *road = address.road;
    Frame middle = road_frame_from(road, address.end, address.out_m);
    if (address.out_m - half_width_m < road->mouth_m[address.end] ||
        address.out_m + half_width_m > road->length_m - road->mouth_m[1 - address.end])
        return error_set(err, "its forecourt reaches a junction of %s",
                         town_road_name(town, road).text);
    for (int side = -1; side <= 1; side += 2) {
        float along_m = (float)side * half_width_m;
        Vec3 there = road_frame_from(road, address.end, address.out_m + along_m).at;
        if (vec3_distance(there, frame_moved(middle, along_m, 0).at) > 0.05f)
            return error_set(err, "%s must be straight and level along its forecourt",
                             town_road_name(town, road).text);
    }
    return true;
}

static bool add_yard(Site *site, Yard yard, Error *err) {
    for (int corner = 0; corner < 4; corner++)
        if (!site_holds(site, plot_corner(yard.plot, corner), 0))
            return error_set(err, "it reaches outside least and most");
    const Claim *other = claims_find(&site->claims, plot_grown(yard.plot, -0.1f),
                                     CLAIM_STREETS | CLAIM_YARD, NULL, NULL);
    if (other)
        return error_set(err, "it overlaps %s near %.0f, %.0f",
                         other->kind == CLAIM_YARD ? "a yard or a place" : "a road",
                         other->plot.frame.at.x, other->plot.frame.at.y);
    *GROWING_PUSH(site->yards) = yard;
    claims_add(&site->claims, (Claim){yard.plot, CLAIM_YARD});
    return true;
}

static void add_marks(Town *town, Place *place, const PlacePlan *plan, Pose building) {
    Mark *marks = arena_zeroed(&town->arena, plan->marks.count + 1, sizeof *marks);
    for (int i = 0; i < plan->marks.count; i++) {
        const MarkPlan *mark = &plan->marks.items[i];
        Pose local = {mark->at, quat_around(VEC3_UP, mark->turn_deg * DEGREES)};
        marks[i] = (Mark){mark->name, pose_compose(building, local)};
    }
    place->marks = marks;
    place->mark_count = plan->marks.count;
}

/* `front` is the middle of the forecourt's edge, and faces the street. */
static void describe_place(Site *site, const PlacePlan *plan, Address address, Frame front) {
    Town *town = site->town;
    Place *place = &town->places[town->place_count++];
    *place = (Place){plan->name, plan->title[0] ? plan->title : plan->name, (PlaceKind)plan->kind};
    place->kerb.lane = site_arm(site, address.road, address.end)->lanes[OUTWARDS].first;
    const Lane *lane = &town->lanes[place->kerb.lane];
    place->kerb.along_m = lane_follow(lane, address.out_m, frame_beside(front, TURN_IN_M));
    place->stop = frame_pose(frame_facing(frame_moved(front, -STOP_INSIDE_M, -STOP_PAST_M).at,
                                          vec3_scale(front.left, -1)));
    Frame door = frame_moved(front, -plan->forecourt_m.y - plan->door.y, plan->door.x);
    door.at.z += plan->door.z;
    place->door = frame_pose(frame_reversed(door));
    place->foot_node = site_add_door(site, frame_moved(front, 1, plan->door.x).at,
                                     frame_moved(front, -STOP_INSIDE_M, plan->door.x).at);
    add_marks(town, place, plan, frame_pose(site->place_frames[town->place_count - 1]));
}

static bool lay_place(Site *site, const PlacePlan *plan, Error *err) {
    Town *town = site->town;
    const Building *building = plan->building.target;
    if (town_find_place(town, plan->name))
        return error_set(err, "there are two places of that name");
    if (plan->forecourt_m.x < NARROWEST_FORECOURT_M)
        return error_set(err, "forecourt_m is %g wide, expected %g or more", plan->forecourt_m.x,
                         NARROWEST_FORECOURT_M);
    Address address = find_address(town, at_height(plan->near, 0));
    if (!address.road)
        return error_set(err, "there is no two-way street with pavements within %g m of near",
                         FARTHEST_FROM_STREET_M);
    float half_width_m = maxf(plan->forecourt_m.x, building->size_m.x + 2) / 2;
    if (!check_frontage(town, address, half_width_m, err))
        return false;
    EdgePoint edge = edge_beside(address.road->road_class,
                                 road_frame_from(address.road, address.end, address.out_m));
    Frame front = frame_facing(edge_outer(&edge), edge.kerb.left);
    float half_depth_m = (plan->forecourt_m.y + building->size_m.y + 1) / 2;
    Plot plot = {frame_moved(front, -half_depth_m, 0), half_depth_m, half_width_m};
    if (!add_yard(site, (Yard){plot, site->plan->pavement.target}, err))
        return false;
    Frame frame = frame_moved(front, -plan->forecourt_m.y - building->size_m.y / 2, 0);
    site->place_frames[town->place_count] = frame;
    claims_add(&site->claims, (Claim){building_plot(building, frame), CLAIM_BUILDING});
    float reach_m = edge.pavement_m + address.road->road_class->shoulder_m;
    claims_add(&site->claims, (Claim){{front, reach_m, half_width_m + 5}, CLAIM_ACCESS});
    describe_place(site, plan, address, front);
    return true;
}

bool site_lay_places(Site *site, Error *err) {
    const TownPlan *plan = site->plan;
    for (int i = 0; i < plan->yards.count; i++) {
        const YardPlan *yard = &plan->yards.items[i];
        Plot plot = {frame_turned(yard->at, yard->turn_deg * DEGREES), yard->size_m.y / 2,
                     yard->size_m.x / 2};
        if (!add_yard(site, (Yard){plot, yard->surface.target, yard->tint, yard->quay}, err))
            return error_wrap(err, "yards[%d]", i);
    }
    site->town->places = arena_zeroed(&site->town->arena, plan->places.count + 1, sizeof(Place));
    site->place_frames = memory_zeroed(plan->places.count + 1, sizeof(Frame));
    for (int i = 0; i < plan->places.count; i++)
        if (!lay_place(site, &plan->places.items[i], err))
            return error_wrap(err, "places[%d] (%s)", i, plan->places.items[i].name);
    const Place *cut_off = site_find_cut_off_place(site);
    return !cut_off || error_set(err, "no pavement leads from the place \"%s\" to \"%s\"",
                                 site->town->places[0].name, cut_off->name);
}

static Frame fixture_frame(const TownFixture *fixture, int copy) {
    Vec3 at = vec3_step(at_height(fixture->at, 0), at_height(fixture->step_m, 0), (float)copy);
    return frame_turned(at, fixture->turn_deg * DEGREES);
}

static bool claim_fixture(Site *site, Plot plot, ClaimKind kind, Error *err) {
    Vec3 at = plot.frame.at;
    if (!site_holds(site, at, 0))
        return error_set(err, "%g, %g is outside least and most", at.x, at.y);
    const Claim *other =
        claims_find(&site->claims, plot, CLAIM_STREETS | CLAIM_BUILDING | CLAIM_PROP, NULL, NULL);
    if (other)
        return error_set(err, "at %g, %g it overlaps %s", at.x, at.y,
                         other->kind & CLAIM_STREETS ? "a road" : "a building or a prop");
    claims_add(&site->claims, (Claim){plot, kind});
    return true;
}

static bool is_ramp(const Building *building) {
    return building->solids.count > 0 && building->solids.items[0].shape == SOLID_RAMP;
}

bool site_claim_fixtures(Site *site, Error *err) {
    const TownPlan *plan = site->plan;
    for (int i = 0; i < plan->landmarks.count; i++) {
        const TownFixture *fixture = &plan->landmarks.items[i];
        for (int copy = 0; copy < fixture->count; copy++) {
            Plot plot = building_plot(fixture->what.target, fixture_frame(fixture, copy));
            if (!claim_fixture(site, plot, CLAIM_BUILDING, err))
                return error_wrap(err, "landmarks[%d]", i);
            if (is_ramp(fixture->what.target)) {
                Plot flight = {frame_moved(plot.frame, -RUN_UP_M / 3, 0), 1.4f * RUN_UP_M,
                               plot.half_width_m + 4};
                claims_add(&site->claims, (Claim){flight, CLAIM_ACCESS});
            }
        }
    }
    for (int i = 0; i < plan->props.count; i++) {
        const TownFixture *fixture = &plan->props.items[i];
        for (int copy = 0; copy < fixture->count; copy++)
            if (!claim_fixture(site, prop_plot(fixture->what.target, fixture_frame(fixture, copy)),
                               CLAIM_PROP, err))
                return error_wrap(err, "props[%d]", i);
    }
    return true;
}

static Frame settled_frame(const Site *site, const TownFixture *fixture, int copy) {
    Frame frame = fixture_frame(fixture, copy);
    frame.at.z = fixture->afloat ? site->town->water_z : site_floor_z(site, frame.at);
    return frame;
}

void site_raise_fixtures(Site *site) {
    const TownPlan *plan = site->plan;
    for (int i = 0; i < plan->places.count; i++)
        site_raise_building(site, plan->places.items[i].building.target, site->place_frames[i]);
    for (int i = 0; i < plan->landmarks.count; i++) {
        const TownFixture *fixture = &plan->landmarks.items[i];
        for (int copy = 0; copy < fixture->count; copy++)
            site_raise_building(site, fixture->what.target, settled_frame(site, fixture, copy));
    }
    for (int i = 0; i < plan->props.count; i++) {
        const TownFixture *fixture = &plan->props.items[i];
        for (int copy = 0; copy < fixture->count; copy++)
            site_add_prop(site, fixture->what.target, settled_frame(site, fixture, copy));
    }
}
