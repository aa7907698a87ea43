/* What is drawn over a replay: whose it is, the order, the instruments and the time line. */
#pragma once

#include "game/app/replays/playback.h"
#include "game/app/replays/recording.h"
#include "game/view/cameras/rig.h"
#include "game/view/ui/widgets.h"

typedef struct {
    const Recording *recording;
    const Playback *playback;
    const Snapshot *snapshot;
    const Assets *assets;
    const Course *course;
    int followed;
    RigMode camera;
    float speed;
    bool paused, imperial;
    int wanted_tick; /* where a seek is waiting to go, or the present tick */
} ViewerHud;

/* Returns the time line's box. */
Box viewer_hud_draw(Ui *ui, const ViewerHud *hud);
