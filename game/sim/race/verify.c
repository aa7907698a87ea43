#include "game/sim/race/verify.h"

#include <string.h>

#include "common/text.h"
#include "game/sim/content.h"

const char *verdict_code(Verdict verdict) {
    static const char *const CODES[] = {
        [VERDICT_DAMAGED] = "damaged",       [VERDICT_OTHER_RULES] = "other_rules",
        [VERDICT_UNFINISHED] = "unfinished", [VERDICT_TIME_MISMATCH] = "time_mismatch",
        [VERDICT_TOO_LONG] = "too_long",
    };
    return CODES[verdict];
}

void verification_free(Verification *verification) {
    replay_free(&verification->rerun);
}

static size_t count_files(json_t *content) {
    size_t count = 0;
    const char *folder;
    json_t *assets;
    json_object_foreach (content, folder, assets)
        count += json_object_size(assets);
    return count;
}

/* Otherwise any replay could load the verifier with files that play no part in it. */
static bool check_all_content_is_used(json_t *content, const RaceSetup *setup, Error *err) {
    AUTO_JSON json_t *needed = replay_content_for(setup);
    return count_files(needed) == count_files(content) ||
           error_set(err, "it brings files that the race does not use");
}

/* Counts a swing each time a control turns back by an eighth of its range. A stick's tremor and a
 * smooth sweep count for nothing, and tapping a key counts twice. */
typedef struct {
    int extreme, direction;
} Swing;

static bool swings(Swing *swing, int value) {
    enum { THRESHOLD = 32 };
    int moved = value - swing->extreme;
    bool onward = moved * swing->direction > 0;
    bool turned = !onward && abs(moved) >= THRESHOLD;
    if (turned)
        swing->direction = moved > 0 ? 1 : -1;
    if (turned || onward)
        swing->extreme = value;
    return turned;
}

static float busiest_changes_per_s(const Input *inputs, size_t count) {
    enum { WINDOW_S = 2, WINDOW_TICKS = WINDOW_S * TICKS_PER_SECOND, CONTROLS_WATCHED = 4 };
    Swing controls[CONTROLS_WATCHED] = {0};
    int recent[WINDOW_TICKS] = {0}, in_window = 0, most = 0;
    for (size_t tick = 0; tick < count; tick++) {
        Input input = inputs[tick];
        int values[CONTROLS_WATCHED] = {input.steer, input.throttle, input.brake,
                                        input.buttons & BUTTON_HANDBRAKE ? INPUT_FULL_PEDAL : 0};
        int changes = 0;
        for (int c = 0; c < CONTROLS_WATCHED; c++)
            changes += swings(&controls[c], values[c]);
        in_window += changes - recent[tick % WINDOW_TICKS];
        recent[tick % WINDOW_TICKS] = changes;
        most = in_window > most ? in_window : most;
    }
    return (float)most / WINDOW_S;
}

static unsigned buttons_that_count(Input input, Mode mode) {
    if (mode == MODE_KART)
        return BUTTON_HANDBRAKE | BUTTON_RESPAWN | BUTTON_ITEM | BUTTON_ABILITY;
    return BUTTON_HANDBRAKE | BUTTON_RESPAWN | BUTTON_NO_ASSIST | BUTTON_MANUAL_GEARS |
           (input.throttle ? BUTTON_NITRO : 0) |
           (input.buttons & BUTTON_MANUAL_GEARS ? BUTTON_SHIFT_UP | BUTTON_SHIFT_DOWN : 0);
}

/* Only what can move the car counts, so a copy with its countdown or its spare bits changed is
 * still the same run. */
static Sha256 hash_inputs(const Replay *rerun, Mode mode) {
    AUTO(buffer_free) Buffer driven = {0};
    buffer_printf(&driven, "%s %s ", rerun->header.rules.hex, rerun->header.car_hash.hex);
    for (size_t tick = COUNTDOWN_TICKS; tick < rerun->input_count; tick++) {
        Input input = rerun->inputs[tick];
        input.steer = (int8_t)(input.steer < -INPUT_FULL_STEER ? -INPUT_FULL_STEER : input.steer);
        input.buttons &= buttons_that_count(input, mode);
        buffer_append(&driven, &input, sizeof input);
    }
    return sha256_of(driven.data, driven.size);
}

