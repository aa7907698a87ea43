#include "game/sim/city/scripts/tasks.h"

#include "common/text.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/people/orders.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scripts/scripts.h"
#include "game/sim/city/traffic/errand.h"

#define EARSHOT_M 14.0f
#define HALTED_MPS 0.5f
#define USUAL_TIMEOUT_S 120.0f
#define DRIVE_TIMEOUT_S 600.0f

static const Outcome PLAYING = {RUN_PLAYING}, DONE = {RUN_DONE};
static const Outcome NO_DOER = {RUN_FAILED, "who is to do it is not there"};
static const Outcome NO_TARGET = {RUN_FAILED, "whom or what it is about is not there"};

/* One tick of one task. */
typedef struct {
    Run *run;
    City *city;
    const Task *task;
    Cursor *cursor;
    Entity who, target;
    Pose to;
} Act;

static const OrderKind ORDERS[TASK_KIND_COUNT] = {
    [DO_WALK] = ORDER_GO,      [DO_FACE] = ORDER_FACE, [DO_FOLLOW] = ORDER_FOLLOW,
    [DO_GRAB] = ORDER_GRAB,    [DO_PUT] = ORDER_PUT,   [DO_ENTER] = ORDER_ENTER,
    [DO_EXIT] = ORDER_GET_OUT,
};

static Order order_for(const Act *act) {
    const Task *task = act->task;
    Order order = {ORDERS[task->kind], act->to.position, act->target,
                   task->seat,         task->hurry,      task->within_m};
    /* Someone in a car is spoken to at their door. */
    CarSeat seat = person_seat(act->city, act->target);
    if (task->kind == DO_WALK && seat.car.generation)
        order.at = pose_to_world(seat_doorstep(act->city, seat), task->offset);
    if (task->kind == DO_PUT && !town_car_exists(act->city, act->target))
        order.target = (Entity){0};
    return order;
}

static Outcome obey(const Act *act) {
    if (act->cursor->ticks == 0) {
        Order order = order_for(act);
        if (order.kind == ORDER_GET_OUT && person_is_free(act->city, act->who))
            return DONE;
        act->run->directs_player |= text_equal(act->task->who, "player");
        person_order(act->city, act->who, &order);
    }
    OrderOutcome outcome = person_outcome(act->city, act->who);
    if (outcome.state == ORDER_FAILED)
        return (Outcome){RUN_FAILED, outcome.reason};
    return outcome.state == ORDER_DONE || act->task->meanwhile ? DONE : PLAYING;
}

static Errand errand_for(const Act *act) {
    const Task *task = act->task;
    if (task->kind == DO_HALT)
        return (Errand){ERRAND_NONE};
    if (task->kind == DO_CHASE)
        return (Errand){ERRAND_CHASE, MANNER_HURRIED, .target = act->target};
    bool on_its_stop = vec3_length(task->offset) == 0;
    return (Errand){ERRAND_GO, task->hurry ? MANNER_HURRIED : MANNER_LAWFUL,
                    .place = on_its_stop ? town_find_place(act->city->town, task->to) : NULL,
                    .pose = act->to, .radius_m = task->within_m};
}

static Outcome drive(const Act *act) {
    Hands hands = town_car_hands(act->city, act->who);
    if (hands == HANDS_PLAYER)
        return (Outcome){RUN_FAILED, "a player has the wheel"};
    /* Any errand, even to stand, would put a stranger at the wheel of an empty car. */
    if (hands == HANDS_NOBODY && act->task->kind == DO_HALT)
        return DONE;
    if (act->cursor->ticks == 0) {
        Errand errand = errand_for(act);
        errand_give(act->city, act->who, &errand);
    }
    if (act->task->meanwhile)
        return DONE;
    if (act->task->kind == DO_HALT)
        return mover_speed_mps(act->city, act->who) < HALTED_MPS ? DONE : PLAYING;
    ErrandOutcome outcome = errand_outcome(act->city, act->who);
    if (outcome.state == ERRAND_FAILED)
        return (Outcome){RUN_FAILED, outcome.reason};
    return outcome.state == ERRAND_DONE ? DONE : PLAYING;
}

static void rest(const Act *act) {
    person_stop(act->city, act->who, act->task->name);
    for (KeptClip *kept = act->run->clips; kept < act->run->clips + MAX_KEPT_CLIPS; kept++)
        if (entity_equal(kept->person, act->who) && text_equal(kept->clip, act->task->name))
            *kept = (KeptClip){0};
}

static Outcome keep_clip(const Act *act) {
    for (KeptClip *kept = act->run->clips; kept < act->run->clips + MAX_KEPT_CLIPS; kept++)
        if (!person_exists(act->city, kept->person) ||
            (entity_equal(kept->person, act->who) && text_equal(kept->clip, act->task->name))) {
            *kept = (KeptClip){act->who, act->task->name};
            return DONE;
        }
    person_stop(act->city, act->who, act->task->name);
    return (Outcome){RUN_FAILED, "too many clips are left playing"};
}

static Outcome animate(const Act *act) {
    const Task *task = act->task;
    if (act->cursor->ticks == 0 && !person_play(act->city, act->who, task->name))
        return (Outcome){RUN_FAILED, "they have no such clip"};
    if (task->meanwhile)
        return keep_clip(act);
    bool timed = task->seconds > 0 || task->until.count > 0;
    if (timed || person_is_playing(act->city, act->who, task->name))
        return PLAYING;
    person_stop(act->city, act->who, task->name);
    return DONE;
}

