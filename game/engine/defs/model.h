/* A model as a recipe: shapes to build, sockets to fill, joints and morphs to move. Models face -y
 * with z up. Nothing in one can change a race. */
#pragma once

#include "game/engine/data/assets.h"
#include "game/engine/vec.h"

enum { MAX_JOINTS = 19, MAX_MORPHS = 12, MAX_LODS = 4, MAX_OUTLINE_POINTS = 64 };

enum { NO_JOINT = -1 };

typedef enum {
    PAINT_NONE,
    PAINT_MAIN,
    PAINT_SECONDARY,
    PAINT_BRAKE_LIGHT,
    PAINT_NIGHT_LIGHT,
    PAINT_WATER,
    PAINT_WINDOW,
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

typedef struct Coachwork Coachwork;
typedef struct Windows Windows;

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
    Coachwork *coachwork;
    Windows *windows;
    char text[NAME_BYTES];
    Ref model;

    Finish finish;
    Ref texture;
    bool smooth, mirror;
    float jitter;
    Vec3 at, rotate, scale;
    int32_t copies;
    Vec3 copy_move, copy_rotate;
    char joint[NAME_BYTES];
    int32_t first_lod, last_lod;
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
    Vec3 at, axis, middle;
    bool hidden;
} Joint;

typedef struct {
    char name[NAME_BYTES];
    Vec3 at;
    float radius;
    Vec3 stretch, move, scale;
    float crumple;
} Morph;

typedef struct {
    float from_m, detail;
} Lod;

typedef struct {
    Vec3 at;
    Color color;
    float brightness, radius_m;
    bool hidden;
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
    Vec3 core;
    bool uniform;
} Model;

/* How one entity differs from its model in what there is to see. Both are sets of JOINT_BITs, and
 * the shapes on no joint count as NO_JOINT's. */
typedef struct {
    uint32_t removed, revealed;
} Showing;

#define JOINT_BIT(joint) ((uint32_t)1 << ((joint) + 1))

static inline bool model_shows(const Model *model, Showing showing, int joint) {
    bool hidden = joint != NO_JOINT && model->joints.items[joint].hidden;
    return !(showing.removed & JOINT_BIT(joint)) &&
           (!hidden || showing.revealed & JOINT_BIT(joint));
}

extern const AssetKind MODEL_KIND;

/* Both give -1 if there is none of that name. */
int model_find_joint(const Model *model, const char *name);
int model_find_morph(const Model *model, const char *name);

/* How far the morph, at full weight, moves a point of its model. */
Vec3 morph_offset(const Morph *morph, Vec3 point);
