/* Rigid bodies, rays and contacts: the C face of Bullet. The same calls in the same order give the
 * same bits, but only in a new world, so make one for every attempt. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "game/engine/vec.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Two bodies meet when each is in a group that the other collides with. */
typedef enum {
    GROUP_GROUND = 1 << 0,
    GROUP_CARS = 1 << 1,
    GROUP_PROPS = 1 << 2,
    GROUP_DEBRIS = 1 << 3,
    GROUP_TRIGGERS = 1 << 4,
    GROUP_ALL = (1 << 5) - 1,
} CollisionGroup;

typedef struct Physics Physics;
typedef struct Ground Ground;
typedef struct PhysicsBody PhysicsBody;

/* Materials and owners are the game's; they are only handed back. */
typedef const void *PhysicsMaterial;
typedef struct {
    int32_t index, generation;
} PhysicsOwner;

/* Triangles face the side from which their corners run anticlockwise. Keep them under 10 m. */
typedef struct {
    const Vec3 *vertices;
    int vertex_count;
    const int32_t *corners; /* three for each triangle */
    const PhysicsMaterial *materials;
    int triangle_count;
    float cell_m; /* of the grid in which they are filed; 0 means 3 */
} GroundDef;

/* The static world. It borrows the def's arrays, and any number of worlds can share it. */
Ground *ground_new(const GroundDef *def);
void ground_free(Ground **ground);

/* The ground may be NULL. */
Physics *physics_new(const Ground *ground, Vec3 gravity_mps2);
void physics_free(Physics **physics);
/* Sets storage aside for this many more bodies. */
void physics_reserve(Physics *physics, int bodies);

typedef enum { SHAPE_BOX, SHAPE_SPHERE, SHAPE_CYLINDER, SHAPE_HULL } BodyShape;
enum { MAX_HULL_POINTS = 32 };

typedef struct {
    BodyShape shape;
    Vec3 size_m;             /* a cylinder stands along z; a hull's size gives only its inertia */
    const Vec3 *hull_points; /* around the centre */
    int hull_point_count;
    Vec3 center; /* of mass and of the shape, in the body's own frame */
    Pose pose;
    float mass_kg; /* 0 never moves */
    float friction, bounce, damping;
    uint32_t group, collides_with;
    bool sensor; /* reports contacts, and pushes nothing */
    bool stays_awake;
    bool steered; /* nothing turns it but body_set_velocity, and it may stand any way up */
    bool starts_asleep;
    bool unswept; /* for a body that carries others at speed, which a sweep would run into */
    PhysicsMaterial material;
    PhysicsOwner owner;
} BodyDef;

typedef struct {
    Pose pose;
    Vec3 velocity_mps; /* of the centre of mass */
    Vec3 spin_radps;
} BodyMotion;

PhysicsBody *physics_add(Physics *physics, const BodyDef *def);
void physics_remove(Physics *physics, PhysicsBody *body);
void physics_set_motion(Physics *physics, PhysicsBody *body, const BodyMotion *motion);
void physics_set_collides_with(Physics *physics, PhysicsBody *body, uint32_t groups);

/* For one that `stays_awake`. Asleep, it costs nothing until something touches it. */
void body_set_asleep(PhysicsBody *body, bool asleep);
bool body_is_moving(const PhysicsBody *body);
BodyMotion body_motion(const PhysicsBody *body);
/* The force acts at the centre of mass, for the next step. Different bodies can take forces from
 * different threads. */
void body_push(PhysicsBody *body, Vec3 force_n, Vec3 torque_nm);
void body_set_velocity(PhysicsBody *body, Vec3 velocity_mps, Vec3 spin_radps);
void body_limit_spin(PhysicsBody *body, float max_radps);
void body_kick(PhysicsBody *body, Vec3 impulse_ns, Vec3 at);

typedef struct {
    PhysicsOwner owners[2]; /* {0} is the ground */
    PhysicsMaterial materials[2];
    Vec3 point;
    Vec3 normal; /* from the second towards the first */
    float impulse_ns;
    float slide_mps;
    bool sensor;
} Contact;

void physics_step(Physics *physics, float seconds);
/* One for each pair that touched in the last step. Valid until the next. */
const Contact *physics_contacts(const Physics *physics, int *count);

typedef struct {
    Vec3 from, to;
    /* The rest is set by the cast. */
    bool hit;
    float fraction;
    Vec3 normal;
    PhysicsMaterial material;
} Ray;

/* Finds what each ray first meets among `groups`. Any thread may cast while the world is not being
 * changed. */
void physics_cast(const Physics *physics, Ray *rays, int count, uint32_t groups);

typedef void LineSink(void *context, Vec3 from, Vec3 to, uint32_t group);
/* Outlines every shape near a point. */
void physics_outline(const Physics *physics, Vec3 near, float radius_m, LineSink *sink,
                     void *context);

#ifdef __cplusplus
}
#endif
