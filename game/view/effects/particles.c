#include "game/view/effects/particles.h"

/* A streak is as long as the way that its particle goes in this time. */
#define STREAK_S 0.025f

static ParticleBlock *block_with_room(Particles *particles, const Emitter *emitter) {
    ParticleBlock *empty = NULL;
    for (ParticleBlock *block = particles->blocks; block != particles->blocks + PARTICLE_BLOCKS;
         block++) {
        bool alike =
            block->texture == emitter->texture.target && block->blend == (Blend)emitter->blend;
        if (alike && block->count < PARTICLES_PER_BLOCK)
            return block;
        if (!empty && block->count == 0)
            empty = block;
    }
    if (empty) {
        empty->texture = emitter->texture.target;
        empty->blend = emitter->blend;
        empty->quad_count = 0;
    }
    return empty;
}

static Vec3 place_in_cube(Random *random) {
    float x = random_between(random, -1, 1), y = random_between(random, -1, 1);
    return (Vec3){x, y, random_between(random, -1, 1)};
}

/* In the emitter's frame. */
static void choose_start(const Emitter *emitter, Random *random, Vec3 *place, Vec3 *direction) {
    float bearing_rad = random_between(random, 0, 2 * PI), out = random_unit(random);
    Vec3 level = {cosf(bearing_rad), sinf(bearing_rad), 0};
    *direction =
        random_in_cone(random, emitter->shape == EMIT_CONE || emitter->shape == EMIT_WEATHER
                                   ? emitter->angle_deg * DEGREES
                                   : PI);
    if (emitter->shape == EMIT_POINT)
        *place = (Vec3){0};
    else if (emitter->shape == EMIT_WEATHER)
        *place = vec3_scale(place_in_cube(random), emitter->radius_m);
    else if (emitter->shape == EMIT_SPHERE)
        *place = vec3_scale(*direction, emitter->radius_m * cbrtf(out));
    else
        *place = vec3_scale(level, emitter->radius_m * sqrtf(out));
    if (emitter->shape == EMIT_DISC)
        *direction = level;
}

static Particle give_birth(const Emitter *emitter, Random *random, Pose pose, Vec3 velocity_mps) {
    Vec3 place, direction;
    choose_start(emitter, random, &place, &direction);
    Particle particle = {emitter, pose_to_world(pose, vec3_add(emitter->offset, place))};
    particle.velocity_mps =
        vec3_step(vec3_scale(velocity_mps, emitter->inherit), quat_rotate(pose.rotation, direction),
                  random_in(random, emitter->speed_mps));
    particle.axis = emitter->orientation == FACE_TUMBLE ? random_in_cone(random, PI)
                                                        : quat_rotate(pose.rotation, VEC3_UP);
    particle.aging_per_s = 1 / random_in(random, emitter->life_s);
    particle.size_m = random_in(random, emitter->size_m);
    particle.angle_rad = random_between(random, 0, 2 * PI);
    particle.spin_radps = random_in(random, emitter->spin_degps) * DEGREES;
    particle.floor_z = emitter->floor_m > 0 ? pose.position.z - emitter->floor_m : -INFINITY;
    return particle;
}

void particles_emit(Particles *particles, const Emitter *emitter, int count, Vec3 from, Pose pose,
                    Vec3 velocity_mps) {
    ParticleBlock *block = NULL;
    for (int i = 0; i < count; i++) {
        if (!block || block->count == PARTICLES_PER_BLOCK)
            block = block_with_room(particles, emitter);
        if (!block)
            return;
        /* The frame's update is still to come, and will carry it on by what it inherits. */
        float along = (1 - emitter->inherit) * (float)(i + 1) / (float)count;
        Pose start = {vec3_lerp(from, pose.position, along), pose.rotation};
        block->particles[block->count++] =
            give_birth(emitter, &particles->random, start, velocity_mps);
    }
}

void particles_hold(Particles *particles, const Emitter *emitter, Pose pose, float age_s) {
    float spin_rad = emitter->spin_degps.min * DEGREES * age_s, lives = age_s / emitter->life_s.min;
    for (int i = 0; i < emitter->burst; i++) {
        ParticleBlock *block = block_with_room(particles, emitter);
        if (!block)
            return;
        float round_rad = spin_rad + 2 * PI * (float)i / (float)emitter->burst;
        Vec3 out = vec3_scale((Vec3){cosf(round_rad), sinf(round_rad), 0}, emitter->radius_m);
        block->particles[block->count++] =
            (Particle){emitter,
                       pose_to_world(pose, vec3_add(emitter->offset, out)),
                       .axis = quat_rotate(pose.rotation, VEC3_UP),
                       .age = lives - floorf(lives),
                       .size_m = emitter->size_m.min,
                       .angle_rad = spin_rad};
    }
}

typedef struct {
    float seconds;
    Vec3 eye, ahead, right, up;
    ParticleBlock *blocks[PARTICLE_BLOCKS];
} Update;

/* Which two keys of a ramp an age lies between, and how far from the first. */
static float ramp_place(int count, float age, int *first, int *second) {
    float place = age * (float)(count - 1);
    *first = (int)place;
    *second = *first + 1 < count ? *first + 1 : *first;
    return place - (float)*first;
}

static float size_of(const Particle *particle) {
    const Emitter *emitter = particle->emitter;
    if (emitter->scale.count == 0)
        return particle->size_m;
    int first, second;
    float share = ramp_place(emitter->scale.count, particle->age, &first, &second);
    return particle->size_m *
           lerpf(emitter->scale.items[first], emitter->scale.items[second], share);
}

