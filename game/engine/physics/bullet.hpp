// What the shim's files share: the structs behind physics.h's handles, and conversions.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <optional>
#include <variant>
#include <vector>

#include "game/engine/physics/physics.h"

inline btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline Vec3 from_bullet(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

struct Ground {
    explicit Ground(const GroundDef &ground);

    btVector3 normal_of(int triangle) const;

    GroundDef def;
    btTriangleIndexVertexArray mesh;
    btBvhTriangleMeshShape shape;
};

struct PhysicsBody {
    std::variant<std::monostate, btBoxShape, btSphereShape, btCylinderShapeZ, btConvexHullShape>
        shape;
    std::optional<btRigidBody> rigid;
    Vec3 center{};
    PhysicsMaterial material = nullptr;
    PhysicsOwner owner{};
};

// Bullet's own world works out where every sleeping body will be, which is most of a quiet tick.
struct DynamicsWorld : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    void predictUnconstraintMotion(btScalar seconds) override;

    void reserve(int objects) {
        m_collisionObjects.reserve(objects);
        m_nonStaticRigidBodies.reserve(objects);
    }
};

struct Physics {
    Physics(const Ground *static_world, Vec3 gravity_mps2);
    ~Physics();

    const Ground *ground;
    btCollisionObject ground_object;
    std::deque<PhysicsBody> bodies; // a deque never moves its elements
    std::vector<PhysicsBody *> unused_bodies;
    std::vector<Contact> contacts;

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    DynamicsWorld world;
};

void reserve_bullet_blocks(int bodies);

// NULL for the ground.
inline const PhysicsBody *body_of(const btCollisionObject *object) {
    return object->getCollisionShape()->isConcave()
               ? nullptr
               : static_cast<const PhysicsBody *>(object->getUserPointer());
}
