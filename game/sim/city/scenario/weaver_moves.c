/* Picks a move by imagining each of them, with everyone else going on as forecast. */
#include "game/sim/city/scenario/weaver.h"

#include <assert.h>

#include "game/sim/city/scenario/forecast.h"
#include "game/sim/city/traffic/thought.h"

enum { OFFSETS = 19, OFFSETS_ON_THE_RIGHT = 7, MAX_MOVES = 128, MAX_POSTS = 192 };

#define OFFSET_STEP_M 1.0f
#define BACKS_BELOW_MPS 4.0f
#define POST_RADIUS_M 0.35f
#define LOOKS_AHEAD_M 110.0f
#define FAST_TRESPASS_COST 15.0f
#define ARRESTED_BELOW_MPS 2.5f
#define HUNTED_STANDING_COST 2.0f

typedef struct {
    Vec3 at, nose;
    float speed_mps;
    float worth; /* of having come this far, in metres */
} Moment;

typedef struct {
    Move move;
    Moment moments[FORECAST_STEPS + 1];
    int count; /* up to the first thing that it hits */
    float worth;
    bool walls_checked;
} Future;

typedef struct {
    const Weaver *weaver;
    const City *city;
    const Sighting *self;
    Forecast others[MAX_NEIGHBOURS];
    int other_count;
    Vec3 posts[MAX_POSTS];
    int post_count;
} Scene;

static int index_at(const Trail *trail, float along_m) {
    return (int)clampf(along_m / trail->step_m, 0, (float)trail->count - 1);
}

Vec3 weaver_aim(const Weaver *weaver, const Move *move, TrailPlace here, float speed_mps) {
    float ahead_m = 3.5f + 0.4f * maxf(speed_mps, 0);
    return trail_point_at(&weaver->trail, here.along_m + ahead_m,
                          approachf(here.left_m, move->left_m, ahead_m));
}

float weaver_speed_mps(const Weaver *weaver, const Move *move, TrailPlace here, Vec3 nose) {
    const float TURNING_MPS = 6;
    const Trail *trail = &weaver->trail;
    int index = index_at(trail, here.along_m + trail->step_m);
    float speed_mps = minf(move->top_mps, weaver->bend_mps[index]);
    return vec3_dot(nose, here.ahead) < 0.6f ? minf(speed_mps, TURNING_MPS) : speed_mps;
}

/* Lamps, signs and trees, which are too thin for a ray to find. */
static void note_post(Scene *scene, Vec3 at) {
    TrailPlace place = trail_locate(&scene->weaver->trail, at);
    if (scene->post_count < MAX_POSTS && fabsf(place.left_m) < 15 && fabsf(place.above_m) < 1.5f &&
        place.along_m > -15 && place.along_m < LOOKS_AHEAD_M)
        scene->posts[scene->post_count++] = at;
}

static void find_posts(Scene *scene) {
    const Town *town = scene->city->town;
    ChunkArea area = town_chunks_near(town, scene->self->center, LOOKS_AHEAD_M / 2);
    for (int row = area.first_row; row <= area.last_row; row++) {
        for (int column = area.first_column; column <= area.last_column; column++) {
            const Chunk *chunk = &town->chunks[row * town->columns + column];
            for (int i = 0; i < chunk->props.count; i++)
                note_post(scene, town->props[chunk->props.first + i].pose.position);
            for (int i = 0; i < chunk->structures.count; i++)
                note_post(scene, town->structures[chunk->structures.first + i].pose.position);
        }
    }
}

static void find_others(Scene *scene) {
    Neighbours near;
    sightings_near(city_sightings(scene->city), scene->self->center, LOOKS_AHEAD_M, &near);
    for (int i = 0; i < near.count; i++)
        if (!entity_equal(near.items[i]->entity, scene->self->entity))
            forecast_make(scene->city->town, near.items[i], &scene->others[scene->other_count++]);
}

static Moment next_moment(const Scene *scene, const Move *move, Moment now, TrailPlace here,
                          float time_s) {
    const Weaver *weaver = scene->weaver;
    const CarLimits *limits = &weaver->limits;
    bool backs = time_s < move->back_s;
    float wanted_mps = backs ? -WEAVER_BACKING_MPS : weaver_speed_mps(weaver, move, here, now.nose);
    bool slows = now.speed_mps * (wanted_mps - now.speed_mps) < 0;
    float change_mps2 = slows ? 0.7f * limits->brake : clampf(limits->accelerate, 2, 4.5f);
    float speed_mps = approachf(now.speed_mps, wanted_mps, change_mps2 * FORECAST_STEP_S);
    Vec3 to_aim = level_between(now.at, weaver_aim(weaver, move, here, now.speed_mps));
    float across = vec3_dot(to_aim, level_left(now.nose));
    float curvature = backs                            ? move->back_steering
                      : now.speed_mps < 0              ? 0
                      : vec3_dot(to_aim, now.nose) < 0 ? signf(across)
                                                       : 2 * across / vec3_dot(to_aim, to_aim);
    float most =
        minf(1 / TURNING_RADIUS_M, 0.75f * limits->corner / maxf(speed_mps * speed_mps, 1));
    float step_m = (now.speed_mps + speed_mps) / 2 * FORECAST_STEP_S;
    Vec3 nose = level_unit(
        vec3_step(now.nose, level_left(now.nose), clampf(curvature, -most, most) * step_m));
    Vec3 at = vec3_step(now.at, level_unit(vec3_add(now.nose, nose)), step_m);
    at.z -= here.above_m;
    return (Moment){at, nose, speed_mps};
}

