#include "game/app/race/ghost_lap.h"

#include <stdlib.h>

#include "common/text.h"

enum {
    GHOST_FORMAT_VERSION = 1,
    POSE_NUMBERS = 8,
    SHORTEST_INTERVAL_MS = 10,
    LONGEST_INTERVAL_MS = 1000,
    LONGEST_RUN_MS = MAX_RACE_TICKS / TICKS_PER_SECOND * 1000,
};

#define FARTHEST_M 1e6f
#define FASTEST_MPS 1000.0f
/* No car goes this far between two poses, so it has respawned. */
#define LEAP_MPS 160.0f
/* The last pose is on the line, give or take this much. */
#define FINISH_SLACK_M 10.0f

void ghost_lap_free(GhostLap *lap) {
    free(lap->poses);
    *lap = (GhostLap){0};
}

GhostLap ghost_lap_copy(const GhostLap *lap) {
    GhostLap copy = *lap;
    copy.poses = lap->poses ? memory_copy(lap->poses, lap->pose_count * sizeof *lap->poses) : NULL;
    return copy;
}

/* Written so that a NaN fails each test. */
static bool is_possible(const GhostPose *pose) {
    Quat q = pose->pose.rotation;
    float turn_length = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
    return vec3_length(pose->pose.position) < FARTHEST_M && fabsf(turn_length - 1) < 0.1f &&
           fabsf(pose->speed_mps) < FASTEST_MPS;
}

static bool check_length(size_t pose_count, int interval_ms, Error *err) {
    if (pose_count < 2)
        return error_set(err, "it has fewer than two poses");
    return (pose_count - 2) * interval_ms <= LONGEST_RUN_MS ||
           error_set(err, "it is longer than %d minutes", LONGEST_RUN_MS / 60000);
}

static bool finish(GhostLap *read, const GhostOwner *owner, GhostLap *lap, Error *err) {
    for (int i = 0; i < read->pose_count; i++) {
        if (!is_possible(&read->poses[i]))
            return error_set(err, "poses[%d] is not a place, a rotation and a speed", i);
        read->poses[i].pose.rotation = quat_unit(read->poses[i].pose.rotation);
    }
    int last_ms = (read->pose_count - 1) * read->interval_ms;
    bool time_fits = owner->time_ms > last_ms - read->interval_ms && owner->time_ms <= last_ms;
    read->time_ms = time_fits ? owner->time_ms : last_ms;
    read->bot = owner->bot;
    text_store(read->driver, sizeof read->driver, owner->driver ?: "");
    text_make_printable(read->driver);
    text_store(read->car, sizeof read->car, owner->car ?: "");
    *lap = *read;
    *read = (GhostLap){0};
    return true;
}

static bool read_pose(const json_t *json, GhostPose *pose) {
    float n[POSE_NUMBERS];
    for (int i = 0; i < POSE_NUMBERS; i++) {
        const json_t *number = json_array_get(json, i);
        if (!json_is_number(number) || fabs(json_number_value(number)) > FARTHEST_M)
            return false;
        n[i] = (float)json_number_value(number);
    }
    *pose = (GhostPose){{{n[0], n[1], n[2]}, {n[3], n[4], n[5], n[6]}}, n[7]};
    return true;
}

bool ghost_lap_from_json(const json_t *json, const GhostOwner *owner, GhostLap *lap, Error *err) {
    json_int_t version = json_integer_value(json_object_get(json, "version"));
    json_int_t interval_ms = json_integer_value(json_object_get(json, "interval_ms"));
    const json_t *poses = json_object_get(json, "poses");
    if (!text_equal(json_text_at(json, "format", ""), "kerbside-ghost") || version < 1)
        return error_set(err, "it is not a Kerbside ghost");
    if (version > GHOST_FORMAT_VERSION)
        return error_set(err, "it has format version %lld, and this game reads up to %d", version,
                         GHOST_FORMAT_VERSION);
    if (interval_ms < SHORTEST_INTERVAL_MS || interval_ms > LONGEST_INTERVAL_MS)
        return error_set(err, "interval_ms must be a whole number from %d to %d",
                         SHORTEST_INTERVAL_MS, LONGEST_INTERVAL_MS);
    if (!check_length(json_array_size(poses), (int)interval_ms, err))
        return false;
    AUTO(ghost_lap_free)
    GhostLap read = {.interval_ms = (int)interval_ms,
                     .poses = memory_zeroed(json_array_size(poses), sizeof(GhostPose)),
                     .pose_count = (int)json_array_size(poses)};
    for (int i = 0; i < read.pose_count; i++)
        if (!read_pose(json_array_get(poses, i), &read.poses[i]))
            return error_set(err, "poses[%d] is not %d numbers in range", i, POSE_NUMBERS);
    text_store(read.kart.text, sizeof read.kart.text, json_text_at(json, "kart", ""));
    return finish(&read, owner, lap, err);
}

bool ghost_lap_from_replay(const Replay *replay, const char *driver, GhostLap *lap, Error *err) {
    const ReplayHeader *header = &replay->header;
    int interval_ms = POSE_INTERVAL_TICKS * 1000 / TICKS_PER_SECOND;
    if (!check_length(replay->pose_count, interval_ms, err))
        return false;
    AUTO(ghost_lap_free)
    GhostLap read = {.interval_ms = interval_ms,
                     .poses = memory_copy(replay->poses, replay->pose_count * sizeof(GhostPose)),
                     .pose_count = (int)replay->pose_count};
    if (header->karts.count > 0)
        read.kart = header->karts.items[0];
    return finish(&read,
                  &(GhostOwner){driver, header->cars.items[0].name, header->time_ms, header->bot},
                  lap, err);
}

