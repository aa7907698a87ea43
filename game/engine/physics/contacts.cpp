// Which pairs are worth Bullet's exact tests, and which way their contacts push.
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>

#include "game/engine/physics/bullet.hpp"

namespace {

// Things further apart than this make no contact.
constexpr float CLEAR_M = 0.04f;
constexpr float WALL_STEEPER_THAN_Z = 0.3f;
constexpr float SIDE_BY_SIDE_M = 0.7f;

// The box around a body, turned as the body is.
struct TurnedBox {
    explicit TurnedBox(const PhysicsBody &body)
        : basis(body.rigid->getWorldTransform().getBasis()),
          center(body.rigid->getWorldTransform() * body.box_center), half(body.box_half) {
    }

    btScalar reach_along(const btVector3 &direction) const {
        return (direction * basis).absolute().dot(half);
    }

    bool has_a_side_that_clears(const TurnedBox &other) const {
        for (int axis = 0; axis < 3; axis++) {
            btVector3 direction = basis.getColumn(axis);
            if (btFabs(direction.dot(other.center - center)) >
                half[axis] + other.reach_along(direction) + CLEAR_M)
                return true;
        }
        return false;
    }

    bool clears(const Ground &ground, int triangle) const {
        btVector3 normal = to_bullet(ground.faces[triangle].normal);
        return btFabs(normal.dot(center - to_bullet(ground.corner(triangle, 0)))) >
               reach_along(normal) + CLEAR_M;
    }

    const btMatrix3x3 &basis;
    btVector3 center, half;
};

bool clears_ground(const Ground &ground, const PhysicsBody &body) {
    TurnedBox box(body);
    btVector3 reach = box.basis.absolute() * box.half + btVector3(CLEAR_M, CLEAR_M, CLEAR_M);
    bool clear = true;
    ground.visit_triangles({from_bullet(box.center - reach), from_bullet(box.center + reach)},
                           [&](int triangle) { clear = clear && box.clears(ground, triangle); });
    return clear;
}

bool clear_each_other(const PhysicsBody &first, const PhysicsBody &second) {
    TurnedBox one(first), other(second);
    return one.has_a_side_that_clears(other) || other.has_a_side_that_clears(one);
}

bool is_car(const btCollisionObject &object) {
    return object.getCollisionShape()->getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE;
}

void move_point(btManifoldPoint &point, const btCollisionObject &first, const btVector3 &on_first,
                const btCollisionObject &second) {
    point.m_positionWorldOnA = on_first;
    point.m_positionWorldOnB = on_first - point.m_normalWorldOnB * point.m_distance1;
    point.m_localPointA = first.getWorldTransform().invXform(point.m_positionWorldOnA);
    point.m_localPointB = second.getWorldTransform().invXform(point.m_positionWorldOnB);
}

void turn_normal(btManifoldPoint &point, const btVector3 &normal) {
    point.m_distance1 *= btFabs(point.m_normalWorldOnB.dot(normal));
    point.m_normalWorldOnB = normal;
}

// The ground is one smooth surface, but Bullet sees separate triangles and reports their edges,
// which a sliding car would trip on. Every contact therefore pushes along its triangle's face.
void push_along_face(btManifoldPoint &point, const btCollisionObject &first,
                     const btCollisionObject &second) {
    bool ground_first = !body_of(&first);
    const auto *shape =
        static_cast<const GroundShape *>((ground_first ? first : second).getCollisionShape());
    btVector3 face =
        to_bullet(shape->ground->faces[ground_first ? point.m_index0 : point.m_index1].normal);
    turn_normal(point, ground_first ? -face : face);
    const btCollisionObject &body = ground_first ? second : first;
    btVector3 on_body = ground_first ? point.m_positionWorldOnB : point.m_positionWorldOnA;
    // A wall that met a car above or below its centre of mass would roll it at a glancing blow.
    if (btFabs(face.z()) < WALL_STEEPER_THAN_Z && is_car(body))
        on_body.setZ(body.getWorldTransform().getOrigin().z());
    move_point(point, first, ground_first ? on_body - face * point.m_distance1 : on_body, second);
}

// Cars that run side by side shove each other level, or a low nose would wedge under a high tail.
void push_level(btManifoldPoint &point, const btCollisionObject &first,
                const btCollisionObject &second) {
    btScalar first_z = first.getWorldTransform().getOrigin().z();
    btScalar second_z = second.getWorldTransform().getOrigin().z();
    btVector3 level(point.m_normalWorldOnB.x(), point.m_normalWorldOnB.y(), 0);
    if (btFabs(first_z - second_z) > SIDE_BY_SIDE_M || level.length2() < 0.01f)
        return;
    turn_normal(point, level.normalized());
    btVector3 on_first = point.m_positionWorldOnA;
    on_first.setZ((first_z + second_z) / 2);
    move_point(point, first, on_first, second);
}

bool adjust_contact(btManifoldPoint &point, const btCollisionObjectWrapper *first_wrapper, int, int,
                    const btCollisionObjectWrapper *second_wrapper, int, int) {
    const btCollisionObject &first = *first_wrapper->getCollisionObject();
    const btCollisionObject &second = *second_wrapper->getCollisionObject();
    if (!body_of(&first) || !body_of(&second))
        push_along_face(point, first, second);
    else if (is_car(first) && is_car(second))
        push_level(point, first, second);
    return true;
}

[[maybe_unused]] const ContactAddedCallback INSTALLED = gContactAddedCallback = adjust_contact;

} // namespace

void GroundShape::processAllTriangles(btTriangleCallback *callback, const btVector3 &low,
                                      const btVector3 &high) const {
    ground->visit_triangles({from_bullet(low), from_bullet(high)}, [&](int triangle) {
        if (visitor && TurnedBox(*visitor).clears(*ground, triangle))
            return;
        btVector3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = to_bullet(ground->corner(triangle, i));
        callback->processTriangle(corners, 0, triangle);
    });
}

// Bounds overlap far more often than shapes do: a car's always hold some of the road.
void collide_if_near(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                     const btDispatcherInfo &info) {
    auto *first = static_cast<btCollisionObject *>(pair.m_pProxy0->m_clientObject);
    auto *second = static_cast<btCollisionObject *>(pair.m_pProxy1->m_clientObject);
    if (!first->isActive() && !second->isActive())
        return;
    if (!body_of(second))
        std::swap(first, second);
    auto *shape = body_of(first) ? nullptr : static_cast<GroundShape *>(first->getCollisionShape());
    const PhysicsBody &body = *static_cast<const PhysicsBody *>(second->getUserPointer());
    if (shape
            ? clears_ground(*shape->ground, body)
            : clear_each_other(*static_cast<const PhysicsBody *>(first->getUserPointer()), body)) {
        if (pair.m_algorithm) {
            pair.m_algorithm->~btCollisionAlgorithm();
            dispatcher.freeCollisionAlgorithm(pair.m_algorithm);
            pair.m_algorithm = nullptr;
        }
        return;
    }
    if (shape)
        shape->visitor = &body;
    btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    if (shape)
        shape->visitor = nullptr;
}
