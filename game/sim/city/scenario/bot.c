/* What the bot makes of each step of a scenario. */
#include "game/sim/city/career/street_race.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scenario/bot_moves.h"
#include "game/sim/city/scripts/cast.h"
#include "game/sim/city/story/story.h"

void bot_open(Bot *bot, const Town *town) {
    *bot = (Bot){chauffeur_new(town)};
}

void bot_close(Bot *bot) {
    chauffeur_free(&bot->chauffeur);
}

void bot_start_afresh(Bot *bot) {
    *bot = (Bot){bot->chauffeur};
}

static CityInput race(Bot *bot, const City *city, const StreetRace *street_race) {
    StreetRacePhase phase = street_race_phase(city);
    if (phase == STREET_RACE_RUNNING && bot_self(city)->driving)
        return (CityInput){
            weaver_race(&bot->weaver, city, bot_self(city)->car, street_race_errand(city).course)};
    CityInput input = bot_stand(bot, city);
    input.request = street_race_next_request(city, street_race);
    return input;
}

/* Does what the objective says. */
static CityInput play(Bot *bot, const City *city, const Step *step) {
    const Stage *stage = story_stage(city);
    const Goal *goal = player_goal(bot_self(city));
    Entity wanted_in = story_car(city);
    if (story_offers_retry(city))
        return (CityInput){bot_stand(bot, city).drive,
                           .keys = ~bot_self(city)->input.keys & KEY_SKIP};
    if (stage && stage->race.target &&
        (street_race_phase(city) != STREET_RACE_NONE ||
         street_race_next_request(city, stage->race.target).kind != REQUEST_NONE))
        return race(bot, city, stage->race.target);
    if (wanted_in.generation && !entity_equal(bot_self(city)->car, wanted_in) &&
        bot_distance_to_m(city, wanted_in) < HAILED_FROM_M)
        return bot_get_into(bot, city, (CarSeat){wanted_in, SEAT_DRIVER});
    if (police_stars(city, CAREER_PLAYER) > 0 && bot_self(city)->driving)
        return bot_flee(bot, city, step->to);
    if (stage && stage->in[0] && !wanted_in.generation)
        return bot_take_from_traffic(bot, city, WHOSE_TRAFFIC);
    if (!stage || !goal)
        return bot_stand(bot, city);

    return bot_travel_to(bot, city, goal, step->hurry && !bot_is_watched(city));
}

static CityRequest request_for(Ask ask, Vec3 to) {
    static const RequestKind KINDS[] = {
        [ASK_WAYPOINT] = REQUEST_WAYPOINT,
        [ASK_TAXI] = REQUEST_TAXI,
        [ASK_START_MISSION] = REQUEST_START_MISSION,
        [ASK_ABANDON_MISSION] = REQUEST_ABANDON_MISSION,
        [ASK_LEAVE_RACE] = REQUEST_LEAVE_RACE,
    };
    return (CityRequest){KINDS[ask], .at = to};
}

/* Those that are one press of a key or a button. */
static CityInput press(Bot *bot, const City *city, const Step *step, Vec3 to) {
    CityInput input = bot_stand(bot, city);
    if (bot->ticks == 0 && step->kind == STEP_SKIP)
        input.keys = KEY_SKIP;
    if (bot->ticks == 0 && step->kind == STEP_ASK)
        input.request = request_for(step->ask, to);
    return input;
}

static CityInput input_for(Bot *bot, const City *city, const Step *step, bool *finished) {
    Pose to = POSE_IDENTITY;
    town_locate(city->town, step->to, &to);
    float to_go_m = vec3_distance(to.position, bot_self(city)->position);
    switch (step->kind) {
    case STEP_PLAY:
        return play(bot, city, step);
    case STEP_WALK:
        *finished = to_go_m < 1;
        return bot_walk_to(bot, city, to.position);
    case STEP_GET_IN:
        return bot_get_in(bot, city, step->car, finished);
    case STEP_GET_OUT:
        *finished = person_is_free(city, bot_self(city)->person);
        return bot_get_out(bot, city);
    case STEP_DRIVE:
        *finished = to_go_m < 8 && vec3_length(bot_self(city)->velocity_mps) < 1;
        if (police_stars(city, CAREER_PLAYER) > 0)
            return bot_flee(bot, city, step->to);
        return bot_drive_to(bot, city, to.position, 4, step->hurry && !bot_is_watched(city));
    case STEP_RACE:
        *finished = street_race_phase(city) == STREET_RACE_OVER;
        return race(bot, city, NULL);
    case STEP_RAM:
        return bot_ram(bot, city, step->car);
    case STEP_SWERVE:
        return bot_swerve(bot, city);
    case STEP_FLEE:
        return bot_flee(bot, city, step->to);
    default:
        *finished = step->kind != STEP_WAIT && bot->ticks > 0;
        return press(bot, city, step, to.position);
    }
}

CityInput bot_play(Bot *bot, const City *city, const Step *step, bool *finished) {
    *finished = false;
    CityInput input = input_for(bot, city, step, finished);
    bot->ticks++;
    return input;
}
