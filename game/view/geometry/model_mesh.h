/* From a model's recipe to its triangles. */
#pragma once

#include "game/view/geometry/mesh.h"

/* Level 0 is the nearest. `mesh` must be empty. */
void model_mesh_build(const Model *model, int level, Mesh *mesh);

int model_level_at(const Model *model, float distance_m);

/* Where each joint has carried its shapes, in the model's frame. */
void model_pose_joints(const Model *model, const float *angles_rad, Pose *poses);
