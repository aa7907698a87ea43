// Questions that leave the world as it is: rays, and outlines for the overlay.
#include "game/engine/physics/bullet.hpp"

namespace {

void record_hit(Ray &ray, float fraction, Vec3 normal, PhysicsMaterial material) {
    ray.hit = true;
    ray.fraction = fraction;
    ray.normal = normal;
    ray.material = material;
}

// Tests every ray against each triangle that one walk of the ground's tree finds.
struct GroundRays : btTriangleCallback {
    GroundRays(const Ground &static_world, Ray *first, int number)
        : ground(static_world), rays(first), count(number) {
    }

    void processTriangle(btVector3 *corners, int, int triangle) override {
        Vec3 a = from_bullet(corners[0]), b = from_bullet(corners[1]), c = from_bullet(corners[2]);
        Vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
        // Slightly wider than the triangle, so that no ray slips between two of them.
        float slack = -1e-4f * vec3_dot(normal, normal);
        for (Ray *ray = rays; ray != rays + count; ray++) {
            float start = vec3_dot(vec3_sub(ray->from, a), normal);
            float end = vec3_dot(vec3_sub(ray->to, a), normal);
            if (start < 0 || end >= 0 || start / (start - end) >= ray->fraction)
                continue;
            float fraction = start / (start - end);
            Vec3 point = vec3_lerp(ray->from, ray->to, fraction);
            auto inside = [&](Vec3 from, Vec3 to) {
                Vec3 turn = vec3_cross(vec3_sub(from, point), vec3_sub(to, point));
                return vec3_dot(turn, normal) >= slack;
            };
            if (inside(a, b) && inside(b, c) && inside(c, a))
                record_hit(*ray, fraction, vec3_unit(normal), ground.def.materials[triangle]);
        }
    }

    const Ground &ground;
    Ray *rays;
    int count;
};

void cast_at_body(const PhysicsBody &body, Ray &ray) {
    btVector3 from = to_bullet(ray.from), to = to_bullet(ray.to);
    btCollisionWorld::ClosestRayResultCallback result(from, to);
    result.m_closestHitFraction = ray.fraction;
    auto *rigid = const_cast<btRigidBody *>(&*body.rigid);
    btCollisionWorld::rayTestSingle(btTransform(btMatrix3x3::getIdentity(), from),
                                    btTransform(btMatrix3x3::getIdentity(), to), rigid,
                                    rigid->getCollisionShape(), rigid->getWorldTransform(), result);
    if (result.hasHit())
        record_hit(ray, result.m_closestHitFraction, from_bullet(result.m_hitNormalWorld),
                   body.material);
}

// btCollisionWorld::rayTest shares one stack between its callers, so the tree is walked here.
template <typename Visit>
void visit_bodies(const btDbvtNode *node, const btDbvtVolume &bounds, const Visit &visit) {
    if (!node || !Intersect(node->volume, bounds))
        return;
    if (node->isinternal()) {
        visit_bodies(node->childs[0], bounds, visit);
        visit_bodies(node->childs[1], bounds, visit);
        return;
    }
    const auto *proxy = static_cast<const btBroadphaseProxy *>(node->data);
    if (const auto *body = body_of(static_cast<const btCollisionObject *>(proxy->m_clientObject)))
        visit(*body, static_cast<uint32_t>(proxy->m_collisionFilterGroup));
}

struct Outliner : btIDebugDraw, btTriangleCallback {
    Outliner(LineSink *line_sink, void *sink_context) : sink(line_sink), context(sink_context) {
    }

    void drawLine(const btVector3 &from, const btVector3 &to, const btVector3 &) override {
        sink(context, from_bullet(from), from_bullet(to), group);
    }

    void processTriangle(btVector3 *corners, int, int) override {
        for (int i = 0; i < 3; i++)
            drawLine(corners[i], corners[(i + 1) % 3], {});
    }

    // Bullet requires the rest, and outlines use none of it.
    void drawContactPoint(const btVector3 &, const btVector3 &, btScalar, int,
                          const btVector3 &) override {
    }
    void reportErrorWarning(const char *) override {
    }
    void draw3dText(const btVector3 &, const char *) override {
    }
    void setDebugMode(int) override {
    }
    int getDebugMode() const override {
        return DBG_DrawWireframe;
    }

    LineSink *sink;
    void *context;
    uint32_t group = GROUP_GROUND;
};

} // namespace

void physics_cast(const Physics *physics, Ray *rays, int count, uint32_t groups) {
    Vec3 low = rays[0].from, high = low;
    for (Ray *ray = rays; ray != rays + count; ray++) {
        *ray = Ray{ray->from, ray->to, false, 1, {}, nullptr};
        low = vec3_min(low, vec3_min(ray->from, ray->to));
        high = vec3_max(high, vec3_max(ray->from, ray->to));
    }
    if (physics->ground && groups & GROUP_GROUND) {
        GroundRays test(*physics->ground, rays, count);
        physics->ground->shape.processAllTriangles(&test, to_bullet(low), to_bullet(high));
    }
    btDbvtVolume bounds = btDbvtVolume::FromMM(to_bullet(low), to_bullet(high));
    for (const btDbvt &tree : physics->broadphase.m_sets)
        visit_bodies(tree.m_root, bounds, [&](const PhysicsBody &body, uint32_t group) {
            for (int i = 0; group & groups && i < count; i++)
                cast_at_body(body, rays[i]);
        });
}

void physics_outline(const Physics *physics, Vec3 near, float radius_m, LineSink *sink,
                     void *context) {
    Outliner outliner(sink, context);
    btDbvtVolume bounds = btDbvtVolume::FromCR(to_bullet(near), radius_m);
    if (physics->ground)
        physics->ground->shape.processAllTriangles(&outliner, bounds.Mins(), bounds.Maxs());
    // An empty world does the drawing, so that the real one never has a drawer set.
    btCollisionWorld draughtsman(nullptr, nullptr, nullptr);
    draughtsman.setDebugDrawer(&outliner);
    for (const btDbvt &tree : physics->broadphase.m_sets)
        visit_bodies(tree.m_root, bounds, [&](const PhysicsBody &body, uint32_t group) {
            outliner.group = group;
            btCollisionShape *shape = const_cast<btRigidBody &>(*body.rigid).getCollisionShape();
            if (shape->getShapeType() != CONVEX_HULL_SHAPE_PROXYTYPE) {
                draughtsman.debugDrawObject(body.rigid->getWorldTransform(), shape, {});
                return;
            }
            // On a copy: a shape that knows its faces collides differently.
            const auto &hull = std::get<btConvexHullShape>(body.shape);
            btConvexHullShape copy(*hull.getUnscaledPoints(), hull.getNumPoints());
            copy.initializePolyhedralFeatures();
            draughtsman.debugDrawObject(body.rigid->getWorldTransform(), &copy, {});
        });
}
