#include "game/tools/bake/gltf_shapes.h"

#include <assimp/cimport.h>

#include "common/text.h"
#include "game/engine/defs/model.h"

double gltf_round(float value) {
    return isfinite(value) ? floor(value * 1e4 + 0.5) / 1e4 : 0;
}

json_t *gltf_vec3(Vec3 v) {
    return json_pack("[fff]", gltf_round(v.x), gltf_round(v.y), gltf_round(v.z));
}

static json_t *color_json(struct aiColor4D color) {
    return gltf_vec3(vec3_min(vec3_max((Vec3){color.r, color.g, color.b}, (Vec3){0}), VEC3_ONE));
}

static Vec3 point_of(struct aiVector3D point, const struct aiMatrix4x4 *matrix) {
    aiTransformVecByMatrix4(&point, matrix);
    return (Vec3){point.x, point.y, point.z};
}

static json_t *normals_of(const struct aiMesh *mesh, const struct aiMatrix4x4 *matrix) {
    struct aiMatrix3x3 turn;
    aiMatrix3FromMatrix4(&turn, matrix);
    aiMatrix3Inverse(&turn);
    aiTransposeMatrix3(&turn);
    json_t *normals = json_array();
    for (unsigned i = 0; mesh->mNormals && i < mesh->mNumVertices; i++) {
        struct aiVector3D normal = mesh->mNormals[i];
        aiTransformVecByMatrix3(&normal, &turn);
        json_array_append_new(normals, gltf_vec3(vec3_unit((Vec3){normal.x, normal.y, normal.z})));
    }
    return normals;
}

static json_t *triangles_of(const struct aiMesh *mesh, bool mirrored) {
    json_t *triangles = json_array();
    for (unsigned f = 0; f < mesh->mNumFaces; f++)
        for (unsigned corner = 0; mesh->mFaces[f].mNumIndices == 3 && corner < 3; corner++)
            json_array_append_new(
                triangles, json_integer(mesh->mFaces[f].mIndices[mirrored ? 2 - corner : corner]));
    return triangles;
}

static json_t *morphs_of(const struct aiMesh *mesh, const struct aiMatrix4x4 *matrix) {
    json_t *morphs = json_array();
    for (unsigned m = 0; m < mesh->mNumAnimMeshes; m++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[m];
        if (!target->mVertices || target->mNumVertices != mesh->mNumVertices)
            continue;
        json_t *offsets = json_array();
        for (unsigned i = 0; i < mesh->mNumVertices; i++)
            json_array_append_new(offsets,
                                  gltf_vec3(vec3_sub(point_of(target->mVertices[i], matrix),
                                                     point_of(mesh->mVertices[i], matrix))));
        char name[NAME_BYTES];
        if (!target->mName.length || !text_store(name, sizeof name, target->mName.data))
            snprintf(name, sizeof name, "morph_%u", m + 1);
        text_make_printable(name);
        json_array_append_new(morphs, json_pack("{ss so}", "name", name, "offsets", offsets));
    }
    return morphs;
}

static void set_unless_empty(json_t *object, const char *key, json_t *list) {
    if (json_array_size(list))
        json_object_set(object, key, list);
    json_decref(list);
}

static json_t *mesh_json(const struct aiMesh *mesh, const struct aiMatrix4x4 *matrix) {
    json_t *positions = json_array(), *uvs = json_array(), *colors = json_array();
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        json_array_append_new(positions, gltf_vec3(point_of(mesh->mVertices[i], matrix)));
        if (mesh->mTextureCoords[0])
            json_array_append_new(uvs, json_pack("[ff]", gltf_round(mesh->mTextureCoords[0][i].x),
                                                 gltf_round(mesh->mTextureCoords[0][i].y)));
        if (mesh->mColors[0])
            json_array_append_new(colors, color_json(mesh->mColors[0][i]));
    }
    json_t *json = json_pack("{so}", "positions", positions);
    set_unless_empty(json, "normals", normals_of(mesh, matrix));
    set_unless_empty(json, "uvs", uvs);
    set_unless_empty(json, "colors", colors);
    set_unless_empty(json, "triangles", triangles_of(mesh, aiMatrix4Determinant(matrix) < 0));
    set_unless_empty(json, "morphs", morphs_of(mesh, matrix));
    return json;
}

json_t *gltf_shape(const struct aiMesh *mesh, const struct aiMaterial *material,
                   const struct aiMatrix4x4 *matrix) {
    AUTO_JSON json_t *geometry = mesh_json(mesh, matrix);
    if (!json_object_get(geometry, "triangles"))
        return NULL;
    struct aiColor4D color = {1, 1, 1, 1}, emitted = {0};
    float roughness = 1;
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_EMISSIVE, &emitted);
    aiGetMaterialFloatArray(material, AI_MATKEY_ROUGHNESS_FACTOR, &roughness, NULL);
    float smoothness = clampf(1 - roughness, 0, 1);
    float glow = clampf(maxf(emitted.r, maxf(emitted.g, emitted.b)), 0, 1);
    return json_pack("{so sf sf sO}", "color", color_json(color), "gloss",
                     gltf_round(smoothness * smoothness), "glow", gltf_round(glow), "mesh",
                     geometry);
}

json_t *gltf_model(json_t *shapes) {
    AUTO_JSON json_t *named = json_object();
    json_t *morphs = json_array(), *shape, *morph;
    size_t s, m;
    json_array_foreach (shapes, s, shape) {
        json_array_foreach (json_object_get(json_object_get(shape, "mesh"), "morphs"), m, morph) {
            const char *name = json_text_at(morph, "name", "");
            if (!json_object_get(named, name))
                json_array_append_new(morphs, json_pack("{ss}", "name", name));
            json_object_set_new(named, name, json_true());
        }
    }
    json_t *model = json_pack("{sO}", "shapes", shapes);
    set_unless_empty(model, "morphs", morphs);
    return model;
}

void gltf_bounds(const json_t *shapes, Vec3 *low, Vec3 *high) {
    *low = (Vec3){INFINITY, INFINITY, INFINITY};
    *high = vec3_scale(*low, -1);
    size_t s, p;
    json_t *shape, *position;
    json_array_foreach (shapes, s, shape) {
        json_array_foreach (json_object_get(json_object_get(shape, "mesh"), "positions"), p,
                            position) {
            double x = 0, y = 0, z = 0;
            json_unpack(position, "[FFF]", &x, &y, &z);
            *low = vec3_min(*low, (Vec3){(float)x, (float)y, (float)z});
            *high = vec3_max(*high, (Vec3){(float)x, (float)y, (float)z});
        }
    }
}

void gltf_move(json_t *shapes, Vec3 by) {
    size_t i;
    json_t *shape;
    json_array_foreach (shapes, i, shape)
        json_object_set_new(shape, "at", gltf_vec3(by));
}
