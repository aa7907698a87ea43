/* Particles, from birth to the quads that show them. They live in blocks, and each block is moved,
 * swept and turned into quads by one task, so the work has no serial part. */
#pragma once

#include "game/engine/defs/effect.h"
#include "game/engine/jobs.h"
#include "game/engine/random.h"
#include "game/view/effects/quad.h"

enum { PARTICLES_PER_BLOCK = 512, PARTICLE_BLOCKS = 64 };

typedef struct {
    const Emitter *emitter;
    Vec3 position, velocity_mps;
    Vec3 axis;              /* what it lies flat against, or tumbles about */
    float age, aging_per_s; /* its age runs from 0 to 1 */
    float size_m, angle_rad, spin_radps;
    float floor_z;
} Particle;

/* All of a block's particles have one texture and blend mode, and so take one draw call. */
typedef struct {
    const Texture *texture;
    Blend blend;
    int count, quad_count;
    Particle particles[PARTICLES_PER_BLOCK];
    Quad quads[PARTICLES_PER_BLOCK];
} ParticleBlock;

typedef struct {
    Random random;
    ParticleBlock blocks[PARTICLE_BLOCKS];
} Particles;

/* Emits `count`, spread along the way from `from` to the pose. When every block is full, the rest
 * are dropped. */
void particles_emit(Particles *particles, const Emitter *emitter, int count, Vec3 from, Pose pose,
                    Vec3 velocity_mps);

/* Adds the particles of a held emitter as they are at `age_s`. They last for one update. */
void particles_hold(Particles *particles, const Emitter *emitter, Pose pose, float age_s);

/* `eye` is the camera's pose, facing -y. */
void particles_update(Particles *particles, float seconds, Pose eye, Jobs *jobs);
int particles_count(const Particles *particles);
void particles_clear(Particles *particles);
