#include "game/view/geometry/scenery.h"

#include "game/sim/components/look.h"
#include "game/view/geometry/scenery_site.h"

#define CORNER_RADIUS_M 110.0f
#define STRAIGHT_RADIUS_M 260.0f
#define BEHIND_BARRIER_M 0.5f
#define GREEN_FOR_MS 4000

static const Color WHITE = {1, 1, 1, 1};

static Fixture fixture_of(const Ref *model, Pose pose, float scale, Color paint, bool afloat) {
    return (Fixture){
        model->target,  pose,       vec3_scale(VEC3_ONE, scale),
        .paint = paint, .reach = 1, .footing = afloat ? FOOTING_WATER : FOOTING_GROUND};
}

static Color pick_color(const Palette *colors, Color fallback, Random *random) {
    return colors->count ? colors->items[random_next(random) % (unsigned)colors->count] : fallback;
}

/* The road brings its own signs. Nothing may stand in them, or just in front. */
static void keep_signs_clear(Site *site, const RoadPlan *road) {
    const float STRIP_M = 3.2f, AHEAD_M = 12;
    for (int i = road->first; i < road->end; i++) {
        const Station *station = &road->course->stations[i];
        for (int side = LEFT; side <= RIGHT; side++) {
            if (road_plan_at(road, i)->sides[side].sign == SIGN_NONE)
                continue;
            Vec3 left = vec3_unit(vec3_on_plane(station->left, VEC3_UP));
            Vec3 middle = vec3_step(station_barrier(station, side), left,
                                    (side == LEFT ? STRIP_M : -STRIP_M) / 2);
            Plot strip = {vec3_step(middle, station->forward, -AHEAD_M / 2),
                          left,
                          {STRIP_M / 2, AHEAD_M / 2 + 1}};
            plots_claim(&site->plots, &strip, STOREY_LOW);
        }
    }
}

/* What a track places by hand stands where it is told to, room or no room. */
static void place_by_hand(Site *site, const Placement *placement, Random *random) {
    for (int copy = 0; copy < placement->count; copy++) {
        Pose pose = course_place(site->course, placement, copy, random);
        Fixture fixture =
            fixture_of(&placement->what, pose, random_in(random, placement->scale), WHITE, false);
        GroundSpot spot = terrain_spot(site->terrain, pose.position);
        if (spot.clearance_m > 0) {
            fixture.pose.position.z = spot.position.z + placement->up_m;
            fixture.ground_normal = spot.normal;
        }
        if (spot.clearance_m <= 0 || placement->up_m != 0)
            fixture.footing = FOOTING_AIR;
        else
            site_level(site, &fixture);
        site_claim(site, &fixture);
        site_add(site, fixture);
    }
}

/* The race knows nothing of the land, so the land comes to a decoration that stands on it. */
static void make_way_for(Site *site, const Placement *placement) {
    const EntityType *type = placement->what.target;
    const LookTuning *look = type->tuning[LOOK];
    if (!look || type->tuning[MOTION] || placement->scatter_m > 0)
        return;
    for (int copy = 0; copy < placement->count; copy++) {
        Pose pose = course_place(site->course, placement, copy, &(Random){0});
        Fixture fixture = fixture_of(&look->model, pose, look->scale, WHITE, false);
        if (pose.position.z < terrain_height(site->terrain, pose.position) + site->terrain->cell_m)
            site_level(site, &fixture);
        site_claim(site, &fixture);
    }
}

/* Nothing tall may stand between a landmark and the road that it faces. */
static void place_landmark(Site *site, const Landmark *landmark) {
    const float LONGEST_VIEW_M = 90, VIEW_WIDTH_M = 22;
    Pose pose = {{landmark->at.x, landmark->at.y},
                 quat_around(VEC3_UP, PI - landmark->facing_deg * DEGREES)};
    Fixture fixture = fixture_of(&landmark->model, pose, landmark->scale,
                                 site->course->track->stripe, landmark->afloat);
    if (!site_try(site, fixture, FIT_LANDMARK, BEHIND_BARRIER_M))
        return;
    float view_m = minf(terrain_spot(site->terrain, pose.position).clearance_m - 2, LONGEST_VIEW_M);
    Plot view =
        plot_of((Bounds){{-VIEW_WIDTH_M / 2, -view_m}, {VIEW_WIDTH_M / 2, 0}}, pose, VEC3_ONE);
    plots_claim(&site->plots, &view, STOREY_HIGH);
}

/* From the start line. Points past the last one count on into the next lap. */
static Range stretch_of(const Course *course, Range points) {
    float count = (float)course->track->points.count;
    if (points.max <= 0 || points.max - points.min >= count)
        return (Range){0, course->length_m};
    float from_m = course_distance_of(course, fmodf(points.min, count));
    float to_m = course_distance_of(course, fmodf(points.max, count));
    return (Range){from_m, to_m < from_m ? to_m + course->length_m : to_m};
}

