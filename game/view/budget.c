#include "game/view/budget.h"

#include "game/engine/vec.h"

enum {
    SAMPLE_EVERY_FRAMES = 30,
    SHED_EVERY_FRAMES = 10,
    /* Slower than shedding, so that a scene on the edge does not flicker between the two. */
    RESTORE_EVERY_FRAMES = 45,
    MOST_FRAMES_PUT_OFF = 4,
};

#define SHARE_STEP 0.1f
#define TOO_SLOW 1.08f
#define ON_TIME 1.02f
/* Shedding less than this share of a frame would spoil the picture for no gain. */
#define WORTH_SHEDDING 0.03f

const char *const WORK_NAMES[WORK_COUNT] = {"particles", "shadows", "scenery", "preparing"};

static const float LEAST_SHARE[WORK_COUNT] = {0.2f, 0.3f, 0.4f, 1};

Budget budget_make(float target_fps) {
    float target_ms = target_fps > 0 ? 1000 / target_fps : 0;
    return (Budget){target_ms, target_ms, target_ms, .share = {1, 1, 1, 1}};
}

static bool is_too_slow(const Budget *budget) {
    return budget->target_ms > 0 && budget->frame_ms > TOO_SLOW * budget->target_ms;
}

bool budget_wants_sample(Budget *budget, bool watched) {
    if (++budget->frames_since_sample < SAMPLE_EVERY_FRAMES || !(watched || is_too_slow(budget)))
        return false;
    budget->frames_since_sample = 0;
    return true;
}

void budget_spend(Budget *budget, Work work, float ms) {
    budget->cost_ms[work] = budget->cost_ms[work] > 0 ? lerpf(budget->cost_ms[work], ms, 0.5f) : ms;
}

bool budget_may_prepare(Budget *budget, float spent_this_frame_ms) {
    float spare_ms = is_too_slow(budget) ? 0 : (budget->target_ms - budget->busy_ms) / 2;
    bool fits = spent_this_frame_ms + budget->cost_ms[WORK_PREPARING] < spare_ms;
    if (!fits && (spent_this_frame_ms > 0 || ++budget->frames_put_off < MOST_FRAMES_PUT_OFF))
        return false;
    budget->frames_put_off = 0;
    return true;
}

static void shed_costliest(Budget *budget) {
    int chosen = -1;
    for (int work = 0; work < WORK_COUNT; work++)
        if (budget->share[work] > LEAST_SHARE[work] &&
            budget->cost_ms[work] > WORTH_SHEDDING * budget->target_ms &&
            (chosen < 0 || budget->cost_ms[work] > budget->cost_ms[chosen]))
            chosen = work;
    if (chosen < 0)
        return;
    float share = maxf(LEAST_SHARE[chosen], budget->share[chosen] - SHARE_STEP);
    /* A guess until the next sample, so that the same work is not always the one to go. */
    budget->cost_ms[chosen] *= share / budget->share[chosen];
    budget->share[chosen] = share;
}

static void restore_most_shed(Budget *budget) {
    int chosen = 0;
    for (int work = 1; work < WORK_COUNT; work++)
        if (budget->share[work] < budget->share[chosen])
            chosen = work;
    budget->share[chosen] = minf(1, budget->share[chosen] + SHARE_STEP);
}

void budget_end_frame(Budget *budget, float frame_ms, float busy_ms) {
    /* One long hitch, such as a reload, says nothing of the frames to come. */
    float longest_ms = 3 * maxf(budget->frame_ms, 5);
    budget->frame_ms = lerpf(budget->frame_ms, minf(frame_ms, longest_ms), 0.12f);
    budget->busy_ms = lerpf(budget->busy_ms, minf(busy_ms, longest_ms), 0.12f);
    budget->frames_since_change++;
    if (is_too_slow(budget) && budget->frames_since_change >= SHED_EVERY_FRAMES) {
        shed_costliest(budget);
        budget->frames_since_change = 0;
    } else if (budget->frame_ms < ON_TIME * budget->target_ms &&
               budget->frames_since_change >= RESTORE_EVERY_FRAMES) {
        restore_most_shed(budget);
        budget->frames_since_change = 0;
    }
}