static bool leaps(const GhostLap *lap, int from) {
    return vec3_distance(lap->poses[from].pose.position, lap->poses[from + 1].pose.position) >
           LEAP_MPS * (float)lap->interval_ms / 1000;
}

/* Between a pose and the next. The last was taken at the end of the tick that crossed the line. */
static float span_ms(const GhostLap *lap, int from) {
    float last_ms = ceilf((float)lap->time_ms * TICKS_PER_SECOND / 1000) * 1000 / TICKS_PER_SECOND;
    return clampf(last_ms - (float)(from * lap->interval_ms), 1, (float)lap->interval_ms);
}

/* In metres a millisecond, from the neighbours that it was driven to and from. */
static Vec3 slope_at(const GhostLap *lap, int index) {
    int before = index > 0 && !leaps(lap, index - 1) ? index - 1 : index;
    int after = index + 1 < lap->pose_count && !leaps(lap, index) ? index + 1 : index;
    float ms =
        (before < index ? span_ms(lap, before) : 0) + (after > index ? span_ms(lap, index) : 0);
    return vec3_scale(vec3_sub(lap->poses[after].pose.position, lap->poses[before].pose.position),
                      1 / maxf(ms, 1));
}

static int pose_before(const GhostLap *lap, float time_ms, float *share) {
    int index = (int)clampf(time_ms / (float)lap->interval_ms, 0, (float)(lap->pose_count - 2));
    *share = clampf((time_ms - (float)(index * lap->interval_ms)) / span_ms(lap, index), 0, 1);
    return index;
}

GhostPose ghost_lap_at(const GhostLap *lap, float time_ms) {
    float t;
    int index = pose_before(lap, time_ms, &t);
    GhostPose from = lap->poses[index], to = lap->poses[index + 1];
    if (leaps(lap, index))
        return t < 1 ? from : to;
    /* A Hermite curve: straight lines would show as ten kinks a second in a corner. */
    float ms = span_ms(lap, index), u = 1 - t;
    Vec3 position = vec3_lerp(from.pose.position, to.pose.position, t * t * (3 - 2 * t));
    position = vec3_step(position, slope_at(lap, index), ms * t * u * u);
    position = vec3_step(position, slope_at(lap, index + 1), -ms * t * t * u);
    return (GhostPose){{position, quat_lerp(from.pose.rotation, to.pose.rotation, t)},
                       lerpf(from.speed_mps, to.speed_mps, t)};
}

Vec3 ghost_lap_velocity_mps(const GhostLap *lap, float time_ms) {
    float share;
    int index = pose_before(lap, time_ms, &share);
    if (time_ms < 0 || leaps(lap, index))
        return (Vec3){0};
    Vec3 way = vec3_unit(vec3_lerp(slope_at(lap, index), slope_at(lap, index + 1), share));
    return vec3_scale(way,
                      lerpf(lap->poses[index].speed_mps, lap->poses[index + 1].speed_mps, share));
}

RoutePlace nearest_place(const Course *course, Vec3 position) {
    int nearest = 0;
    float nearest_m = INFINITY;
    for (int laid = 0; laid < course->laid_count; laid++) {
        float away_m = vec3_distance(course->stations[laid].center, position);
        nearest = away_m < nearest_m ? laid : nearest;
        nearest_m = minf(nearest_m, away_m);
    }
    return route_place_of_laid(course, nearest);
}

const Car *ghost_lap_car(const GhostLap *lap, const Assets *assets, const RaceSetup *setup,
                         KartBuild *kart) {
    Error gone;
    if (!kart_build_parse(assets, lap->kart.text, false, kart, &gone))
        *kart = (KartBuild){0};
    return assets_find(assets, mode_kinds(setup->mode).car, lap->car) ?: setup->cars[0];
}

/* Gates are counted from 1, over all laps. */
static float gate_progress_m(const Course *course, int gate) {
    int gates = course->track->gates, laps_done = gate / gates;
    return (float)laps_done * course->length_m +
           (float)course_gate_station(course, gate % gates) * course->spacing_m;
}

int32_t *ghost_lap_splits(const GhostLap *lap, const Course *course, int laps) {
    int count = laps * course->track->gates, passed = 0;
    RoutePlace place = {0};
    AUTO_FREE int32_t *splits_ms = memory_zeroed(count, sizeof *splits_ms);
    float progress_m = 0;
    for (int i = 0; i < lap->pose_count; i++) {
        Vec3 at = lap->poses[i].pose.position;
        place = i == 0 || leaps(lap, i - 1) ? nearest_place(course, at)
                                            : route_follow(course, place, at);
        float before_m = progress_m;
        progress_m += course_gap_m(course, progress_m, route_progress_m(course, place, at));
        while (i > 0 && passed < count - 1 && gate_progress_m(course, passed + 1) <= progress_m) {
            float share = (gate_progress_m(course, passed + 1) - before_m) /
                          maxf(progress_m - before_m, 0.001f);
            splits_ms[passed++] =
                (i - 1) * lap->interval_ms + (int)(clampf(share, 0, 1) * span_ms(lap, i - 1));
        }
    }
    splits_ms[count - 1] = lap->time_ms;
    return fabsf(progress_m - gate_progress_m(course, count)) < FINISH_SLACK_M ? STEAL(splits_ms)
                                                                               : NULL;
}
