#include "game/sim/city/scripts/run.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/text.h"
#include "game/sim/city/people/orders.h"
#include "game/sim/city/scripts/scripts.h"
#include "game/sim/city/scripts/tasks.h"

/* A loop of tasks that take no time goes on in the next tick. */
enum { MAX_TASKS_A_TICK = 32 };

static const Task *task_at(const Cursor *cursor) {
    return cursor->index < cursor->tasks->count ? &cursor->tasks->items[cursor->index] : NULL;
}

static void move_to(Cursor *cursor, int index) {
    *cursor = (Cursor){cursor->tasks, index};
}

/* The task will start afresh, but a line that has been heard is not said again. */
static void break_off(Run *run, Cursor *cursor) {
    const Task *task = task_at(cursor);
    if (task && cursor->ticks > 0)
        task_stop(run, task);
    move_to(cursor, cursor->index + (cursor->line != 0));
}

static void break_off_all(Run *run) {
    if (run->interruption)
        break_off(run, &run->aside);
    run->interruption = NULL;
    if (run->chain)
        break_off(run, &run->main);
}

void run_start(Run *run, const Chain *chain, int task) {
    break_off_all(run);
    run->chain = chain;
    run->main = (Cursor){&chain->tasks, task};
    run->skipped = false;
    memset(run->rested_at, 0, sizeof run->rested_at);
}

static Outcome attempt(Run *run, Cursor *cursor, const Task *task) {
    float spent_s = (float)cursor->ticks / TICKS_PER_SECOND;
    bool enough = (task->seconds > 0 && spent_s >= task->seconds) ||
                  (task->until.count > 0 && conditions_hold(&run->cast, &task->until));
    if (enough || spent_s > task_timeout_s(task)) {
        if (cursor->ticks > 0)
            task_stop(run, task);
        return enough ? (Outcome){RUN_DONE} : (Outcome){RUN_FAILED, "it took too long"};
    }
    Outcome outcome = task_act(run, task, cursor);
    cursor->ticks++;
    return outcome;
}

static RunState fail(Run *run, const Cursor *cursor, const Task *task, const char *reason) {
    run->gave_reason = task->kind == DO_FAIL;
    if (run->gave_reason)
        text_store(run->reason, sizeof run->reason, task->text);
    else
        snprintf(run->reason, sizeof run->reason, "tasks[%d] (%s): %s", cursor->index,
                 TASK_NAMES[task->kind], reason);
    return RUN_FAILED;
}

static RunState advance(Run *run, Cursor *cursor) {
    for (int count = 0; count < MAX_TASKS_A_TICK; count++) {
        const Task *task = task_at(cursor);
        if (!task)
            return RUN_DONE;
        int next = cursor->index + 1;
        if (cursor->ticks == 0 && !conditions_hold(&run->cast, &task->only_if)) {
            move_to(cursor, next);
            continue;
        }
        Outcome outcome = attempt(run, cursor, task);
        if (outcome.state == RUN_PLAYING)
            break;
        if (outcome.state == RUN_FAILED && !task->otherwise[0])
            return fail(run, cursor, task, outcome.reason);
        if (outcome.state == RUN_FAILED)
            next = tasks_find_label(cursor->tasks, task->otherwise);
        else if (task->kind == DO_GOTO)
            next = tasks_find_label(cursor->tasks, task->name);
        else if (task->kind == DO_END)
            next = cursor->tasks->count;
        move_to(cursor, next);
    }
    return RUN_PLAYING;
}

static void watch_for_interruptions(Run *run) {
    for (int i = 0; i < run->chain->interruptions.count; i++) {
        const Interruption *interruption = &run->chain->interruptions.items[i];
        if (run->cast.city->sim.tick < run->rested_at[i] ||
            !conditions_hold(&run->cast, &interruption->when))
            continue;
        break_off(run, &run->main);
        run->interruption = interruption;
        run->aside = (Cursor){&interruption->tasks};
        return;
    }
}

static RunState step_interruption(Run *run) {
    const Interruption *interruption = run->interruption;
    RunState state = advance(run, &run->aside);
    if (state != RUN_DONE)
        return state;
    run->interruption = NULL;
    int rested_at = run->cast.city->sim.tick + (int)(interruption->rest_s * TICKS_PER_SECOND);
    int index = (int)(interruption - run->chain->interruptions.items);
    run->rested_at[index] = interruption->once ? INT_MAX : rested_at;
    if (interruption->then == THEN_END)
        move_to(&run->main, run->main.tasks->count);
    if (interruption->then != THEN_FAIL)
        return RUN_DONE;
    run->gave_reason = false;
    snprintf(run->reason, sizeof run->reason, "interruptions[%d] broke it off", index);
    return RUN_FAILED;
}

bool run_can_skip(const Run *run) {
    return run->chain && run->chain->on_skip.count > 0 && !run->skipped && !run->overheard;
}

void run_skip(Run *run) {
    break_off_all(run);
    talk_hush(run->cast.city, run->cast.player);
    run->main = (Cursor){&run->chain->on_skip};
    run->skipped = true;
}

RunState run_step(Run *run) {
    Player *player = &run->cast.city->players[run->cast.player];
    if ((player->pressed & KEY_SKIP) && run_can_skip(run))
        run_skip(run);
    if (!run->interruption && !run->skipped)
        watch_for_interruptions(run);
    RunState state = run->interruption ? step_interruption(run) : RUN_DONE;
    if (state == RUN_DONE)
        state = advance(run, &run->main);
    if (run->restrains) {
        /* At a stand, the brake would go on to reverse. */
        bool rolling = mover_speed_mps(run->cast.city, player->car) > 3;
        player->input.drive =
            (Input){.brake = rolling ? INPUT_FULL_PEDAL : 0, .buttons = BUTTON_HANDBRAKE};
        player->input.request.kind = REQUEST_NONE;
        player->autopilot = false;
    }
    return state;
}

void run_end(Run *run) {
    City *city = run->cast.city;
    if (!city)
        return;
    Entity person = city->players[run->cast.player].person;
    break_off_all(run);
    for (const KeptClip *kept = run->clips; kept < run->clips + MAX_KEPT_CLIPS; kept++)
        if (kept->clip)
            person_stop(city, kept->person, kept->clip);
    cast_dismiss_all(&run->cast);
    if (run->directs_player) {
        person_let_go(city, person);
        person_order(city, person, &(Order){ORDER_NONE});
    }
    if (run->restrains)
        person_restrain(city, person, false);
    *run = (Run){0};
}
