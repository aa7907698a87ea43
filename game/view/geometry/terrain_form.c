#include "game/view/geometry/terrain_form.h"

#include <stdlib.h>

#define WATER_DEPTH_M 5.0f
#define FAR_INLAND_M 1e4f

float land_noise(const Land *land, Vec3 at, float size_m, int layer) {
    enum { PERIOD = 4096, LAYERS = 16 };
    const float POSITIVE_M = 40000;
    /* Turned, so that the noise's rows do not line up with the terrain's. */
    float x = 0.8f * at.x + 0.6f * at.y, y = 0.8f * at.y - 0.6f * at.x;
    return noise_at((uint32_t)land->seed * LAYERS + layer, (x + POSITIVE_M) / size_m,
                    (y + POSITIVE_M) / size_m, PERIOD);
}

void landform_open(Landform *form, const Course *course) {
    enum { LEAST_STRIDE = 4, MOST_SAMPLES = 600 };
    const Land *land = &course->track->land;
    float bearing_rad = land->sea_bearing_deg * DEGREES;
    *form = (Landform){course,
                       land,
                       .low = course->stations[0].center,
                       .high = course->stations[0].center,
                       .seaward = {sinf(bearing_rad), cosf(bearing_rad), 0},
                       .coast_m = -INFINITY};
    for (int i = 0; i < course->laid_count; i += LEAST_STRIDE + course->count / MOST_SAMPLES) {
        const Station *station = &course->stations[i];
        const float *barrier_m = station->barrier_m;
        Vec3 middle = station_point(station, (barrier_m[LEFT] - barrier_m[RIGHT]) / 2);
        *GROWING_PUSH(form->road) =
            (RoadSample){middle.x,
                         middle.y,
                         middle.z - station->lift_m,
                         (barrier_m[LEFT] + barrier_m[RIGHT]) / 2,
                         station->bridge || station->runoff->water ? 1e-3f : 1,
                         i,
                         station->on_branch};
        form->low = vec3_min(form->low, middle);
        form->high = vec3_max(form->high, middle);
        form->coast_m =
            maxf(form->coast_m, vec3_dot(station->center, form->seaward) + land->sea_from_m);
    }
}

void landform_close(Landform *form) {
    free(form->road.items);
    *form = (Landform){0};
}

/* The road as one place sees it. */
typedef struct {
    float level_z, clearance_m;
    float footing_m; /* from the nearest road that lies on the ground */
    NearStations near;
} RoadView;

typedef struct {
    const RoadSample *sample;
    float apart_m2;
} Nearest;

static void consider(Nearest *nearest, const RoadSample *sample, float apart_m2) {
    if (apart_m2 < nearest->apart_m2)
        *nearest = (Nearest){sample, apart_m2};
}

static float clearance_of(Nearest nearest) {
    return sqrtf(nearest.apart_m2) - nearest.sample->reach_m;
}

static RoadView view_road(const Landform *form, Vec3 at) {
    Nearest lap = {form->road.items, INFINITY}, branch = lap, grounded = lap;
    float weights = 0, level_z = 0;
    for (const RoadSample *sample = form->road.items; sample != form->road.items + form->road.count;
         sample++) {
        float apart_m2 =
            (at.x - sample->x) * (at.x - sample->x) + (at.y - sample->y) * (at.y - sample->y);
        float weight = sample->weight / ((300 + apart_m2) * (300 + apart_m2));
        weights += weight;
        level_z += weight * sample->z;
        consider(sample->on_branch ? &branch : &lap, sample, apart_m2);
        if (sample->weight == 1)
            consider(&grounded, sample, apart_m2);
    }
    return (RoadView){level_z / weights,
                      minf(clearance_of(lap), clearance_of(branch)),
                      minf(clearance_of(grounded), FAR_INLAND_M),
                      {lap.sample->station, branch.sample->station}};
}

static float ridged(float noise) {
    float ridge = 1 - fabsf(2 * noise - 1);
    return ridge * ridge;
}

/* From 0 to about 1. */
static float hill_shape(const Land *land, Vec3 at) {
    float size_m = land->hill_size_m, broad = land_noise(land, at, size_m, 0);
    float fine = land_noise(land, at, size_m / 2.7f, 1);
    switch (land->form) {
    case FORM_RIDGES:
        return 0.65f * ridged(land_noise(land, at, 1.6f * size_m, 2)) * (0.4f + broad) +
               0.25f * ridged(fine);
    case FORM_TERRACES: {
        float mixed = 0.8f * broad + 0.2f * fine;
        return 0.08f * fine + 0.4f * rampf(0.47f, 0.52f, mixed) + 0.5f * rampf(0.64f, 0.68f, mixed);
    }
    case FORM_DUNES: {
        /* A long slope into the wind, and a short steep one behind the crest. */
        float wave = (at.x + 0.4f * at.y) / size_m + 1.5f * broad, phase = wave - floorf(wave);
        return minf(phase / 0.75f, (1 - phase) / 0.25f) * (0.4f + 0.6f * fine);
    }
    default:
        return 0.78f * broad * broad + 0.22f * fine;
    }
}

