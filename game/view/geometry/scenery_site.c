#include "game/view/geometry/scenery_site.h"

#define PROBE_STEP_M 5.0f
#define WILD_FRINGE 0.8f
/* A base narrower than this needs no levelling, and a wider one is a landform itself. */
#define LEVELLED_FROM_M 2.5f
#define LEVELLED_UP_TO_M 45.0f

static Girth girth_of(Site *site, const Fixture *fixture) {
    return plots_measure(&site->plots, fixture->model);
}

static Plot plot_under(const Fixture *fixture, Bounds bounds) {
    return plot_of(bounds, fixture->pose, fixture->scale);
}

static float radius_of(const Plot *plot) {
    return sqrtf(plot->half.x * plot->half.x + plot->half.y * plot->half.y);
}

/* Evenly spaced points that cover a plot, its corners among them. */
typedef struct {
    Plot plot;
    int columns, rows, count;
} Probes;

static Probes probes_over(Plot plot, float step_m) {
    const float MOST_STEPS = 12, POINT_M = 0.15f;
    if (radius_of(&plot) < POINT_M)
        return (Probes){{plot.middle}, 2, 2, 1};
    int columns = 2 + (int)minf(2 * plot.half.x / step_m, MOST_STEPS);
    int rows = 2 + (int)minf(2 * plot.half.y / step_m, MOST_STEPS);
    return (Probes){plot, columns, rows, columns * rows};
}

static Vec3 probe_at(const Probes *probes, int index) {
    int column = index % probes->columns, row = index / probes->columns;
    return plot_point(&probes->plot, 2 * (float)column / (float)(probes->columns - 1) - 1,
                      2 * (float)row / (float)(probes->rows - 1) - 1);
}

static Plot storey_plot(const Fixture *fixture, const Girth *girth, Storey storey, Fit fit) {
    float fringe = fit == FIT_WILD ? WILD_FRINGE : 1;
    Plot plot = plot_under(fixture, girth->storeys[storey]);
    plot.half = (Vec2){plot.half.x * fringe, plot.half.y * fringe};
    return plot;
}

static bool has_room(const Site *site, const Fixture *fixture, const Girth *girth, Fit fit) {
    for (Storey storey = 0; storey < (fit == FIT_LANDMARK ? STOREY_HIGH : STOREYS); storey++) {
        if (bounds_empty(girth->storeys[storey]))
            continue;
        Plot plot = storey_plot(fixture, girth, storey, fit);
        if (!plots_are_free(&site->plots, &plot, storey))
            return false;
    }
    return true;
}

static void claim(Site *site, const Fixture *fixture, const Girth *girth, Fit fit) {
    for (Storey storey = 0; storey < STOREYS; storey++) {
        if (bounds_empty(girth->storeys[storey]))
            continue;
        Plot plot = storey_plot(fixture, girth, storey, fit);
        plots_claim(&site->plots, &plot, storey);
    }
    if (fixture->footing != FOOTING_GROUND)
        return;
    Plot cover = plot_under(fixture, girth->whole);
    terrain_shade(site->terrain, cover.middle,
                  4 * cover.half.x * cover.half.y * fixture->model->shadow);
}

void site_claim(Site *site, const Fixture *fixture) {
    Girth girth = girth_of(site, fixture);
    claim(site, fixture, &girth, FIT_BUILT);
}

void site_add(Site *site, Fixture fixture) {
    *GROWING_PUSH(*site->scenery) = fixture;
}

static bool is_off_the_road(const Site *site, const Fixture *fixture, const Girth *girth,
                            GroundSpot spot, float least_m) {
    /* What stands under the road's level can reach it with any part. */
    bool sunken = spot.position.z + OVERHEAD_M * fixture->scale.z < spot.road_z + 3.5f;
    Bounds low = girth->storeys[STOREY_LOW];
    Plot plot = plot_under(fixture, sunken || bounds_empty(low) ? girth->whole : low);
    float off_middle_m = vec3_length(vec3_on_plane(vec3_sub(plot.middle, spot.position), VEC3_UP));
    if (spot.clearance_m > 1.3f * (radius_of(&plot) + off_middle_m) + least_m)
        return true;
    Probes probes = probes_over(plot, PROBE_STEP_M);
    for (int i = 0; i < probes.count; i++)
        if (terrain_spot(site->terrain, probe_at(&probes, i)).clearance_m < least_m)
            return false;
    return true;
}

/* The ground under a fixture's base. */
typedef struct {
    float low_z, high_z;
    bool all_dry, all_deep;
} Bed;

