#include "game/tools/bake/gltf_import.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

#include "common/fields/json.h"
#include "common/file.h"
#include "common/hash.h"
#include "common/text.h"
#include "game/engine/data/source.h"
#include "game/engine/defs/model.h"
#include "game/engine/defs/texture.h"
#include "game/sim/car/car.h"
#include "game/tools/bake/gltf_shapes.h"
#include "game/tools/readable_json.h"

enum { MAX_NODE_DEPTH = 64, LONGEST_NAME = NAME_BYTES - 12 };

#define SPRING_REST_M 0.2f

typedef struct {
    char *path;
    Buffer bytes;
} OutputFile;

typedef struct {
    const ImportDef *def;
    const struct aiScene *scene;
    char name[LONGEST_NAME + 1];
    json_t *shapes, *sockets, *wheels;
    json_t *textures; /* from the file's name for each to ours */
    GROWING(OutputFile) files;
} Import;

static void import_free(Import *import) {
    aiReleaseImport(import->scene);
    json_decref(import->shapes);
    json_decref(import->sockets);
    json_decref(import->wheels);
    json_decref(import->textures);
    for (size_t i = 0; i < import->files.count; i++) {
        free(import->files.items[i].path);
        buffer_free(&import->files.items[i].bytes);
    }
    free(import->files.items);
}

static Buffer *add_file(Import *import, const AssetKind *kind, const char *name,
                        const char *suffix) {
    OutputFile *file = GROWING_PUSH(import->files);
    file->path = text_format("%s/%s/%s%s", import->def->folder, kind->folder, name, suffix);
    return &file->bytes;
}

/* Checked against the field tables now, so that the game will not refuse it later. */
static bool add_json(Import *import, const AssetKind *kind, const char *name, json_t *json,
                     Error *err) {
    AUTO_JSON json_t *owned = json;
    AUTO(arena_free) Arena arena = {0};
    void *definition = arena_zeroed(&arena, 1, kind->schema->size);
    if (!fields_from_json(kind->schema, json, definition, &(JsonLoader){&arena}, err))
        return error_wrap(err, "the %s that it makes is not usable", kind->schema->name);
    AUTO_JSON json_t *versioned = json_pack("{si}", "version", DATA_FORMAT_VERSION);
    json_object_update(versioned, json);
    Buffer *bytes = add_file(import, kind, name, ".json");
    json_append_readable(bytes, versioned);
    return bytes->size <= SOURCE_MAX_BYTES ||
           error_set(err, "the %s would be over %d MB", kind->schema->name, SOURCE_MAX_BYTES >> 20);
}

/* glTF names its pictures by URI, in which a space is %20. */
static char *uri_decode(const char *uri) {
    char *name = text_copy(uri), *to = name;
    for (; *uri; uri++, to++) {
        *to = *uri;
        if (uri[0] == '%' && uri[1] && hex_decode((char[]){uri[1], uri[2], '\0'}, to, 1))
            uri += 2;
    }
    *to = '\0';
    return name;
}

static bool read_picture(const Import *import, const char *reference, Buffer *bytes, Error *err) {
    int64_t index;
    if (reference[0] == '*' && text_to_integer(reference + 1, &index) && index >= 0 &&
        index < import->scene->mNumTextures) {
        const struct aiTexture *embedded = import->scene->mTextures[index];
        buffer_append(bytes, embedded->pcData, embedded->mHeight == 0 ? embedded->mWidth : 0);
        return true;
    }
    AUTO_FREE char *folder = path_parent(import->def->file);
    AUTO_FREE char *name = uri_decode(reference);
    AUTO_FREE char *path = text_format("%s/%s", folder, name);
    return file_read(AT_FDCWD, path, SOURCE_MAX_BYTES, bytes, err);
}

