#include "game/sim/city/traffic/mind.h"

#include "game/sim/ai/skill.h"
#include "game/sim/city/traffic/thought.h"
#include "game/sim/components/transform.h"

#define ONE_SPOT_M 8.0f
#define GIVE_UP_S 45.0f
#define SHUNT_MPS 2.8f
#define MOVES_OFF_MPS 0.7f

static void (*const THINKERS[])(Thought *) = {
    [ERRAND_CRUISE] = cruise_think,   [ERRAND_GO] = go_think,
    [ERRAND_LINE_UP] = line_up_think, [ERRAND_CHASE] = chase_think,
    [ERRAND_RACE] = race_think,       [ERRAND_GHOST] = ghost_think,
    [ERRAND_SCRIPT] = script_think,   [ERRAND_PULL_OVER] = pull_over_think,
};

void mind_lose_bearings(Mind *mind) {
    mind->itinerary = (Itinerary){.change_to = NO_LANE};
    mind->intent = (Intent){NO_LANE, NO_LANE};
    mind->shunt = (Shunt){0};
    mind->leg = LEG_ROAD;
    mind->held_s = mind->standstill.seconds = mind->offset_m = 0;
    mind->decision.stands = true;
}

static const char *fault_of(const Errand *errand) {
    if (errand->kind == ERRAND_RACE &&
        (!errand->course || errand->level < 0 || errand->level >= AI_LEVEL_COUNT))
        return "the race has no course or no such level";
    if (errand->kind == ERRAND_GHOST && (!errand->ghost || errand->count < 2))
        return "the ghost has fewer than two poses";
    if (errand->kind == ERRAND_SCRIPT && (!errand->steps || errand->count < 1))
        return "the script has no steps";
    return NULL;
}

void mind_begin(Mind *mind, const City *city, const Errand *errand, uint64_t seed) {
    /* The hands stay as they are until the next thought, so that a change of errand is no jolt. */
    Mind fresh = {*errand, {errand->kind, ERRAND_RUNNING, ""}, city->sim.tick, {seed}};
    mind_lose_bearings(&fresh);
    if (mind_is_busy(mind)) {
        fresh.decision = mind->decision;
        fresh.shunt = mind->shunt;
    }
    *mind = fresh;
    mind->temper = random_unit(&mind->whim);
    mind->step = NO_STEP;
    if (errand->start_tick > mind->began_tick)
        mind->began_tick = errand->start_tick;
    if (errand->kind == ERRAND_NONE)
        mind_end(mind, ERRAND_DONE, "");
    else if (fault_of(errand))
        mind_end(mind, ERRAND_FAILED, fault_of(errand));
}

void mind_end(Mind *mind, ErrandState state, const char *reason) {
    mind->outcome.state = state;
    mind->outcome.reason = reason;
    mind_lose_bearings(mind);
}

static Style style_of(const Mind *mind, const Vehicle *vehicle) {
    const Errand *errand = &mind->errand;
    const CarLimits *limits = &mind->decision.limits;
    /* A tall car would tip before its tyres let go. */
    float steadiness = vehicle->physics.hull_size_m.z > 2 ? 0.75f : 1;
    if (errand->kind == ERRAND_RACE || errand->kind == ERRAND_CHASE ||
        errand->kind == ERRAND_GHOST) {
        float pace = errand->kind == ERRAND_RACE ? SKILLS[errand->level].pace : 1;
        /* Traffic evens the levels out, so they are set further apart than on a circuit. */
        float daring = pace * pace * pace * pace;
        return (Style){true,
                       2.6f,
                       20,
                       0.68f * pace * limits->brake,
                       0.8f * daring * steadiness * limits->corner,
                       0.25f,
                       0.15f};
    }
    if (errand->manner == MANNER_HURRIED || errand->kind == ERRAND_SCRIPT)
        return (Style){errand->manner == MANNER_HURRIED,   1.8f,  7,   0.55f * limits->brake,
                       0.6f * steadiness * limits->corner, 0.45f, 0.2f};
    float temper = mind->temper;
    return (Style){false,
                   lerpf(0.88f, 1.12f, temper),
                   lerpf(3.2f, 4.4f, temper) * steadiness,
                   minf(lerpf(3.2f, 4, temper), 0.6f * limits->brake),
                   minf(lerpf(4, 5.2f, temper) * steadiness, 0.6f * limits->corner),
                   lerpf(0.85f, 0.65f, temper),
                   0.3f};
}

