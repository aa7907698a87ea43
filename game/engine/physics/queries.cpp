// Questions that leave the world as it is: rays, and outlines for the overlay.
#include "game/engine/physics/bullet.hpp"

namespace {

void record_hit(Ray &ray, float fraction, Vec3 normal, PhysicsMaterial material) {
    ray.hit = true;
    ray.fraction = fraction;
    ray.normal = normal;
    ray.material = material;
}

Bounds bounds_of(const Ray &ray) {
    // A little wider, for a ray that runs exactly along a triangle's edge.
    const Vec3 slack = {1e-3f, 1e-3f, 1e-3f};
    return {vec3_sub(vec3_min(ray.from, ray.to), slack),
            vec3_add(vec3_max(ray.from, ray.to), slack)};
}

void cast_at_triangle(const Ground &ground, int triangle, Ray &ray) {
    float start = ground.height_over(triangle, ray.from),
          end = ground.height_over(triangle, ray.to);
    if (start < 0 || end >= 0)
        return;
    float fraction = start / (start - end);
    if (fraction < ray.fraction && ground.holds(triangle, vec3_lerp(ray.from, ray.to, fraction)))
        record_hit(ray, fraction, ground.faces[triangle].normal, ground.def.materials[triangle]);
}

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
    for (Ray *ray = rays; ray != rays + count; ray++) {
        *ray = Ray{ray->from, ray->to, false, 1, {}, nullptr};
        Bounds bounds = bounds_of(*ray);
        if (physics->ground && groups & GROUP_GROUND)
            physics->ground->visit_triangles(
                bounds, [&](int triangle) { cast_at_triangle(*physics->ground, triangle, *ray); });
        if (!(groups & physics->body_groups))
            continue;
        btDbvtVolume volume = btDbvtVolume::FromMM(to_bullet(bounds.low), to_bullet(bounds.high));
        for (const btDbvt &tree : physics->broadphase.m_sets)
            visit_bodies(tree.m_root, volume, [&](const PhysicsBody &body, uint32_t group) {
                if (group & groups)
                    cast_at_body(body, *ray);
            });
    }
}

void physics_outline(const Physics *physics, Vec3 near, float radius_m, LineSink *sink,
                     void *context) {
    Outliner outliner(sink, context);
    btDbvtVolume bounds = btDbvtVolume::FromCR(to_bullet(near), radius_m);
    if (physics->ground)
        physics->ground_shape.processAllTriangles(&outliner, bounds.Mins(), bounds.Maxs());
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