static bool add_texture(Import *import, const struct aiMaterial *material, json_t *shape,
                        Error *err) {
    struct aiString reference;
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &reference, NULL, NULL, NULL, NULL,
                             NULL, NULL) != aiReturn_SUCCESS)
        return true;
    if (!json_object_get(import->textures, reference.data)) {
        size_t number = json_object_size(import->textures) + 1;
        AUTO_FREE char *name = text_format(number > 1 ? "%s_%zu" : "%s", import->name, number);
        Buffer *bytes = add_file(import, &TEXTURE_KIND, name, TEXTURE_KIND.raw_suffix);
        AUTO(arena_free) Arena arena = {0};
        if (!read_picture(import, reference.data, bytes, err))
            return false;
        if (!TEXTURE_KIND.read_raw(bytes, &arena, &(Texture){0}, err))
            return error_wrap(err, "texture %zu (export pictures as PNG)", number);
        json_object_set_new_nocheck(import->textures, reference.data, json_string(name));
    }
    json_object_set(shape, "texture", json_object_get(import->textures, reference.data));
    return true;
}

static bool add_meshes(Import *import, const struct aiNode *node, const struct aiMatrix4x4 *matrix,
                       json_t *shapes, Error *err) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = import->scene->mMeshes[node->mMeshes[i]];
        const struct aiMaterial *material = import->scene->mMaterials[mesh->mMaterialIndex];
        json_t *shape = gltf_shape(mesh, material, matrix);
        if (shape && json_array_append_new(shapes, shape) == 0 &&
            !add_texture(import, material, shape, err))
            return false;
    }
    return true;
}

/* The wheel's shapes become a model of their own, centred on the hub. */
static bool add_wheel(Import *import, json_t *shapes, Error *err) {
    Vec3 low, high;
    gltf_bounds(shapes, &low, &high);
    Vec3 hub = vec3_lerp(low, high, 0.5f);
    double radius_m = gltf_round((high.z - low.z) / 2);
    gltf_move(shapes, vec3_scale(hub, -1));
    size_t number = json_array_size(import->wheels) + 1;
    AUTO_FREE char *name = text_format("%s_wheel_%zu", import->name, number);
    json_array_append_new(import->sockets,
                          json_pack("{ss so ss ss sf}", "name", "wheel", "at", gltf_vec3(hub),
                                    "entity", "wheel", "model", name, "radius", radius_m));
    Vec3 mount = vec3_step(hub, VEC3_UP, SPRING_REST_M * 0.75f);
    json_array_append_new(import->wheels,
                          json_pack("{sf so}", "radius", radius_m, "xyz", gltf_vec3(mount)));
    return add_json(import, &MODEL_KIND, name, gltf_model(shapes), err);
}

/* An empty named "socket_spoiler" asks for the entity "spoiler". Blender adds ".001" to copies. */
static void add_socket(Import *import, const char *node_name, const struct aiMatrix4x4 *matrix) {
    char name[NAME_BYTES];
    text_store(name, sizeof name, node_name + strlen("socket_"));
    *strchrnul(name, '.') = '\0';
    text_make_printable(name);
    json_array_append_new(import->sockets,
                          json_pack("{ss so ss}", "name", name, "at",
                                    gltf_vec3((Vec3){matrix->a4, matrix->b4, matrix->c4}), "entity",
                                    name));
}

static bool add_node(Import *import, const struct aiNode *node, struct aiMatrix4x4 matrix,
                     json_t *shapes, int depth, Error *err) {
    if (depth > MAX_NODE_DEPTH)
        return error_set(err, "its nodes nest more than %d deep", MAX_NODE_DEPTH);
    aiMultiplyMatrix4(&matrix, &node->mTransformation);
    const char *name = node->mName.data;
    if (text_starts_with(name, "socket_"))
        add_socket(import, name, &matrix);
    bool wheel = import->def->as_car && shapes == import->shapes && node->mNumMeshes > 0 &&
                 strcasestr(name, "wheel") && !strcasestr(name, "steering");
    AUTO_JSON json_t *own = wheel ? json_array() : json_incref(shapes);
    if (!add_meshes(import, node, &matrix, own, err))
        return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(import, node->mChildren[i], matrix, own, depth + 1, err))
            return false;
    return !wheel || json_array_size(own) == 0 || add_wheel(import, own, err);
}

static double along_of(const json_t *wheel) {
    return json_number_value(json_array_get(json_object_get(wheel, "xyz"), 1));
}

