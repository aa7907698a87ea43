// Worlds, bodies and the contacts that they report.
#include "game/engine/physics/bullet.hpp"

namespace {

constexpr float SWEPT_REACH_M = 16;
constexpr int PAIRS_PER_BODY = 8;
constexpr int DUMMY_IDS_FROM = 1 << 30;

btDefaultCollisionConstructionInfo small_pools() {
    // Bullet falls back on the heap past these, and clearing its default 4,096 slows every restart.
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 512;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 512;
    return info;
}

btConvexShape *make_shape(PhysicsBody &body, const BodyDef &def) {
    btVector3 half = to_bullet(def.size_m) / 2;
    switch (def.shape) {
    case SHAPE_BOX:
        return &body.shape.emplace<btBoxShape>(half);
    case SHAPE_SPHERE:
        return &body.shape.emplace<btSphereShape>(half.x());
    case SHAPE_CYLINDER:
        return &body.shape.emplace<btCylinderShapeZ>(btVector3(half.x(), half.x(), half.z()));
    default:
        return &body.shape.emplace<btConvexHullShape>(&def.hull_points->x, def.hull_point_count,
                                                      static_cast<int>(sizeof(Vec3)));
    }
}

// By its furthest points, since the bounds that Bullet keeps for a hull count its margin twice.
void fit_box(PhysicsBody &body, const btConvexShape &shape) {
    btVector3 low(0, 0, 0), high(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        btVector3 direction = btMatrix3x3::getIdentity()[axis];
        high[axis] = shape.localGetSupportingVertex(direction)[axis];
        low[axis] = shape.localGetSupportingVertex(-direction)[axis];
    }
    body.box_center = (low + high) / 2;
    body.box_half = (high - low) / 2;
}

btVector3 inertia_of(const btCollisionShape &shape, const BodyDef &def) {
    btVector3 inertia(0, 0, 0);
    if (def.mass_kg > 0 && def.shape == SHAPE_HULL)
        btBoxShape(to_bullet(def.size_m) / 2).calculateLocalInertia(def.mass_kg, inertia);
    else if (def.mass_kg > 0)
        shape.calculateLocalInertia(def.mass_kg, inertia);
    return inertia;
}

btTransform center_transform(Pose pose, Vec3 center) {
    Quat q = pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose_to_world(pose, center)));
}

btVector3 velocity_at(const btCollisionObject *object, const btVector3 &point) {
    const btRigidBody *rigid = btRigidBody::upcast(object);
    return rigid ? rigid->getVelocityInLocalPoint(point - rigid->getCenterOfMassPosition())
                 : btVector3(0, 0, 0);
}

// The pair cache grows only by being filled, and keeps its size when emptied.
void reserve_pairs(btOverlappingPairCache &cache, int pairs) {
    std::vector<btBroadphaseProxy> dummies(pairs + 1);
    for (int i = 0; i <= pairs; i++) {
        dummies[i].m_uniqueId = DUMMY_IDS_FROM + i;
        dummies[i].m_collisionFilterGroup = dummies[i].m_collisionFilterMask = GROUP_ALL;
    }
    for (int i = 1; i <= pairs; i++)
        cache.addOverlappingPair(&dummies[i - 1], &dummies[i]);
    for (int i = pairs; i >= 1; i--)
        cache.removeOverlappingPair(&dummies[i - 1], &dummies[i], nullptr);
}

// A contact that was foreseen by sweeping a fast body names no triangle, so a ray finds it.
PhysicsMaterial ground_material(const Physics &physics, int triangle, Vec3 point, Vec3 outwards) {
    if (triangle >= 0)
        return physics.ground->def.materials[triangle];
    Ray ray = {vec3_step(point, outwards, 0.1f), vec3_step(point, outwards, -SWEPT_REACH_M)};
    physics_cast(&physics, &ray, 1, GROUP_GROUND);
    return ray.material;
}

// A pair's points become one event: their total impulse, at the point that took the most.
std::optional<Contact> summarize(const Physics &physics, const btPersistentManifold &manifold) {
    const btManifoldPoint *hardest = nullptr;
    Contact contact{};
    for (int i = 0; i < manifold.getNumContacts(); i++) {
        const btManifoldPoint &point = manifold.getContactPoint(i);
        if (point.getDistance() > 0 && point.getAppliedImpulse() <= 0)
            continue;
        contact.impulse_ns += point.getAppliedImpulse();
        if (!hardest || point.getAppliedImpulse() > hardest->getAppliedImpulse())
            hardest = &point;
    }
    if (!hardest)
        return std::nullopt;
    const btVector3 &at = hardest->getPositionWorldOnB();
    contact.point = from_bullet(at);
    contact.normal = from_bullet(hardest->m_normalWorldOnB);
    const btCollisionObject *objects[] = {manifold.getBody0(), manifold.getBody1()};
    const int triangles[] = {hardest->m_index0, hardest->m_index1};
    for (int side = 0; side < 2; side++) {
        const PhysicsBody *body = body_of(objects[side]);
        contact.owners[side] = body ? body->owner : PhysicsOwner{};
        contact.materials[side] = body ? body->material
                                       : ground_material(physics, triangles[side], contact.point,
                                                         vec3_scale(contact.normal, side ? 1 : -1));
        contact.sensor |= !objects[side]->hasContactResponse();
    }

    Vec3 relative = from_bullet(velocity_at(objects[0], at) - velocity_at(objects[1], at));
    contact.slide_mps = vec3_length(vec3_on_plane(relative, contact.normal));
    return contact;
}

} // namespace