void thought_start_trail(Thought *thought, Pose pose, Leeway leeway) {
    float speed_mps = fabsf(thought->seat.speed_mps);
    float reach_m =
        30 + 2 * speed_mps + speed_mps * speed_mps / (2 * maxf(thought->style.brake_mps2, 1));
    trail_start(&thought->trail, pose, leeway, clampf(reach_m / TRAIL_POINTS, 1.5f, 6));
}

void thought_finish(Thought *thought) {
    thought->top_mps = 0;
    if (thought_is_standing(thought))
        mind_end(thought->mind, ERRAND_DONE, "");
}

static float speed_for_trail_mps(const Thought *thought) {
    const Trail *trail = &thought->trail;
    const Style *style = &thought->style;
    float speed_mps = thought->top_mps;
    for (int i = 0; i < trail->count; i++) {
        float there_mps = trail_speed_at(trail, i, style->corner_mps2);
        if (there_mps < speed_mps)
            speed_mps = minf(speed_mps, maxf(there_mps, safe_speed_mps((float)i * trail->step_m,
                                                                       there_mps, style->brake_mps2,
                                                                       1.5f * style->response_s)));
    }
    if (thought->stop_m < INFINITY)
        speed_mps = minf(speed_mps, safe_speed_mps(thought->stop_m, 0, style->brake_mps2,
                                                   2 * style->response_s));
    return speed_mps;
}

static void note_queue_place(const Thought *thought, float allowed_mps) {
    Intent *intent = &thought->mind->intent;
    const Block *leader = thought->leader;
    if (!leader || allowed_mps > 1 || leader->seen->kind == SEEN_PERSON)
        intent->queue_place = 0;
    else if (leader->seen->kind == SEEN_TRAFFIC) /* in a deadlock this grows without end */
        intent->queue_place = (int)minf((float)leader->seen->intent.queue_place + 1, LONGEST_QUEUE);
    else
        intent->queue_place = 1;
}

static void decide(Thought *thought) {
    Mind *mind = thought->mind;
    Decision *decision = &mind->decision;
    passing_find_blocks(thought);
    if (thought->on_lanes)
        junctions_consider(thought);
    else
        mind->intent = (Intent){NO_LANE, NO_LANE};
    passing_choose_offset(thought);
    float free_mps = speed_for_trail_mps(thought);
    float allowed_mps = minf(free_mps, passing_speed_mps(thought));
    if (allowed_mps == free_mps)
        thought->leader = NULL;
    note_queue_place(thought, allowed_mps);

    float speed_mps = thought->seat.speed_mps;
    decision->on_lanes = thought->on_lanes;
    decision->rests = thought->rests;
    decision->aim = passing_aim(thought);
    decision->backs = shunt_consider(thought, allowed_mps);
    decision->stands = !decision->backs && speed_mps < STANDING_MPS && allowed_mps < MOVES_OFF_MPS;
    decision->gain_mps2 =
        minf((allowed_mps - speed_mps) / thought->style.response_s, thought->style.accelerate_mps2);
    decision->boosts &= allowed_mps > speed_mps + 12 && speed_mps > 12 &&
                        fabsf(seat_bearing_rad(&thought->seat, decision->aim)) < 0.03f;
    decision->hoots |= !thought->style.bold && thought->leader && speed_mps > 6 &&
                       thought->leader->seen->kind != SEEN_TRAFFIC &&
                       allowed_mps < 0.6f * speed_mps;
}

void standstill_note(Standstill *standstill, Vec3 position, bool excused) {
    standstill->seconds += THINK_S;
    if (excused || !level_within(standstill->spot, position, ONE_SPOT_M))
        *standstill = (Standstill){position};
}