/* Between two outlines, along whichever of their axes parts them most. */
static float gap_m(const Sighting *one, const Sighting *other, Vec3 between) {
    const Vec3 axes[] = {one->nose, level_left(one->nose), other->nose, level_left(other->nose)};
    float most_m = -INFINITY;
    for (int i = 0; i < 4; i++)
        most_m = maxf(most_m, fabsf(vec3_dot(between, axes[i])) - sighting_reach_m(one, axes[i]) -
                                  sighting_reach_m(other, axes[i]));
    return most_m;
}

/* What lies further off can still be braked for. */
static float hit_cost(float closing_mps, int step) {
    float soon = 1 - (float)step / (FORECAST_STEPS + 4);
    return (8 + 1.5f * closing_mps + 0.8f * closing_mps * closing_mps * soon) * soon * soon;
}

/* Of passing it, or of hitting it. */
static float meeting_cost(const Scene *scene, const Moment *moment, int step, const Sighting *seen,
                          Outlook then, bool *hits) {
    Vec3 between = vec3_sub(then.center, moment->at);
    if (vec3_dot(between, between) > 100 || fabsf(between.z) > 3)
        return 0;
    /* Whoever comes from behind has to look out for themselves. */
    if (vec3_dot(between, moment->nose) * signf(moment->speed_mps) < -scene->self->half_length_m)
        return 0;
    Sighting self = *scene->self;
    float now_m = gap_m(&self, seen, level_between(self.center, seen->center));
    self.nose = moment->nose;
    bool person = seen->kind == SEEN_PERSON;
    Sighting other = *seen;
    other.nose = then.nose;
    float then_m = gap_m(&self, &other, level(between));
    float closing_mps =
        vec3_distance(vec3_scale(moment->nose, moment->speed_mps), seen->velocity_mps);
    if (then_m < minf(person ? 0.5f : 0.1f, now_m - 0.05f)) {
        *hits = true;
        return hit_cost(closing_mps, step) * (person ? 2.0f : 1.0f);
    }
    return 0.25f * closing_mps * clampf(1 - then_m / (0.4f + 0.03f * closing_mps), 0, 1);
}

static float meetings_cost(const Scene *scene, const Moment *moment, int step, bool *hits) {
    float cost = 0;
    for (const Forecast *other = scene->others; other < scene->others + scene->other_count; other++)
        cost += meeting_cost(scene, moment, step, other->seen, other->steps[step], hits);
    for (int i = 0; i < scene->post_count; i++)
        if (level_within(scene->posts[i], moment->at, 4))
            cost += meeting_cost(scene, moment, step,
                                 &(Sighting){.center = scene->posts[i],
                                             .nose = moment->nose,
                                             .half_length_m = POST_RADIUS_M,
                                             .half_width_m = POST_RADIUS_M},
                                 (Outlook){scene->posts[i], moment->nose}, hits);
    return cost;
}

/* How far it is outside the trail's leeway. */
static float trespass_m(const Trail *trail, TrailPlace here) {
    Leeway leeway = trail->points[index_at(trail, here.along_m)].leeway;
    return maxf(maxf(here.left_m - leeway.left_m, -here.left_m - leeway.right_m), 0);
}

/* Of so many steps too slow to get away, which is also what is left of a future after a crash. */
static float standing_cost(const Weaver *weaver, int steps) {
    return weaver->is_hunted ? HUNTED_STANDING_COST * (float)steps : 0;
}

static void imagine(const Scene *scene, Move move, Future *future) {
    const float FACING_WORTH = 9, STRAYING_COST = 0.35f, DITHERING_COST = 0.3f;
    const Sighting *self = scene->self;
    const Weaver *weaver = scene->weaver;
    float cost = STRAYING_COST * fabsf(move.left_m) +
                 DITHERING_COST * fabsf(move.left_m - weaver->move.left_m);
    Moment now = {self->center, self->nose, vec3_dot(self->velocity_mps, self->nose)};
    *future = (Future){move};
    for (int step = 0; step <= FORECAST_STEPS; step++) {
        bool hits = false;
        cost += step ? meetings_cost(scene, &now, step, &hits) : 0;
        TrailPlace here = trail_locate(&weaver->trail, now.at);
        cost += trespass_m(&weaver->trail, here) *
                (weaver_keeps_to_road(weaver, now.speed_mps) ? FAST_TRESPASS_COST : 1);
        cost += standing_cost(weaver, hits ? FORECAST_STEPS - step
                                           : fabsf(now.speed_mps) < ARRESTED_BELOW_MPS);
        now.worth = here.along_m + FACING_WORTH * vec3_dot(now.nose, here.ahead) - cost;
        future->moments[future->count++] = now;
        future->worth = now.worth + (hits ? 0 : 4 + 0.7f * maxf(now.speed_mps, 0));
        if (hits)
            return;
        now = next_moment(scene, &move, now, here, (float)step * FORECAST_STEP_S);
    }
}