static void hang_start_lights(Site *site, const Ref *model, Pose pose) {
    Bounds bounds = plots_measure(&site->plots, model->target).whole;
    for (int light = 1; light <= START_LIGHTS; light++) {
        float right_m =
            1.15f * (bounds.high.x - bounds.low.x) * ((float)light - 0.5f * (START_LIGHTS + 1));
        Fixture fixture =
            fixture_of(model, (Pose){pose_to_world(pose, (Vec3){right_m, 0, 0}), pose.rotation}, 1,
                       WHITE, false);
        fixture.start_light = light;
        fixture.footing = FOOTING_AIR;
        site_add(site, fixture);
    }
}

static bool place_over(Site *site, const Row *row, const Station *station, Fixture fixture) {
    const float *barrier_m = station->barrier_m;
    if (station->bridge || station->in_junction || isfinite(station->headroom_m) ||
        station->jump > JUMP_RUN_UP)
        return false;
    fixture.pose = (Pose){station_point(station, (barrier_m[LEFT] - barrier_m[RIGHT]) / 2),
                          quat_facing(vec3_scale(station->forward, -1), VEC3_UP)};
    if (!site_try_arch(site, fixture, (barrier_m[LEFT] + barrier_m[RIGHT]) / 2 + row->gap_m.min))
        return false;
    if (row->start_light.target)
        hang_start_lights(site, &row->start_light, fixture.pose);
    return true;
}

static bool place_beside(Site *site, const Row *row, const Station *station, int side,
                         Fixture fixture, Random *random) {
    float sign = side == LEFT ? 1.0f : -1.0f;
    Vec3 outwards = vec3_scale(vec3_unit(vec3_on_plane(station->left, VEC3_UP)), sign);
    Quat turn = quat_around(VEC3_UP, -sign * row->turn_deg * DEGREES);
    Girth girth = plots_measure(&site->plots, fixture.model);
    Bounds low = bounds_empty(girth.storeys[STOREY_LOW]) ? girth.base : girth.storeys[STOREY_LOW];
    Plot plot = plot_of(low, (Pose){.rotation = turn}, fixture.scale);
    float front_m = plot_reach(&plot, VEC3_FORWARD) + vec3_dot(plot.middle, VEC3_FORWARD);
    float gap_m = random_in(random, row->gap_m);
    fixture.pose = (Pose){vec3_step(station_point(station, sign * station->barrier_m[side]),
                                    outwards, gap_m + front_m),
                          quat_mul(quat_facing(vec3_scale(outwards, -1), VEC3_UP), turn)};
    return site_try(site, fixture, FIT_BUILT, maxf(BEHIND_BARRIER_M - 0.1f, minf(gap_m / 2, 4)));
}

static bool row_runs_by(const Row *row, const Station *station, int side) {
    float bend = fabsf(station->curvature);
    if (station->rolled || (row->along == ALONG_CORNERS && bend < 1 / CORNER_RADIUS_M) ||
        (row->along == ALONG_STRAIGHTS && bend > 1 / STRAIGHT_RADIUS_M))
        return false;
    if (row->side == SIDE_OUTSIDE)
        return side == (station->curvature > 0 ? RIGHT : LEFT);
    return row->side == SIDE_BOTH || side == (row->side == SIDE_RIGHT ? RIGHT : LEFT);
}

static void line_stretch(Site *site, const Row *row, const Course *route, Range stretch,
                         Random *random) {
    enum { MOST_STEPS = 4000 };
    int steps = (int)minf((stretch.max - stretch.min) / row->step_m + 1, MOST_STEPS);
    if (row->along == ALONG_START && steps > row->count)
        steps = row->count;
    for (int side = LEFT; side <= RIGHT; side++) {
        for (int step = 0, placed = 0; step < steps && placed < row->count; step++) {
            Station station =
                course_at(route, stretch.min + row->from_m + (float)step * row->step_m);
            if (!row_runs_by(row, &station, side) || random_unit(random) >= row->share)
                continue;
            Color paint = pick_color(&row->colors, site->course->track->stripe, random);
            Fixture fixture = fixture_of(&row->model, POSE_IDENTITY, random_in(random, row->scale),
                                         paint, row->afloat);
            placed += row->side == SIDE_OVER
                          ? place_over(site, row, &station, fixture)
                          : place_beside(site, row, &station, side, fixture, random);
        }
    }
}

/* A row that keeps to no part of the lap lines the branches too. */
static void place_row(Site *site, const Row *row, Random *random) {
    const Course *course = site->course;
    line_stretch(site, row, course, stretch_of(course, row->points), random);
    for (int i = 0; i < course->fork_count && row->along != ALONG_START && row->points.max <= 0;
         i++) {
        const Fork *fork = &course->forks[i];
        float spacing_m = fork->route->spacing_m;
        line_stretch(site, row, fork->route,
                     (Range){(float)fork->first * spacing_m, (float)fork->route_last * spacing_m},
                     random);
    }
}

/* The order in which rows get the room, with the road's signs and the landmarks in between. */
typedef enum { RANK_GANTRY, RANK_PADDOCK, RANK_OTHER } RowRank;

