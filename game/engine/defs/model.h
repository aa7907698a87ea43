/* A model as a recipe: shapes to build, sockets to fill, joints and morphs to move. Models face -y
 * with z up. Nothing in one can change a race. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

enum { MAX_JOINTS = 8, MAX_MORPHS = 4, MAX_LODS = 4, MAX_OUTLINE_POINTS = 64 };

typedef enum {
    PAINT_NONE,
    PAINT_MAIN,
    PAINT_SECONDARY,
    PAINT_BRAKE_LIGHT,
    PAINT_NIGHT_LIGHT,
    PAINT_WATER,
} Paint;

typedef struct {
    Color color;
    int32_t paint;
    float gloss, glow;
} Finish;

typedef struct {
    float y;
    LIST(Vec2) points;
} LoftSection;

typedef struct {
    Finish finish;
    Range y, edges;
} LoftPatch;

typedef struct {
    Vec2 at;
    float radius, from_x;
} LoftArch;

typedef struct {
    char name[NAME_BYTES];
    LIST(Vec3) offsets;
} MeshMorph;

typedef struct {
    LIST(Vec3) positions;
    LIST(Vec3) normals;
    LIST(Vec2) uvs;
    LIST(Color) colors;
    LIST(int32_t) triangles;
    LIST(MeshMorph) morphs;
} RawMesh;

typedef struct {
    Vec3 box;
    Vec2 taper;
    LIST(Vec2) lathe;
    int32_t segments;
    LIST(Vec2) extrude;
    float depth;
    LIST(LoftSection) loft;
    LIST(LoftPatch) patches;
    LIST(LoftArch) arches;
    RawMesh *mesh;
    Ref model;

    Finish finish;
    Ref texture;
    bool smooth, mirror;
    float jitter;
    Vec3 at, rotate, scale;
    int32_t copies;
    Vec3 copy_move, copy_rotate;
    char joint[NAME_BYTES];
    int32_t last_lod;
} Shape;

typedef struct {
    char name[NAME_BYTES];
    Vec3 at, rotate;
    Ref entity, model;
    float radius;
    bool mirror;
} Socket;

typedef struct {
    char name[NAME_BYTES], parent[NAME_BYTES];
    Vec3 at, axis;
} Joint;

typedef struct {
    char name[NAME_BYTES];
    Vec3 at;
    float radius;
    Vec3 move, scale;
} Morph;

typedef struct {
    float from_m, detail;
} Lod;

typedef struct {
    Vec3 at;
    Color color;
    float brightness, radius_m;
} Lamp;

typedef struct {
    Asset asset;
    LIST(Shape) shapes;
    LIST(Socket) sockets;
    LIST(Joint) joints;
    LIST(Morph) morphs;
    LIST(Lod) lods;
    LIST(Lamp) lamps;
    float visible_m, shade_m, shadow;
} Model;

extern const AssetKind MODEL_KIND;

/* Both give -1 if there is none of that name. */
int model_find_joint(const Model *model, const char *name);
int model_find_morph(const Model *model, const char *name);