void DynamicsWorld::predictUnconstraintMotion(btScalar seconds) {
    for (int i = 0; i < m_nonStaticRigidBodies.size(); i++) {
        btRigidBody &rigid = *m_nonStaticRigidBodies[i];
        if (!rigid.isActive())
            continue;
        rigid.applyDamping(seconds);
        rigid.predictIntegratedTransform(seconds, rigid.getInterpolationWorldTransform());
    }
}

Physics::Physics(const Ground *static_world, Vec3 gravity_mps2)
    : ground(static_world), ground_shape(static_world), configuration(small_pools()),
      dispatcher(&configuration), world(&dispatcher, &broadphase, &solver, &configuration) {
    world.setGravity(to_bullet(gravity_mps2));
    world.getDispatchInfo().m_deterministicOverlappingPairs = true;
    world.setForceUpdateAllAabbs(false);
    dispatcher.setNearCallback(collide_if_near);
    // Bounds reach ahead of a moving body, so that it is filed anew only every few steps.
    broadphase.setVelocityPrediction(1);
    if (!ground)
        return;
    ground_object.setCollisionShape(&ground_shape);
    ground_object.setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                    btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    // Bullet multiplies the pair's values, so these leave each body its own.
    ground_object.setFriction(1);
    ground_object.setRestitution(1);
    ground_object.forceActivationState(ISLAND_SLEEPING);
    world.addCollisionObject(&ground_object, GROUP_GROUND, GROUP_CARS | GROUP_PROPS | GROUP_DEBRIS);
}

Physics::~Physics() {
    for (int i = world.getNumCollisionObjects() - 1; i >= 0; i--)
        world.removeCollisionObject(world.getCollisionObjectArray()[i]);
}

Physics *physics_new(const Ground *ground, Vec3 gravity_mps2) {
    return new Physics(ground, gravity_mps2);
}

void physics_free(Physics **physics) {
    delete *physics;
    *physics = nullptr;
}

void physics_reserve(Physics *physics, int bodies) {
    for (int i = 0; i < bodies; i++)
        physics->unused_bodies.push_back(&physics->bodies.emplace_back());
    physics->unused_bodies.reserve(physics->bodies.size());
    physics->world.reserve(static_cast<int>(physics->bodies.size()) + 1);
    for (btDbvt &tree : physics->broadphase.m_sets)
        tree.m_stkStack.reserve(4 * btDbvt::DOUBLE_STACKSIZE);
    reserve_bullet_blocks(bodies);
    reserve_pairs(*physics->broadphase.getOverlappingPairCache(), PAIRS_PER_BODY * bodies);
}