static RowRank rank_of(const Row *row) {
    if (row->along != ALONG_START)
        return RANK_OTHER;
    return row->side == SIDE_OVER ? RANK_GANTRY : RANK_PADDOCK;
}

static void place_rows(Site *site, const Kit *kit, RowRank rank) {
    const Land *land = &site->course->track->land;
    for (int i = 0; i < land->rows.count + kit->rows.count; i++) {
        const Row *row =
            i < land->rows.count ? &land->rows.items[i] : &kit->rows.items[i - land->rows.count];
        if (rank_of(row) == rank)
            place_row(site, row, &(Random){(uint64_t)land->seed << 16 | (unsigned)i << 8});
    }
}

static void grow_clump(Site *site, const Grove *grove, const Station *station, Random *random) {
    int side = (int)(random_next(random) & 1);
    /* Squared, so that most are near the road, where they give the sense of speed. */
    float far = random_unit(random);
    float offset_m =
        station->barrier_m[side] + lerpf(grove->distance_m.min, grove->distance_m.max, far * far);
    Vec3 center = station_point(station, side == LEFT ? offset_m : -offset_m);
    Quat to_road = quat_facing(vec3_scale(station->left, side == LEFT ? -1.0f : 1.0f), VEC3_UP);
    Color common = pick_color(&grove->colors, WHITE, random);
    for (int i = 0; i < grove->per_clump; i++) {
        Pose pose = {vec3_step(center, random_in_cone(random, PI), grove->spread_m), to_road};
        if (!grove->aligned)
            pose.rotation = quat_around(VEC3_UP, random_between(random, 0, 2 * PI));
        Color paint =
            random_unit(random) < 0.6f ? common : pick_color(&grove->colors, WHITE, random);
        paint = color_scale(paint, random_between(random, 0.8f, 1));
        Fixture fixture =
            fixture_of(&grove->model, pose, random_in(random, grove->scale), paint, grove->afloat);
        fixture.scale.z *= random_between(random, 0.88f, 1.18f);
        /* A wood thins with distance, so that it has no edge to see moving. */
        fixture.reach = i == 0 ? 1.3f : random_between(random, 0.6f, 1);
        site_try(site, fixture, grove->aligned ? FIT_BUILT : FIT_WILD,
                 minf(0.6f * grove->distance_m.min, 90));
    }
}

/* `plenty` scales the number of clumps. */
static void grow_groves(Site *site, const Grove *groves, int count, float plenty) {
    for (int i = 0; i < count; i++) {
        Random random = {(uint64_t)site->course->track->land.seed << 16 | (unsigned)(i + 1)};
        Range stretch = stretch_of(site->course, groves[i].points);
        int clumps = (int)ceilf(plenty * (float)groves[i].clumps);
        /* One to each share of the stretch, so that none of it is left bare. */
        for (int clump = 0; clump < clumps; clump++) {
            float share = ((float)clump + random_unit(&random)) / (float)clumps;
            Station station = course_at(site->course, lerpf(stretch.min, stretch.max, share));
            grow_clump(site, &groves[i], &station, &random);
        }
    }
}

void scenery_place(Terrain *terrain, Scenery *scenery) {
    static const Kit NO_KIT;
    const float KIT_LAP_M = 2000, MOST_PLENTY = 4;
    Site site = {terrain, terrain->form.course, scenery};
    const Track *track = site.course->track;
    const Land *land = &track->land;
    const Kit *kit = land->kit.target ?: &NO_KIT;
    plots_open(&site.plots);
    for (int i = 0; i < track->decorations.count; i++)
        make_way_for(&site, &track->decorations.items[i]);
    for (int i = 0; i < track->scenery.count; i++)
        place_by_hand(&site, &track->scenery.items[i], &(Random){(uint64_t)i});
    place_rows(&site, kit, RANK_GANTRY);
    for (int route = 0; route < course_route_count(site.course); route++)
        keep_signs_clear(&site, &terrain->roads[route]);
    place_rows(&site, kit, RANK_PADDOCK);
    for (int i = 0; i < land->landmarks.count; i++)
        place_landmark(&site, &land->landmarks.items[i]);
    place_rows(&site, kit, RANK_OTHER);
    if (track->groves.count)
        grow_groves(&site, track->groves.items, track->groves.count, 1);
    else
        grow_groves(&site, kit->groves.items, kit->groves.count,
                    minf(site.course->length_m / KIT_LAP_M, MOST_PLENTY));
    site_settle(&site);
    plots_close(&site.plots);
    terrain_finish(terrain);
}

Color fixture_paint(const Fixture *fixture, int time_ms) {
    static const Color DARK = {0.03f, 0.02f, 0.04f, 1}, RED = {1, 0.02f, 0.015f, 1},
                       GREEN = {0.03f, 1, 0.16f, 1};
    if (!fixture->start_light)
        return fixture->paint;
    if (time_ms >= 0)
        return time_ms < GREEN_FOR_MS ? GREEN : DARK;
    return time_ms >= 1000 * (fixture->start_light - 1 - START_LIGHTS) ? RED : DARK;
}