static float peak_shape(const Land *land, Vec3 at) {
    float range = ridged(land_noise(land, at, 1100, 3));
    float spurs = ridged(land_noise(land, at, 430, 4));
    float peak = 0.12f + range * (0.45f + 0.3f * land_noise(land, at, 170, 5)) + 0.25f * spurs;
    return land->form == FORM_TERRACES ? 0.2f * peak + 0.8f * rampf(0.45f, 0.55f, peak) : peak;
}

static float distance_to(const LandFeature *feature, Vec3 at) {
    float nearest_m = INFINITY;
    for (int i = 0; i < feature->along.count; i++) {
        Vec2 from = feature->along.items[i > 0 ? i - 1 : 0], to = feature->along.items[i];
        Vec3 away = {at.x - from.x, at.y - from.y}, run = {to.x - from.x, to.y - from.y};
        float share = clampf(vec3_dot(away, run) / maxf(vec3_dot(run, run), 1e-6f), 0, 1);
        nearest_m = minf(nearest_m, vec3_length(vec3_step(away, run, -share)));
    }
    return nearest_m;
}

/* Gives what the features add to the height, and brings the shore as near as their water is. */
static float apply_features(const Land *land, Vec3 at, float *inland_m) {
    float raised_m = 0, wobble = land_noise(land, at, 75, 6) - 0.5f;
    for (int i = 0; i < land->features.count; i++) {
        const LandFeature *feature = &land->features.items[i];
        float radius_m = feature->radius_m, distance_m = distance_to(feature, at);
        if (!land->quays)
            distance_m += wobble * minf(0.5f * radius_m, 50);
        if (feature->shape == FEATURE_WATER)
            *inland_m = minf(*inland_m, distance_m - radius_m);
        else if (feature->shape == FEATURE_PLATEAU)
            raised_m += feature->height_m * rampf(radius_m, 0.75f * radius_m, distance_m);
        else
            raised_m += feature->height_m * smooth_rampf(radius_m, -0.15f * radius_m, distance_m);
    }
    return raised_m;
}

static float inland_from_sea(const Landform *form, Vec3 at, float clearance_m) {
    const Land *land = form->land;
    if (land->sea_from_m <= 0)
        return FAR_INLAND_M;
    float bays_m = (land_noise(land, at, 420, 7) - 0.5f) * minf(1.2f * clearance_m, 700);
    return form->coast_m - vec3_dot(at, form->seaward) + (land->quays ? 0 : bays_m);
}

/* A beach, and then cliffs as high as the land behind them. */
static float slope_to_water(const Land *land, float z, float inland_m) {
    float above_m = inland_m < 0 ? maxf(0.2f * inland_m, -WATER_DEPTH_M)
                                 : 0.11f * inland_m + 0.6f * maxf(0, inland_m - 16);
    return minf(z, land->water_level_m + above_m);
}

Relief landform_at(const Landform *form, Vec3 at) {
    const Land *land = form->land;
    RoadView road = view_road(form, at);
    float out_m = road.clearance_m, inland_m = inland_from_sea(form, at, out_m);
    float mounds = 1.3f * land_noise(land, at, 64, 8) - 0.3f;
    float rise = 0.25f * smooth_rampf(15, 120, out_m) + 0.75f * smooth_rampf(60, 420, out_m);
    float z = road.level_z + land->banks_m * mounds * smooth_rampf(4, 42, out_m) +
              land->hills_m * hill_shape(land, at) * rise;
    if (out_m > 400)
        z += land->peaks_m * peak_shape(land, at) * smooth_rampf(400, 1300, out_m);
    float raised_m = apply_features(land, at, &inland_m);
    z += raised_m * smooth_rampf(3, 30, raised_m > 0 ? out_m : road.footing_m);

    /* Only a bridge or a waterway has water under it, and elsewhere an embankment holds the road
     * up. */
    inland_m = maxf(inland_m, 13 - road.footing_m);
    if (inland_m < FAR_INLAND_M / 2)
        z = maxf(z, minf(land->water_level_m + 2 * FREEBOARD_M, road.level_z));
    if (!land->quays)
        z = slope_to_water(land, z, inland_m);
    float beyond_m = maxf(0, road.footing_m - 5);
    z = maxf(z, road.level_z - beyond_m * (0.3f + 0.03f * beyond_m));
    return (Relief){z, out_m, inland_m, road.near};
}