static Bed bed_of(const Site *site, const Fixture *fixture, const Girth *girth) {
    Probes probes = probes_over(plot_under(fixture, girth->base), 2 * PROBE_STEP_M);
    Bed bed = {INFINITY, -INFINITY, true, true};
    /* The middle comes last, in case the corners straddle a ditch. */
    for (int i = 0; i < probes.count + (probes.count > 1); i++) {
        GroundSpot spot = terrain_spot(site->terrain, i < probes.count ? probe_at(&probes, i)
                                                                       : probes.plot.middle);
        bed = (Bed){minf(bed.low_z, spot.position.z), maxf(bed.high_z, spot.position.z),
                    bed.all_dry && !spot.wet, bed.all_deep && spot.deep};
    }
    return bed;
}

/* As high as it can stand with all of its foundations in the ground. */
static float highest_footing(const Fixture *fixture, const Girth *girth, Bed bed) {
    return bed.low_z + 0.8f * maxf(0, -girth->whole.low.z) * fixture->scale.z;
}

void site_level(Site *site, const Fixture *fixture) {
    Plot base = plot_under(fixture, girth_of(site, fixture).base);
    if (radius_of(&base) > LEVELLED_UP_TO_M)
        return;
    Probes probes = probes_over(base, PROBE_STEP_M);
    /* Just under the road's shelf, which may reach here at the fixture's own height. */
    probes.plot.middle.z = fixture->pose.position.z - 0.15f;
    for (int i = 0; i < probes.count; i++)
        terrain_level(site->terrain, probe_at(&probes, i));
}

static bool stand_on_ground(Site *site, Fixture *fixture, const Girth *girth, Fit fit) {
    Bed bed = bed_of(site, fixture, girth);
    if (!bed.all_dry)
        return false;
    Plot base = plot_under(fixture, girth->base);
    if (fit != FIT_WILD && radius_of(&base) > LEVELLED_FROM_M) {
        site_level(site, fixture);
        bed = bed_of(site, fixture, girth);
    }
    float *z = &fixture->pose.position.z, height_m = girth->whole.high.z * fixture->scale.z;
    *z = minf(bed.high_z, highest_footing(fixture, girth, bed));
    if (fit == FIT_WILD)
        *z = minf(*z, (bed.low_z + bed.high_z) / 2);
    return fit == FIT_LANDMARK || bed.high_z - *z < (fit == FIT_WILD ? 0.5f : 0.12f) * height_m;
}

bool site_try(Site *site, Fixture fixture, Fit fit, float least_clearance_m) {
    const float STEEPEST_COSINE = 0.72f;
    Girth girth = girth_of(site, &fixture);
    if (++site->tries > MOST_TRIES || !has_room(site, &fixture, &girth, fit))
        return false;
    GroundSpot spot = terrain_spot(site->terrain, fixture.pose.position);
    fixture.pose.position = spot.position;
    if (!is_off_the_road(site, &fixture, &girth, spot, least_clearance_m))
        return false;
    if (fixture.footing == FOOTING_WATER) {
        if (!bed_of(site, &fixture, &girth).all_deep)
            return false;
        fixture.pose.position.z = site->course->track->land.water_level_m;
    } else {
        if ((fit != FIT_LANDMARK && spot.normal.z < STEEPEST_COSINE) ||
            !stand_on_ground(site, &fixture, &girth, fit))
            return false;
        fixture.ground_normal = fit == FIT_WILD ? spot.normal : VEC3_UP;
    }
    claim(site, &fixture, &girth, fit);
    site_add(site, fixture);
    return true;
}

bool site_try_arch(Site *site, Fixture fixture, float half_span_m) {
    Girth girth = girth_of(site, &fixture);
    if (girth.opening_m < 1 || !isfinite(girth.opening_m) || ++site->tries > MOST_TRIES)
        return false;
    fixture.scale.x = half_span_m / girth.opening_m;
    fixture.footing = FOOTING_ARCH;
    if (!has_room(site, &fixture, &girth, FIT_BUILT))
        return false;
    Plot base = plot_under(&fixture, girth.base);
    for (int corner = 0; corner < 4; corner++) {
        GroundSpot leg = terrain_spot(site->terrain,
                                      plot_point(&base, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1));
        if (leg.wet || leg.clearance_m < 0 ||
            fixture.pose.position.z > highest_footing(&fixture, &girth, (Bed){leg.position.z}))
            return false;
    }
    claim(site, &fixture, &girth, FIT_BUILT);
    site_add(site, fixture);
    return true;
}

void site_settle(Site *site) {
    for (size_t i = 0; i < site->scenery->count; i++) {
        Fixture *fixture = &site->scenery->items[i];
        if (fixture->footing != FOOTING_GROUND)
            continue;
        Girth girth = girth_of(site, fixture);
        Bed bed = bed_of(site, fixture, &girth);
        fixture->pose.position.z = clampf(fixture->pose.position.z, bed.low_z,
                                          minf(bed.high_z, highest_footing(fixture, &girth, bed)));
    }
}
