/* The world as the player sees and hears it. It needs a current GL 3.3 context, and reads only
 * snapshots, assets and the course. The caller draws the HUD and menus over it. */
#pragma once

#include <epoxy/gl.h>

#include "game/engine/defs/preset.h"
#include "game/engine/jobs.h"
#include "game/view/budget.h"
#include "game/view/cameras/camera.h"
#include "game/view/gl/showroom.h"
#include "game/view/scene/landscape.h"
#include "game/view/sound/mixer.h"

typedef struct View View;

typedef struct {
    Mixer *mixer; /* borrowed */
    Jobs *jobs;   /* likewise */
    float target_fps;
} ViewDef;

View *view_open(const ViewDef *def);
void view_close(View **handle);

/* The preset that suits this machine's graphics, for a first start. */
const Preset *view_suggest_preset(const Assets *assets);

/* Takes effect at the next frame. The preset is copied. On failure the last one stays. Call it once
 * before anything is drawn. */
bool view_set_preset(View *view, const Assets *assets, const Preset *preset,
                     Antialiasing antialiasing, Error *err);
void view_set_target_fps(View *view, float target_fps);
/* Below 1, the world is drawn at that share of the frame's size and then stretched over it. */
void view_set_world_scale(View *view, const Assets *assets, float scale);

/* Compiles those of the set's shaders that are in use and have changed, and takes its version of
 * the preset. On failure the last good ones stay. */
bool view_load_shaders(View *view, const Assets *assets, Error *err);

/* Takes the landscape, and does any steps that are left. Its assets and course must live until
 * the next scene is set. */
void view_set_scene(View *view, Landscape *landscape);
/* Clears particles, skid marks and the like, as for a new attempt. */
void view_reset(View *view);

typedef struct {
    const Snapshot *snapshot;
    const Camera *camera;
    float blend;   /* from the snapshot's previous tick to its last */
    float seconds; /* of race time since the last frame */
    int width, height;
    const Ghost *ghosts;
    int ghost_count;
    bool watched; /* keeps the costs in ViewStats fresh, which slows a frame now and then */
} ViewFrame;

/* Fills the window. */
void view_draw(View *view, const ViewFrame *frame);

/* While it is set, view_draw moves effects on and draws nothing, for frames that no one sees. */
void view_set_unseen(View *view, bool unseen);

/* Over whatever is in the window already. It needs no scene. */
void view_draw_showroom(View *view, const Showroom *showroom);

/* Readies the window for flat drawing, with or without a world under it, and gives the program
 * of canvas.glsl. */
GLuint view_canvas_program(View *view, int width, int height);
/* The one for pictures on the canvas. Few screens have any, so it is compiled on demand. */
bool view_picture_program(View *view, const Assets *assets, GLuint *out, Error *err);

typedef struct {
    const Budget *budget;
    int particles, lights, triangles, calls, threads;
} ViewStats;

ViewStats view_stats(const View *view);

/* See budget_end_frame. */
void view_end_frame(View *view, float frame_ms, float busy_ms);
