// What the shim's files share: the structs behind physics.h's handles, and conversions.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <optional>
#include <variant>
#include <vector>

#include "game/engine/physics/ground.hpp"

inline btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline Vec3 from_bullet(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

// The ground as Bullet sees it. Each world has its own.
struct GroundShape : btConcaveShape {
    explicit GroundShape(const Ground *static_world) : ground(static_world) {
        // Bullet takes CUSTOM_CONCAVE_SHAPE_TYPE for a distance field, and has no use for this one.
        m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
    }

    void processAllTriangles(btTriangleCallback *callback, const btVector3 &low,
                             const btVector3 &high) const override;

    void getAabb(const btTransform &, btVector3 &low, btVector3 &high) const override {
        low = to_bullet(ground->extent.low);
        high = to_bullet(ground->extent.high);
    }

    // Bullet requires the rest, and a shape that never moves needs none of it.
    void setLocalScaling(const btVector3 &) override {
    }
    const btVector3 &getLocalScaling() const override {
        return unscaled;
    }
    void calculateLocalInertia(btScalar, btVector3 &inertia) const override {
        inertia.setZero();
    }
    const char *getName() const override {
        return "ground";
    }

    const Ground *ground;
    const PhysicsBody *visitor = nullptr; // while set, triangles that it clears are left out
    btVector3 unscaled{1, 1, 1};
};

struct PhysicsBody {
    std::variant<std::monostate, btBoxShape, btSphereShape, btCylinderShapeZ, btConvexHullShape>
        shape;
    std::optional<btRigidBody> rigid;
    Vec3 center{};
    btVector3 box_center{0, 0, 0}, box_half{0, 0, 0}; // around its shape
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
    GroundShape ground_shape;
    btCollisionObject ground_object;
    uint32_t body_groups = 0;       // that any body has ever been in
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
void collide_if_near(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                     const btDispatcherInfo &info);

// NULL for the ground.
inline const PhysicsBody *body_of(const btCollisionObject *object) {
    return object->getCollisionShape()->isConcave()
               ? nullptr
               : static_cast<const PhysicsBody *>(object->getUserPointer());
}
