/* The frame budget. It is told what each kind of optional visual work costs, and sheds or spreads
 * that work to hold the frame rate. Nothing here can reach the simulation. */
#pragma once

#include <stdbool.h>

typedef enum {
    WORK_PARTICLES, /* sheds: fewer are born */
    WORK_SHADOWS,   /* sheds: only the near ones are drawn */
    WORK_SCENERY,   /* sheds: it is drawn less far out, and coarser */
    WORK_PREPARING, /* spreads: meshes and sounds are built ahead of need, in spare time */
    WORK_COUNT,
} Work;

extern const char *const WORK_NAMES[WORK_COUNT];

typedef struct {
    float target_ms;         /* 0 never sheds */
    float frame_ms, busy_ms; /* smoothed */
    float cost_ms[WORK_COUNT];
    float share[WORK_COUNT]; /* of each kind that is done, up to 1 */
    int frames_since_change, frames_since_sample, frames_put_off;
} Budget;

Budget budget_make(float target_fps);

/* Whether to wait for the GPU around each kind of work in this frame, to learn its whole cost.
 * That is slow in itself, so it is done seldom, and only while it matters or is `watched`. */
bool budget_wants_sample(Budget *budget, bool watched);
void budget_spend(Budget *budget, Work work, float ms);

/* Whether there is time in this frame for one more piece of preparing. Even with none to spare it
 * says yes now and then, so that the work does get done. */
bool budget_may_prepare(Budget *budget, float spent_this_frame_ms);

/* `frame_ms` runs from one frame to the next, and `busy_ms` leaves out the wait for the display. */
void budget_end_frame(Budget *budget, float frame_ms, float busy_ms);
