#include "game/app/race/game.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/text.h"
#include "game/app/records.h"
#include "game/sim/race/checkpoint.h"
#include "game/sim/race/lap_time.h"

static RaceDef race_def(Game *game) {
    Stage *stage = &game->stage;
    return (RaceDef){stage->assets, stage->course, &stage->setup, game->jobs, &game->times};
}

void game_open(Game *game, const Options *options, Jobs *jobs, const Stage *stage) {
    *game = (Game){options, jobs, {.now_s = clock_seconds}, *stage};
    game_restart(game);
}

void game_close(Game *game) {
    posting_free(&game->posting);
    for (size_t i = 0; i < game->earlier_postings.count; i++)
        posting_free(&game->earlier_postings.items[i]);
    free(game->earlier_postings.items);
    replay_free(&game->best);
    buffer_free(&game->encoded);
    buffer_free(&game->checkpoint);
    replay_free(&game->replay);
    race_free(&game->race);
}

static void replace_race(Game *game, Race *race, bool edited) {
    race_free(&game->race);
    replay_free(&game->replay);
    replay_free(&game->best);
    buffer_free(&game->encoded);
    game->race = race;
    game->edited = edited;
    game->counts = false;
    game->saving_problem.message[0] = '\0';
    game->board = board_of(game->stage.assets, &game->stage.setup);
    if (!game->stage.one_off)
        records_read_best(&game->stage.setup, &game->best);
    /* An upload that is under way goes on while the player races again. */
    if (game->posting && posting_is_over(game->posting))
        posting_free(&game->posting);
    if (game->posting)
        *GROWING_PUSH(game->earlier_postings) = STEAL(game->posting);
}

void game_restart(Game *game) {
    RaceDef def = race_def(game);
    replace_race(game, race_new(&def), false);
}

void game_step(Game *game, const Input *input) {
    replay_record_step(&game->replay, game->race, input);
}

static void save_replay(Game *game) {
    const Buffer *bytes = &game->encoded;
    Error *problem = &game->saving_problem;
    game->counts = !game->replay.header.bot && !game->stage.one_off;
    if ((!game->counts || records_offer_best(&game->stage.setup, &game->replay, bytes, problem)) &&
        records_save_last(bytes, problem))
        return;
    error_prepend(problem, "saving the replay");
    fprintf(stderr, PROGRAM ": %s\n", problem->message);
}

static Posting *conclude(Game *game) {
    if (game->edited)
        return posting_withheld("this attempt was reloaded or restored on the way.");
    if (game->replay.input_count >= MAX_RACE_TICKS)
        return posting_withheld("the race was too long for a replay.");
    replay_finish(&game->replay, game->race);
    replay_encode(&game->replay, &game->encoded);
    save_replay(game);
    if (game->options->race.source)
        return posting_withheld("races on data from --source are unranked.");
    if (!game->board)
        return posting_withheld("this race is unranked.");
    return posting_start(&game->encoded, game->options->server);
}

bool game_conclude(Game *game) {
    if (game->posting || !race_racer(game->race, 0)->finished)
        return false;
    game->posting = conclude(game);
    return true;
}

void game_move(Game *game, const Stage *stage) {
    game->stage = *stage;
    RaceDef def = race_def(game);
    Race *race = race_new(&def);
    Error err;
    /* With other gates or laps, the cars' progress means nothing, so the race starts again. */
    bool carried = checkpoint_carry_cars(game->race, race, &err);
    replace_race(game, race, true);
    if (!carried)
        game_restart(game);
}

void game_save_checkpoint(Game *game) {
    buffer_truncate(&game->checkpoint, 0);
    checkpoint_save(game->race, &game->checkpoint);
}

bool game_restore_checkpoint(Game *game, Error *err) {
    if (game->checkpoint.size == 0)
        return error_set(err, "there is no checkpoint yet; F5 saves one");
    RaceDef def = race_def(game);
    Race *race = NULL;
    if (!checkpoint_restore(&def, &game->checkpoint, &race, err))
        return error_wrap(err, "the checkpoint no longer fits the data");
    replace_race(game, race, true);
    return true;
}

void game_report(Game *game) {
    const Racer *player = race_racer(game->race, 0);
    const RaceSetup *setup = &game->stage.setup;
    while (!posting_is_over(game->posting))
        clock_sleep(0.02);
    PostStatus status = posting_status(game->posting);
    if (!game->options->json) {
        AUTO_FREE char *race = text_format("%s in %s", setup->track->title, setup->cars[0]->title);
        text_make_printable(race);
        printf("%s: %s%s\n%s\n", race, lap_time_text(player->gate_ms).text,
               game->replay.header.bot ? ", driven by AI" : "", status.text.message);
        return;
    }
    AUTO_JSON json_t *report = json_pack(
        "{ss ss sb si si ss so ss}", "track", setup->track->asset.name, "car",
        setup->cars[0]->asset.name, "bot", game->replay.header.bot, "time_ms", player->gate_ms,
        "position", player->position, "status", post_state_name(status.state), "run",
        status.run ? json_integer(status.run) : json_null(), "message", status.text.message);
    json_print(report);
}
