/* All that the player sees and hears of a race. It needs a current GL 3.3 context, and reads only
 * snapshots, assets and the course. */
#pragma once

#include "game/view/hud/hud.h"
#include "game/view/sound/mixer.h"

typedef struct View View;

typedef struct {
    const char *font_folder;
    Mixer *mixer; /* borrowed */
    Jobs *jobs;   /* likewise */
    float target_fps, volume;
} ViewDef;

bool view_open(const ViewDef *def, View **out, Error *err);
void view_close(View **handle);

/* Compiles the set's shaders. On failure the last good ones stay. */
bool view_load_shaders(View *view, const Assets *assets, Error *err);
/* Both must outlive their use here: until the next scene is set. */
void view_set_scene(View *view, const Assets *assets, const Course *course);
/* Clears effects and puts the camera behind the car, as for a new attempt. */
void view_reset(View *view);

typedef struct {
    const Snapshot *snapshot;
    float blend;   /* from the snapshot's previous tick to its last */
    float seconds; /* of race time since the last frame */
    int width, height;
    HudInfo hud;
    const float *system_us; /* shows the overlay; NULL hides it */
    const char *const *problems;
    const char *notice;
} ViewFrame;

void view_draw(View *view, const ViewFrame *frame);
/* See budget_end_frame. */
void view_end_frame(View *view, float frame_ms, float busy_ms);