static void simulate(const Replay *replay, const RaceDef *def, Verification *out) {
    AUTO(race_free) Race *race = race_new(def);
    int agreed = 0;
    while ((size_t)race->sim.tick < replay->input_count && !race_racer(race, 0)->finished) {
        const Input *input = &replay->inputs[race->sim.tick];
        replay_record_step(&out->rerun, race, input);
        agreed += race->sim.tick > COUNTDOWN_TICKS && input->steer == race->ai_input.steer;
    }
    out->rerun.header.bot = replay->header.bot;
    replay_finish(&out->rerun, race);
    out->simulated = true;
    out->state_hash = race_state_hash(race);
    out->input_hash = hash_inputs(&out->rerun, race->setup.mode);
    out->input_changes_per_s = busiest_changes_per_s(out->rerun.inputs, out->rerun.input_count);
    out->ai_match = agreed ? (float)agreed / (float)(race->sim.tick - COUNTDOWN_TICKS) : 0;
}

static Verdict compare(const ReplayHeader *claimed, const ReplayHeader *real, Error *why) {
    if (real->time_ms == 0) {
        error_format(why, "the replay's inputs end before the finish, after %d gates",
                     real->splits_ms.count);
        return VERDICT_UNFINISHED;
    }
    if (claimed->time_ms != real->time_ms) {
        error_format(why, "the replay claims %d ms, and its inputs give %d ms", claimed->time_ms,
                     real->time_ms);
        return VERDICT_TIME_MISMATCH;
    }
    if (claimed->splits_ms.count != real->splits_ms.count ||
        memcmp(claimed->splits_ms.items, real->splits_ms.items,
               real->splits_ms.count * sizeof(int32_t)) != 0) {
        error_format(why, "the replay claims other split times than its inputs give");
        return VERDICT_TIME_MISMATCH;
    }
    return VERDICT_VALID;
}

/* Sets a verdict from the error in out->why. The verification itself has worked, hence true. */
static bool reject(Verification *out, Verdict verdict, const char *context) {
    out->verdict = verdict;
    error_prepend(&out->why, "%s", context);
    return true;
}

bool verify_replay(const Buffer *bytes, const char *source, Jobs *jobs, Verification *out,
                   Error *err) {
    static const char DAMAGED[] = "the replay is damaged";
    static const char OTHER_RULES[] = "the replay is from another version of the game";
    AUTO(replay_free) Replay replay = {0};
    bool newer;
    if (!replay_decode(bytes, &replay, &newer, &out->why))
        return newer ? reject(out, VERDICT_OTHER_RULES, OTHER_RULES)
                     : reject(out, VERDICT_DAMAGED, DAMAGED);
    if (!replay_is_of_this_simulation(&replay.header, &out->why))
        return reject(out, VERDICT_OTHER_RULES, OTHER_RULES);
    if (replay.input_count > MAX_RACE_TICKS) {
        error_format(&out->why, "the limit is %d minutes", MAX_RACE_TICKS / TICKS_PER_SECOND / 60);
        return reject(out, VERDICT_TOO_LONG, "the replay is too long");
    }

    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    if (!content_open(source, false, &library, err))
        return false;
    if (!replay_add_content(&replay, library, &out->why) ||
        !library_load(library, &assets, &out->why)) {
        *err = out->why;
        return replay.content &&
               reject(out, VERDICT_DAMAGED, "the replay's own car or track does not load");
    }
    RaceSetup setup;
    if (!replay_setup(&replay.header, assets, &setup, &out->why) ||
        !replay_is_current(&replay.header, &setup, &out->why))
        return reject(out, VERDICT_OTHER_RULES, OTHER_RULES);
    if (!check_all_content_is_used(replay.content, &setup, &out->why))
        return reject(out, VERDICT_DAMAGED, DAMAGED);
    AUTO(course_free) Course *course = course_new(setup.track);
    simulate(&replay, &(RaceDef){assets, course, &setup, jobs, .unseen = true}, out);
    out->verdict = compare(&replay.header, &out->rerun.header, &out->why);
    return true;
}