static void watch_progress(const Thought *thought) {
    Mind *mind = thought->mind;
    standstill_note(&mind->standstill, thought->self.center, thought->rests);
    if (mind->errand.kind != ERRAND_RACE)
        mind->outcome.progress_m += fabsf(thought->seat.speed_mps) * THINK_S;
    float spent_s = (float)(thought->city->sim.tick - mind->began_tick) * TICK_S;
    bool late = mind->errand.seconds > 0 && spent_s > mind->errand.seconds;
    if (late && mind->errand.kind == ERRAND_CHASE)
        mind_end(mind, ERRAND_DONE, "");
    else if (late)
        mind_end(mind, ERRAND_FAILED, "it took too long");
    else if (mind->standstill.seconds > GIVE_UP_S && mind->errand.kind != ERRAND_CRUISE)
        mind_end(mind, ERRAND_FAILED, "the car is stuck");
}

void mind_think(Mind *mind, const Surroundings *around) {
    const World *world = around->city->sim.world;
    const Vehicle *vehicle = world_state(world, around->car, VEHICLE);
    const Body *body = world_state(world, around->car, BODY);
    const Transform *transform = world_state(world, around->car, TRANSFORM);
    Decision *decision = &mind->decision;
    if (!mind_is_busy(mind) || around->city->sim.tick < mind->began_tick) {
        decision->stands = true;
        return;
    }
    decision->limits = limits_underfoot(vehicle, body);
    decision->boosts = decision->hoots = false;

    Thought thought; /* no initializer, which would clear the trail and the blocks every time */
    thought.mind = mind;
    thought.city = around->city;
    thought.town = around->city->town;
    thought.router = around->router;
    thought.seat = seat_in(vehicle, body, transform->pose, decision->limits);
    thought.self = sighting_of_car(world, around->car);
    thought.style = style_of(mind, vehicle);
    thought.on_lanes = thought.turns_round = thought.walled = thought.rests = thought.waits_turn =
        false;
    thought.backs = false;
    thought.preferred_m = 0;
    thought.top_mps = mind->errand.top_mps > 0 ? mind->errand.top_mps : NO_LIMIT_MPS;
    thought.stop_m = INFINITY;
    thought.ignored = (Entity){0};
    thought_start_trail(&thought, (Pose){thought.self.center, transform->pose.rotation},
                        (Leeway){NO_LIMIT_MPS});

    THINKERS[mind->errand.kind](&thought);
    if (!mind_is_busy(mind))
        return;
    decide(&thought);
    watch_progress(&thought);
}

Controls controls_to_stand(const Vehicle *vehicle, float speed_mps) {
    if (vehicle->drivetrain.gear == GEAR_REVERSE && speed_mps < -STANDING_MPS)
        return (Controls){.throttle = INPUT_FULL_PEDAL};
    /* A touch of throttle keeps the gearbox out of reverse, and the brake overrules it. */
    return (Controls){.throttle = 1, .brake = INPUT_FULL_PEDAL};
}

static Controls controls_to_back(const Decision *decision, const Seat *seat) {
    if (seat->vehicle->drivetrain.gear != GEAR_REVERSE)
        return (Controls){.brake = INPUT_FULL_PEDAL};
    return controls_for(decision->back_steering,
                        -clampf(0.35f * (SHUNT_MPS + seat->speed_mps), 0, 0.7f));
}

Controls mind_controls(const Mind *mind, const Vehicle *vehicle, const Body *body, Pose pose) {
    const Decision *decision = &mind->decision;
    Seat seat = seat_in(vehicle, body, pose, decision->limits);
    if (decision->stands)
        return controls_to_stand(vehicle, seat.speed_mps);
    if (decision->backs)
        return controls_to_back(decision, &seat);
    if (seat.speed_mps < -STANDING_MPS)
        return controls_to_stand(vehicle, seat.speed_mps);
    float curvature = seat_curvature_to(&seat, decision->aim);
    Controls controls = controls_for(steering_for(&seat, curvature),
                                     pedal_for(&seat, decision->gain_mps2, curvature));
    if (seat.speed_mps < 1 && controls.throttle == 0)
        controls.throttle = 1;
    controls.buttons = decision->boosts ? BUTTON_NITRO : 0;
    return controls;
}