static bool is_in_earshot(const Act *act) {
    Vec3 ear = act->city->players[act->run->cast.player].position;
    return vec3_distance(person_pose(act->city, act->who).position, ear) < EARSHOT_M;
}

static Outcome say(const Act *act) {
    int player = act->run->cast.player;
    const Talk *talk = &act->city->players[player].talk;
    bool silent = talk_is_silent(act->city, player);
    if (act->cursor->line)
        return silent || talk->lines != act->cursor->line ? DONE : PLAYING;
    if (act->run->overheard && !(silent && talk->phone == PHONE_AWAY && is_in_earshot(act)))
        return DONE;
    if (!silent && !talk->overheard)
        return PLAYING;
    talk_say(act->city, player, cast_title(&act->run->cast, act->task->who), act->who,
             act->task->text);
    act->city->players[player].talk.overheard = act->run->overheard;
    act->cursor->line = talk->lines;
    return act->task->meanwhile ? DONE : PLAYING;
}

static Outcome call(const Act *act) {
    int player = act->run->cast.player;
    talk_ring(act->city, player, cast_title(&act->run->cast, act->task->who));
    return act->city->players[player].talk.phone == PHONE_AT_EAR ? DONE : PLAYING;
}

static Outcome appear(const Act *act) {
    Cast *cast = &act->run->cast;
    CarSeat seat = {town_car_exists(act->city, act->target) ? act->target : (Entity){0},
                    act->task->seat};
    if (act->who.generation ||
        cast_bring_on(cast, troupe_find_role(cast->troupe, act->task->who), act->to, seat))
        return DONE;
    return (Outcome){RUN_FAILED, "there is no room"};
}

static Outcome cut(const Act *act) {
    int player = city_player_of(act->city, act->who);
    if (town_car_exists(act->city, act->who))
        town_car_place(act->city, act->who, act->to);
    else
        person_place(act->city, act->who, act->to);
    if (player != NO_PLAYER)
        city_tell(act->city, &(CityEvent){EVENT_CUT, player, act->who, act->to.position});
    return DONE;
}

static void fine(const Act *act) {
    int player = act->run->cast.player;
    int amount = act->task->amount * (police_stars(act->city, player) ?: 1);
    if (act->city->career && player == CAREER_PLAYER)
        career_fine(act->city, amount, act->task->text);
}

/* Those that take no time and cannot go wrong. */
static Outcome do_at_once(const Act *act) {
    const Task *task = act->task;
    Cast *cast = &act->run->cast;
    if (task->kind == DO_REST)
        rest(act);
    if (task->kind == DO_LEAVE)
        cast_dismiss(cast, troupe_find_role(cast->troupe, task->who));
    if (task->kind == DO_RESTRAIN || task->kind == DO_RELEASE) {
        act->run->restrains = task->kind == DO_RESTRAIN;
        person_restrain(act->city, act->city->players[cast->player].person, act->run->restrains);
    }
    if (task->kind == DO_FINE)
        fine(act);
    if (task->kind == DO_TELL)
        scripts_tell(act->city, (CityEvent){EVENT_SCENE, cast->player}, task->name, "");
    return DONE;
}

static bool needs_doer(const Task *task) {
    return task->who[0] && task->kind != DO_SAY && task->kind != DO_CALL &&
           task->kind != DO_APPEAR && task->kind != DO_LEAVE;
}

Outcome task_act(Run *run, const Task *task, Cursor *cursor) {
    const Cast *cast = &run->cast;
    Act act = {
        run, cast->city, task, cursor, cast_member(cast, task->who), cast_member(cast, task->to)};
    if (needs_doer(task) && !act.who.generation)
        return NO_DOER;
    if (task->to[0] && cursor->ticks == 0 && !cast_locate(cast, task->to, task->offset, &act.to))
        return NO_TARGET;
    if (ORDERS[task->kind] != ORDER_NONE)
        return obey(&act);
    switch (task->kind) {
    case DO_WAIT:
        return PLAYING;
    case DO_ANIMATE:
        return animate(&act);
    case DO_SAY:
        return say(&act);
    case DO_CALL:
        return call(&act);
    case DO_DRIVE:
    case DO_CHASE:
    case DO_HALT:
        return drive(&act);
    case DO_APPEAR:
        return appear(&act);
    case DO_CUT:
        return cut(&act);
    case DO_FAIL:
        return (Outcome){RUN_FAILED, task->text};
    default:
        return do_at_once(&act);
    }
}

void task_stop(Run *run, const Task *task) {
    City *city = run->cast.city;
    Entity who = cast_member(&run->cast, task->who);
    if (ORDERS[task->kind] != ORDER_NONE)
        person_order(city, who, &(Order){ORDER_NONE});
    if (task->kind == DO_ANIMATE)
        person_stop(city, who, task->name);
    if (task->kind == DO_DRIVE || task->kind == DO_CHASE)
        errand_give(city, who, &(Errand){ERRAND_NONE});
}

float task_timeout_s(const Task *task) {
    if (task->timeout_s > 0)
        return task->timeout_s;
    if (task->kind == DO_WAIT || task->seconds > 0)
        return INFINITY;
    return task->kind == DO_DRIVE || task->kind == DO_CHASE ? DRIVE_TIMEOUT_S : USUAL_TIMEOUT_S;
}