static Color color_of(const Particle *particle) {
    const Emitter *emitter = particle->emitter;
    int first, second;
    float share = ramp_place(emitter->colors.count, particle->age, &first, &second);
    return color_lerp(emitter->colors.items[first], emitter->colors.items[second], share);
}

/* From the quad's middle to its right side and to its top. */
static void orient(const Update *update, const Particle *particle, float half_m, Vec3 *across,
                   Vec3 *along) {
    Vec3 right = update->right, up = update->up;
    Orientation orientation = particle->emitter->orientation;
    if (orientation == FACE_VELOCITY) {
        Vec3 heading = vec3_unit(particle->velocity_mps);
        *across = vec3_scale(
            vec3_unit(vec3_cross(heading, vec3_sub(update->eye, particle->position))), half_m);
        *along = vec3_step(vec3_scale(heading, half_m), particle->velocity_mps, STREAK_S / 2);
        return;
    }
    if (orientation != FACE_CAMERA) {
        right = vec3_unit(
            vec3_cross(particle->axis, fabsf(particle->axis.x) < 0.9f ? VEC3_LEFT : VEC3_UP));
        up = vec3_cross(particle->axis, right);
    }
    float sine = sinf(particle->angle_rad) * half_m, cosine = cosf(particle->angle_rad) * half_m;
    *across = vec3_step(vec3_scale(right, cosine), up, sine);
    *along = orientation == FACE_TUMBLE ? vec3_scale(particle->axis, half_m)
                                        : vec3_step(vec3_scale(up, cosine), right, -sine);
}

static bool make_quad(const Update *update, const Particle *particle, Quad *quad) {
    float size_m = size_of(particle);
    float depth_m = vec3_dot(vec3_sub(particle->position, update->eye), update->ahead);
    Color color = color_of(particle);
    /* A puff that fills the screen hides the road and costs most of a frame, so it fades first. */
    if (particle->emitter->orientation == FACE_CAMERA)
        color.a *= rampf(size_m, 2 * size_m + 0.01f, depth_m);
    if (particle->emitter->shape == EMIT_WEATHER)
        color.a *= rampf(0.8f, 2, depth_m) *
                   rampf(1.8f, 1.3f, depth_m / particle->emitter->radius_m) *
                   rampf(0.5f, 0.46f, fabsf(particle->age - 0.5f));
    if (depth_m < -size_m || color.a < 0.004f)
        return false;
    Vec3 across, along;
    orient(update, particle, size_m / 2, &across, &along);
    *quad = quad_about(particle->position, across, along, color_to_screen(color));
    return true;
}

static void bounce(Particle *particle) {
    particle->position.z = particle->floor_z;
    particle->velocity_mps = vec3_mul(particle->velocity_mps, (Vec3){0.6f, 0.6f, -0.4f});
    particle->spin_radps *= 0.6f;
}

/* What leaves the cube by one face comes back by the opposite one, so it is full at any speed. */
static void keep_in_view(const Update *update, Particle *particle) {
    float side_m = 2 * particle->emitter->radius_m + 0.01f;
    Vec3 away = vec3_sub(particle->position, vec3_step(update->eye, update->ahead, 0.45f * side_m));
    Vec3 sides = {rintf(away.x / side_m), rintf(away.y / side_m), rintf(away.z / side_m)};
    particle->position = vec3_step(particle->position, sides, -side_m);
}

static void update_block(void *context, int index) {
    const Update *update = context;
    ParticleBlock *block = update->blocks[index];
    int alive = 0, quads = 0;
    for (int i = 0; i < block->count; i++) {
        Particle particle = block->particles[i];
        if (particle.emitter->shape == EMIT_HELD) {
            quads += make_quad(update, &particle, &block->quads[quads]);
            continue;
        }
        particle.age += particle.aging_per_s * update->seconds;
        if (particle.age >= 1)
            continue;
        particle.velocity_mps.z -= particle.emitter->gravity_mps2 * update->seconds;
        particle.velocity_mps = vec3_scale(
            particle.velocity_mps, 1 / (1 + particle.emitter->damping_per_s * update->seconds));
        particle.position = vec3_step(particle.position, particle.velocity_mps, update->seconds);
        particle.angle_rad += particle.spin_radps * update->seconds;
        if (particle.position.z < particle.floor_z)
            bounce(&particle);
        if (particle.emitter->shape == EMIT_WEATHER)
            keep_in_view(update, &particle);
        quads += make_quad(update, &particle, &block->quads[quads]);
        block->particles[alive++] = particle;
    }
    block->count = alive;
    block->quad_count = quads;
}

void particles_update(Particles *particles, float seconds, Pose eye, Jobs *jobs) {
    Update update = {seconds, eye.position, quat_rotate(eye.rotation, VEC3_FORWARD),
                     quat_rotate(eye.rotation, (Vec3){-1, 0, 0}),
                     quat_rotate(eye.rotation, VEC3_UP)};
    int used = 0;
    for (int i = 0; i < PARTICLE_BLOCKS; i++) {
        particles->blocks[i].quad_count = 0;
        if (particles->blocks[i].count)
            update.blocks[used++] = &particles->blocks[i];
    }
    bool worth_sharing = particles_count(particles) > 2 * PARTICLES_PER_BLOCK;
    jobs_run(worth_sharing ? jobs : NULL, update_block, &update, used);
}

int particles_count(const Particles *particles) {
    int count = 0;
    for (int i = 0; i < PARTICLE_BLOCKS; i++)
        count += particles->blocks[i].count;
    return count;
}

void particles_clear(Particles *particles) {
    for (int i = 0; i < PARTICLE_BLOCKS; i++)
        particles->blocks[i].count = particles->blocks[i].quad_count = 0;
}
