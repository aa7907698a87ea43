/* Assimp's meshes as the JSON of our model format's shapes. */
#pragma once

#include <assimp/scene.h>

#include "common/json.h"
#include "game/engine/vec.h"

/* With the matrix applied. NULL if the mesh has no triangles. */
json_t *gltf_shape(const struct aiMesh *mesh, const struct aiMaterial *material,
                   const struct aiMatrix4x4 *matrix);
/* A model of these shapes, declaring the morphs that they use. */
json_t *gltf_model(json_t *shapes);

void gltf_bounds(const json_t *shapes, Vec3 *low, Vec3 *high);
void gltf_move(json_t *shapes, Vec3 by);

/* To a tenth of a millimetre, which keeps the files short. */
double gltf_round(float value);
json_t *gltf_vec3(Vec3 v);