PhysicsBody *physics_add(Physics *physics, const BodyDef *def) {
    if (physics->unused_bodies.empty())
        physics->unused_bodies.push_back(&physics->bodies.emplace_back());
    PhysicsBody *body = physics->unused_bodies.back();
    physics->unused_bodies.pop_back();
    body->center = def->center;
    body->material = def->material;
    body->owner = def->owner;
    physics->body_groups |= def->group;

    btConvexShape *shape = make_shape(*body, *def);
    fit_box(*body, *shape);
    btRigidBody::btRigidBodyConstructionInfo info(def->mass_kg, nullptr, shape,
                                                  inertia_of(*shape, *def));
    info.m_startWorldTransform = center_transform(def->pose, def->center);
    info.m_friction = def->friction;
    info.m_restitution = def->bounce;
    info.m_linearDamping = def->damping / 4;
    info.m_angularDamping = def->damping;
    btRigidBody &rigid = body->rigid.emplace(info);
    rigid.setUserPointer(body);
    if (def->shape == SHAPE_HULL)
        rigid.setCollisionFlags(rigid.getCollisionFlags() |
                                btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    if (def->steered)
        rigid.setAngularFactor(0);
    if (def->sensor)
        rigid.setCollisionFlags(rigid.getCollisionFlags() |
                                btCollisionObject::CF_NO_CONTACT_RESPONSE);
    float thinnest_m = minf(def->size_m.x, minf(def->size_m.y, def->size_m.z));
    rigid.setCcdMotionThreshold(def->unswept ? 0 : thinnest_m * 0.5f);
    rigid.setCcdSweptSphereRadius(thinnest_m * 0.15f);
    physics->world.addRigidBody(&rigid, static_cast<int>(def->group),
                                static_cast<int>(def->collides_with));
    if (def->stays_awake)
        rigid.forceActivationState(DISABLE_DEACTIVATION);
    else if (def->starts_asleep)
        rigid.forceActivationState(ISLAND_SLEEPING);
    return body;
}

void physics_remove(Physics *physics, PhysicsBody *body) {
    // Whatever rested on it must fall.
    for (int i = 0; i < physics->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold *pair = physics->dispatcher.getManifoldByIndexInternal(i);
        if (pair->getBody0() == &*body->rigid || pair->getBody1() == &*body->rigid) {
            pair->getBody0()->activate();
            pair->getBody1()->activate();
        }
    }
    physics->world.removeRigidBody(&*body->rigid);
    body->rigid.reset();
    physics->unused_bodies.push_back(body);
}

void physics_set_motion(Physics *physics, PhysicsBody *body, const BodyMotion *motion) {
    btRigidBody &rigid = *body->rigid;
    rigid.setLinearVelocity(to_bullet(motion->velocity_mps));
    rigid.setAngularVelocity(to_bullet(motion->spin_radps));
    rigid.setCenterOfMassTransform(center_transform(motion->pose, body->center));
    rigid.activate();
    physics->world.updateSingleAabb(&rigid);
    physics->broadphase.getOverlappingPairCache()->cleanProxyFromPairs(rigid.getBroadphaseHandle(),
                                                                       &physics->dispatcher);
}

void physics_set_collides_with(Physics *physics, PhysicsBody *body, uint32_t groups) {
    body->rigid->getBroadphaseHandle()->m_collisionFilterMask = static_cast<int>(groups);
    physics->world.refreshBroadphaseProxy(&*body->rigid);
}

void body_set_asleep(PhysicsBody *body, bool asleep) {
    body->rigid->forceActivationState(asleep ? ISLAND_SLEEPING : DISABLE_DEACTIVATION);
    body->rigid->setDeactivationTime(0);
}

bool body_is_moving(const PhysicsBody *body) {
    return body->rigid->isActive();
}

BodyMotion body_motion(const PhysicsBody *body) {
    const btRigidBody &rigid = *body->rigid;
    btQuaternion q = rigid.getWorldTransform().getRotation();
    Quat rotation = {q.x(), q.y(), q.z(), q.w()};
    Vec3 origin =
        vec3_sub(from_bullet(rigid.getCenterOfMassPosition()), quat_rotate(rotation, body->center));
    return {{origin, rotation},
            from_bullet(rigid.getLinearVelocity()),
            from_bullet(rigid.getAngularVelocity())};
}

void body_push(PhysicsBody *body, Vec3 force_n, Vec3 torque_nm) {
    body->rigid->applyCentralForce(to_bullet(force_n));
    body->rigid->applyTorque(to_bullet(torque_nm));
}

void body_set_velocity(PhysicsBody *body, Vec3 velocity_mps, Vec3 spin_radps) {
    body->rigid->setLinearVelocity(to_bullet(velocity_mps));
    body->rigid->setAngularVelocity(to_bullet(spin_radps));
}

void body_limit_spin(PhysicsBody *body, float max_radps) {
    btVector3 spin = body->rigid->getAngularVelocity();
    if (spin.length2() > max_radps * max_radps)
        body->rigid->setAngularVelocity(spin * (max_radps / spin.length()));
}

void body_kick(PhysicsBody *body, Vec3 impulse_ns, Vec3 at) {
    btRigidBody &rigid = *body->rigid;
    rigid.activate();
    rigid.applyImpulse(to_bullet(impulse_ns), to_bullet(at) - rigid.getCenterOfMassPosition());
}

void physics_step(Physics *physics, float seconds) {
    physics->world.stepSimulation(seconds, 0);
    physics->contacts.clear();
    for (int i = 0; i < physics->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &pair = *physics->dispatcher.getManifoldByIndexInternal(i);
        if (!pair.getBody0()->isActive() && !pair.getBody1()->isActive())
            continue;
        if (std::optional<Contact> contact = summarize(*physics, pair))
            physics->contacts.push_back(*contact);
    }
}

const Contact *physics_contacts(const Physics *physics, int *count) {
    *count = static_cast<int>(physics->contacts.size());
    return physics->contacts.data();
}
