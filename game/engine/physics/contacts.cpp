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
        return btFabs(ground.height_over(triangle, from_bullet(center))) >
               reach_along(to_bullet(ground.faces[triangle].normal)) + CLEAR_M;
    }

    Bounds bounds() const {
        btVector3 reach = basis.absolute() * half + btVector3(CLEAR_M, CLEAR_M, CLEAR_M);
        return {from_bullet(center - reach), from_bullet(center + reach)};
    }

    const btMatrix3x3 &basis;
    btVector3 center, half;
};

bool clears_ground(const Ground &ground, const PhysicsBody &body) {
    TurnedBox box(body);
    bool clear = true;
    ground.visit_triangles(box.bounds(),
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

bool is_steered(const btCollisionObject &object) {
    return static_cast<const btRigidBody &>(object).getAngularFactor().isZero();
}

void move_point(btManifoldPoint &point, const btCollisionObject &first, btVector3 on_first,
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

// The same for two that may be on a wall or a ceiling. Where they touch does not matter to them.
void push_along_floor(btManifoldPoint &point, const btCollisionObject &first,
                      const btCollisionObject &second) {
    btVector3 up = first.getWorldTransform().getBasis().getColumn(2);
    btVector3 apart =
        first.getWorldTransform().getOrigin() - second.getWorldTransform().getOrigin();
    btVector3 level = point.m_normalWorldOnB - up * up.dot(point.m_normalWorldOnB);
    // One that has landed on the other slides off it.
    if (level.length2() < 0.01f)
        level = apart - up * up.dot(apart);
    if (level.length2() < 1e-6f)
        return;
    point.m_normalWorldOnB = level.normalized();
    move_point(point, first, point.m_positionWorldOnA, second);
}

bool adjust_contact(btManifoldPoint &point, const btCollisionObjectWrapper *first_wrapper, int, int,
                    const btCollisionObjectWrapper *second_wrapper, int, int) {
    const btCollisionObject &first = *first_wrapper->getCollisionObject();
    const btCollisionObject &second = *second_wrapper->getCollisionObject();
    if (!body_of(&first) || !body_of(&second))
        push_along_face(point, first, second);
    else if (is_steered(first) && is_steered(second))
        push_along_floor(point, first, second);
    else if (is_car(first) && is_car(second))
        push_level(point, first, second);
    return true;
}

// Bullet finds one new point for each triangle in a step, so a hull that hits hard would pivot on
// that and drive its other corners in. This adds every corner that has gone through a face.
void add_sunken_corners(const Ground &ground, const PhysicsBody &body,
                        btPersistentManifold &manifold) {
    const btCollisionObject *objects[] = {manifold.getBody0(), manifold.getBody1()};
    auto wrap = [](const btCollisionObject *object) {
        return btCollisionObjectWrapper(nullptr, object->getCollisionShape(), object,
                                        object->getWorldTransform(), -1, -1);
    };
    bool ground_first = !body_of(objects[0]);
    btCollisionObjectWrapper on_car = wrap(objects[ground_first]);
    btCollisionObjectWrapper on_ground = wrap(objects[!ground_first]);
    btManifoldResult result(&on_car, &on_ground);
    result.setPersistentManifold(&manifold);
    const auto &hull = std::get<btConvexHullShape>(body.shape);
    TurnedBox box(body);
    ground.visit_triangles(box.bounds(), [&](int triangle) {
        if (box.clears(ground, triangle) ||
            ground.height_over(triangle, from_bullet(box.center)) < 0)
            return;
        btVector3 normal = to_bullet(ground.faces[triangle].normal);
        result.setShapeIdentifiersA(-1, -1);
        result.setShapeIdentifiersB(0, triangle);
        for (int i = 0; i < hull.getNumPoints(); i++) {
            btVector3 corner = body.rigid->getWorldTransform() * hull.getUnscaledPoints()[i];
            float height = ground.height_over(triangle, from_bullet(corner));
            btVector3 on_face = corner - normal * height;
            if (height < hull.getMargin() && ground.holds(triangle, from_bullet(on_face)))
                result.addContactPoint(normal, on_face, height - hull.getMargin());
        }
    });
}

// With it go the pair's contacts.
void drop_algorithm(btBroadphasePair &pair, btCollisionDispatcher &dispatcher) {
    if (!pair.m_algorithm)
        return;
    pair.m_algorithm->~btCollisionAlgorithm();
    dispatcher.freeCollisionAlgorithm(pair.m_algorithm);
    pair.m_algorithm = nullptr;
}

void collide_with_ground(btBroadphasePair &pair, btCollisionDispatcher &dispatcher,
                         const btDispatcherInfo &info, GroundShape &shape,
                         const PhysicsBody &body) {
    shape.visitor = &body;
    btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
    shape.visitor = nullptr;
    if (!is_car(*body.rigid) || !pair.m_algorithm)
        return;
    btPersistentManifold *manifold = nullptr;
    btManifoldArray one;
    one.initializeFromBuffer(static_cast<void *>(&manifold), 0, 1);
    pair.m_algorithm->getAllContactManifolds(one);
    if (manifold)
        add_sunken_corners(*shape.ground, body, *manifold);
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
    const PhysicsBody &body = *static_cast<const PhysicsBody *>(second->getUserPointer());
    if (const PhysicsBody *other = body_of(first)) {
        if (clear_each_other(*other, body))
            drop_algorithm(pair, dispatcher);
        else
            btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
        return;
    }
    auto &shape = *static_cast<GroundShape *>(first->getCollisionShape());
    if (clears_ground(*shape.ground, body))
        drop_algorithm(pair, dispatcher);
    else
        collide_with_ground(pair, dispatcher, info, shape, body);
}