/* An ordinary saloon of the model's size, for its author to tune. */
static bool add_car(Import *import, Error *err) {
    size_t count = json_array_size(import->wheels), i;
    if (count < 4)
        return error_set(err, "a car needs four nodes with \"wheel\" in their names; it has %zu",
                         count);
    double middle = 0;
    json_t *wheel;
    json_array_foreach (import->wheels, i, wheel)
        middle += along_of(wheel) / (double)count;
    json_array_foreach (import->wheels, i, wheel)
        json_object_set_new(wheel, "front", json_boolean(along_of(wheel) < middle));
    Vec3 low, high;
    gltf_bounds(import->shapes, &low, &high);
    Vec3 size = vec3_mul(vec3_sub(high, low), (Vec3){1, 1, 0.8f});
    int mass_kg = 10 * (int)clampf(15 * size.x * size.y, 15, 2000);
    json_t *car =
        json_pack("{ss ss so sO si si sf s[ffffff]}", "name", import->name, "model", import->name,
                  "size_m", gltf_vec3(size), "wheels", import->wheels, "mass", mass_kg, "hp",
                  mass_kg / 6, "grip", 0.24, "gears", 3.4, 2.2, 1.6, 1.25, 1.0, 0.82);
    return add_json(import, &CAR_KIND, import->name, car, err);
}

static bool convert(Import *import, Error *err) {
    /* glTF has y up and faces +z; we have z up and face -y. */
    float scale = import->def->scale;
    struct aiMatrix4x4 to_ours = {.a1 = scale, .b3 = -scale, .c2 = scale, .d4 = 1};
    if (!add_node(import, import->scene->mRootNode, to_ours, import->shapes, 0, err))
        return false;
    if (json_array_size(import->shapes) == 0)
        return error_set(err, "it has no triangles");
    json_t *model = gltf_model(import->shapes);
    json_object_set_new(model, "shadow", json_real(0.5));
    if (json_array_size(import->sockets))
        json_object_set(model, "sockets", import->sockets);
    return add_json(import, &MODEL_KIND, import->name, model, err) &&
           (!import->def->as_car || add_car(import, err));
}

static bool write_files(const Import *import, json_t *written, Error *err) {
    const OutputFile *files = import->files.items;
    for (size_t i = 0; i < import->files.count; i++)
        if (!import->def->replace && file_exists(AT_FDCWD, files[i].path))
            return error_set(err, "%s exists; use --force to replace it, or --name", files[i].path);
    for (size_t i = 0; i < import->files.count; i++) {
        AUTO_FREE char *folder = path_parent(files[i].path);
        if (!folder_create(AT_FDCWD, folder, 0755, err) ||
            !file_replace(AT_FDCWD, files[i].path, files[i].bytes.data, files[i].bytes.size, 0644,
                          err))
            return false;
        json_array_append_new(written, json_string(files[i].path));
    }
    return true;
}

static bool choose_name(Import *import, Error *err) {
    AUTO_FREE char *name = text_copy(import->def->name ?: basename(import->def->file));
    if (!import->def->name)
        *strchrnul(name, '.') = '\0';
    text_make_printable(name);
    if (!name[0] || strpbrk(name, "/.?") || !text_store(import->name, sizeof import->name, name))
        return error_set(err, "give it a --name of 1 to %d bytes, with no dot or slash",
                         LONGEST_NAME);
    return true;
}

bool gltf_import(const ImportDef *def, json_t *written, Error *err) {
    AUTO(import_free)
    Import import = {def, .shapes = json_array(), .sockets = json_array(), .wheels = json_array(),
                     .textures = json_object()};
    if (!choose_name(&import, err))
        return false;
    if (!text_ends_with(def->file, ".glb") && !text_ends_with(def->file, ".gltf"))
        return error_set(err, "expected a .glb or .gltf file");
    import.scene = aiImportFile(def->file, aiProcess_Triangulate | aiProcess_FlipUVs |
                                               aiProcess_ValidateDataStructure);
    if (!import.scene || !import.scene->mRootNode)
        return error_set(err, "%s", aiGetErrorString());
    return convert(&import, err) && write_files(&import, written, err);
}
