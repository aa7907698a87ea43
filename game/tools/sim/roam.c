#include "game/tools/sim/roam.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/memory.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/city/traffic/traffic.h"

enum { TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND };

#define NOON 12.0f

/* This thread's own time, so that a busy machine does not show as a hitch. */
static double working_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static json_int_t resident_kb(void) {
    char text[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    char *rest = fgets(text, sizeof text, file);
    fclose(file);
    if (!rest)
        return 0;
    (void)strtol(text, &rest, 10);
    return strtol(rest, NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

static json_int_t peak_kb(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss : 0;
}

static void seat_player(City *city, const Car *car) {
    const Town *town = city->town;
    const Place *home = town_find_place(town, "home");
    LanePlace start = home ? home->kerb : town_nearest_lane(town, (Vec3){0}, (Vec3){0});
    Pose pose = lane_pose(&town->lanes[start.lane], start.along_m);
    Entity entity = town_car_spawn(city, &(TownCarDef){car, pose});
    city_join(city, 0, pose);
    person_place_in_seat(city, city->players[0].person, (CarSeat){entity, SEAT_DRIVER});
}

typedef struct {
    int ticks;
    double driven_m, cars; /* `cars` is summed over the ticks */
    float *ticks_ms;       /* NULL unless timings were asked for */
    json_t *memory_kb;     /* after each minute */
} Journey;

static void travel(City *city, Journey *journey) {
    bool watched = isatty(STDERR_FILENO);
    for (int tick = 0; tick < journey->ticks; tick++) {
        double start_s = journey->ticks_ms ? working_s() : 0;
        city_step(city,
                  &(CityInput){.request = {tick ? REQUEST_NONE : REQUEST_AUTOPILOT, .amount = 1}});
        if (journey->ticks_ms)
            journey->ticks_ms[tick] = (float)((working_s() - start_s) * 1000);
        journey->driven_m += vec3_length(city->players[0].velocity_mps) * TICK_S;
        journey->cars += traffic_counts(city).driving;
        if ((tick + 1) % TICKS_PER_MINUTE)
            continue;
        json_array_append_new(journey->memory_kb, json_integer(resident_kb()));
        if (watched)
            fprintf(stderr, "\r%d of %d minutes", (tick + 1) / TICKS_PER_MINUTE,
                    journey->ticks / TICKS_PER_MINUTE);
    }
    if (watched)
        fprintf(stderr, "\r\033[K");
}

static json_t *timings_report(const Journey *journey, const SystemTimes *times) {
    float *ms = journey->ticks_ms;
    int count = journey->ticks;
    double total_ms = 0;
    for (int i = 0; i < count; i++)
        total_ms += ms[i];
    qsort(ms, count, sizeof *ms, compare_floats);
    json_t *systems = json_object();
    for (int i = 0; CITY_SYSTEMS[i].name; i++)
        json_object_set_new(systems, CITY_SYSTEMS[i].name,
                            json_real((double)times->spent_ns[i] * 1e-6 / count));
    return json_pack("{sf sf sf sf sf so}", "times_real_time", count * TICK_S * 1000 / total_ms,
                     "tick_ms_mean", total_ms / count, "tick_ms_median", ms[count / 2],
                     "tick_ms_p99", ms[count - 1 - count / 100], "tick_ms_worst", ms[count - 1],
                     "systems_ms", systems);
}

static json_t *journey_report(const City *city, const Journey *journey) {
    TrafficCounts counts = traffic_counts(city);
    Id hash = city_state_hash(city);
    return json_pack("{si ss si si si si si si si si sf si sI sI sO}", "ticks", city->sim.tick,
                     "state_hash", hash.hex, "trips_completed", counts.trips_completed,
                     "trips_failed", counts.trips_failed, "cars", counts.cars_driven, "stuck_cars",
                     counts.stuck_cars, "fell_through", counts.fell_through, "crashes",
                     counts.crashes, "rescues", counts.rescues, "driven_m", (int)journey->driven_m,
                     "active_cars", journey->cars / journey->ticks, "lanes", city->town->lane_count,
                     "peak_memory_kb", peak_kb(), "final_memory_kb", resident_kb(), "memory_kb",
                     journey->memory_kb);
}

bool roam_run(const RoamDef *def, json_t **report, Error *err) {
    const RoamOptions *options = def->options;
    const TownPlan *plan = assets_require(def->assets, &TOWN_KIND, "kerbside", err);
    const Car *car = plan ? assets_require(def->assets, &CAR_KIND, def->car_name, err) : NULL;
    if (!car)
        return false;
    AUTO(arena_free) Arena arena = {0};
    AUTO(town_free)
    Town *town =
        town_new(options->area > 1 ? town_plan_enlarged(plan, (int)options->area, &arena) : plan);
    SystemTimes times = {clock_seconds};
    AUTO(city_free)
    City *city = city_new(&(CityDef){def->assets, town, def->seed, .traffic = (int)options->traffic,
                                     .pedestrians = (int)options->pedestrians, .hour = NOON,
                                     .jobs = def->jobs, .times = options->timings ? &times : NULL,
                                     .unseen = true});
    seat_player(city, car);
    int ticks = (int)(options->minutes * TICKS_PER_MINUTE + 0.5);
    AUTO_FREE float *ticks_ms = options->timings ? memory_zeroed(ticks, sizeof *ticks_ms) : NULL;
    AUTO_JSON json_t *memory_kb = json_array();
    Journey journey = {ticks, .ticks_ms = ticks_ms, memory_kb};
    travel(city, &journey);
    *report = journey_report(city, &journey);
    if (options->timings)
        json_object_set_new(*report, "timings", timings_report(&journey, &times));
    return true;
}

void roam_print(const json_t *report) {
    printf("The autopilot drove %.1f km in %.1f minutes, and made %.0f trips (%.0f failed).\n",
           json_number_at(report, "driven_m") / 1000,
           json_number_at(report, "ticks") / TICKS_PER_MINUTE,
           json_number_at(report, "trips_completed"), json_number_at(report, "trips_failed"));
    printf(
        "Cars: %.0f in all, %.0f at a time. Stuck %.0f, through the ground %.0f, crashes %.0f.\n",
        json_number_at(report, "cars"), json_number_at(report, "active_cars"),
        json_number_at(report, "stuck_cars"), json_number_at(report, "fell_through"),
        json_number_at(report, "crashes"));
    printf("Memory: %.0f MB at the end, %.0f MB at most.\n",
           json_number_at(report, "final_memory_kb") / 1024,
           json_number_at(report, "peak_memory_kb") / 1024);
    const json_t *timings = json_object_get(report, "timings");
    if (timings)
        printf("A tick: median %.3f ms, worst %.3f ms; %.1f times real time.\n",
               json_number_at(timings, "tick_ms_median"), json_number_at(timings, "tick_ms_worst"),
               json_number_at(timings, "times_real_time"));
    printf("State hash %s\n", json_string_value(json_object_get(report, "state_hash")));
}