/* Its leading corners meet a wall, or there is no ground to drive on. Moves `ground_z` on. */
static bool is_walled(const Scene *scene, const Moment *from, const Moment *to, float *ground_z) {
    const float ABOVE_GROUND_M = 0.5f, WALL_STEEPER_THAN_Z = 0.6f;
    const Physics *physics = scene->city->sim.physics;
    float rise_m = 0.7f + 0.2f * level_distance_m(from->at, to->at);
    Ray down = {{to->at.x, to->at.y, *ground_z + rise_m}, {to->at.x, to->at.y, *ground_z - rise_m}};
    physics_cast(physics, &down, 1, GROUP_GROUND);
    float next_z = lerpf(down.from.z, down.to.z, down.fraction);
    if (!down.hit || next_z < scene->city->town->water_z)
        return true;
    Vec3 bumper = vec3_step(to->at, to->nose, signf(to->speed_mps) * scene->self->half_length_m);
    for (int side = -1; side <= 1; side++) {
        float left_m = (float)side * scene->self->half_width_m;
        Ray ray = {vec3_step(from->at, level_left(from->nose), 0.8f * left_m),
                   vec3_step(bumper, level_left(to->nose), 1.15f * left_m)};
        ray.from.z = *ground_z + ABOVE_GROUND_M;
        ray.to.z = next_z + ABOVE_GROUND_M;
        physics_cast(physics, &ray, 1, GROUP_GROUND | GROUP_PROPS);
        if (ray.hit && ray.normal.z < WALL_STEEPER_THAN_Z)
            return true;
    }
    *ground_z = next_z;
    return false;
}

/* A lorry's centre is far higher above it than a car's. */
static float ground_under_z(const Scene *scene) {
    const float HIGHEST_CENTRE_M = 2;
    Ray down = {scene->self->center, raised(scene->self->center, -HIGHEST_CENTRE_M)};
    physics_cast(scene->city->sim.physics, &down, 1, GROUP_GROUND);
    return down.hit ? lerpf(down.from.z, down.to.z, down.fraction) : down.to.z;
}

static void check_walls(const Scene *scene, Future *future) {
    float ground_z = ground_under_z(scene);
    future->walls_checked = true;
    for (int step = 1; step < future->count; step++) {
        const Moment *to = &future->moments[step];
        if (is_walled(scene, to - 1, to, &ground_z)) {
            future->worth =
                minf(future->worth, to[-1].worth - 1.5f * hit_cost(fabsf(to->speed_mps), step) -
                                        standing_cost(scene->weaver, FORECAST_STEPS - step));
            return;
        }
    }
}

static int list_moves(const Scene *scene, Move *moves) {
    static const float SPEEDS_MPS[] = {NO_LIMIT_MPS, 18, 12, 7.5f, 4};
    int count = 0;
    moves[count++] = (Move){scene->weaver->move.left_m};
    for (int speed = 0; speed < (int)(sizeof SPEEDS_MPS / sizeof *SPEEDS_MPS); speed++)
        for (int i = 0; i < OFFSETS; i++)
            moves[count++] =
                (Move){(float)(i - OFFSETS_ON_THE_RIGHT) * OFFSET_STEP_M, SPEEDS_MPS[speed]};
    if (vec3_dot(scene->self->velocity_mps, scene->self->nose) > BACKS_BELOW_MPS)
        return count;
    for (int steering = -1; steering <= 1; steering++)
        for (int side = -2; side <= 2; side++)
            for (int length = 1; length <= 2; length++)
                moves[count++] = (Move){3 * (float)side, 9, 0.7f * (float)length, (float)steering};
    return count;
}

Move weaver_choose_move(const Weaver *weaver, const City *city, const Sighting *self) {
    Scene scene = {weaver, city, self};
    find_others(&scene);
    find_posts(&scene);
    Move moves[MAX_MOVES];
    Future futures[MAX_MOVES];
    int count = list_moves(&scene, moves);
    assert(count > 0);
    for (int i = 0; i < count; i++)
        imagine(&scene, moves[i], &futures[i]);
    /* Rays are dear, so only whichever looks best so far is checked against walls. */
    for (;;) {
        Future *best = futures;
        for (int i = 1; i < count; i++)
            best = futures[i].worth > best->worth ? &futures[i] : best;
        if (best->walls_checked)
            return best->move;
        check_walls(&scene, best);
    }
}
