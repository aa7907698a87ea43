#include "game/view/geometry/coachwork/body_mesh.h"

#include <stdlib.h>

#include "game/view/geometry/coachwork/half.h"

void body_mesh_add(const Model *model, const Shape *shape, int level, float detail, bool rigid,
                   Mesh *mesh) {
    const Coachwork *coach = shape->coachwork;
    AUTO_FREE Hull *hull = memory_zeroed(1, sizeof *hull);
    hull_loft(hull, model, coach, detail);
    Range length = coachwork_length(coach);
    DecalTarget target = {mesh, .middle_y = (length.min + length.max) / 2,
                          .disc_corners = hull->fineness->disc_corners};
    Half half = {model, hull, &shape->finish, .target = &target};
    for (int i = 0; i < COACH_JOINT_COUNT; i++)
        half.joints[i] = hull->fineness->hinged && !rigid
                             ? model_find_joint(model, COACH_JOINT_NAMES[i])
                             : NO_JOINT;
    target.reversing_joint = half.joints[COACH_REVERSING];
    for (int side = 0; side < 2; side++) {
        half.right = side;
        half_add_skin(&half);
        half_add_underbody(&half);
    }
    for (int i = 0; i < coach->decals.count; i++) {
        const Decal *decal = &coach->decals.items[i];
        if (level >= decal->first_lod && level <= decal->last_lod)
            decal_cast(decal, &target);
    }
    free(target.facets.items);
}
