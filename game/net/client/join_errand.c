#include "game/net/client/join_errand.h"

#include "common/text.h"

JoinErrand join_errand_from(const JoinOptions *join, const RaceOptions *race) {
    JoinErrand errand = {.may_found = true};
    GameRequest *request = &errand.request;
    GameSettings *settings = &request->settings;
    fields_set_defaults(&GAME_REQUEST_SCHEMA, request);
    text_store(request->name, sizeof request->name, join->game ?: "Game");
    text_store(request->password, sizeof request->password, join->password ?: "");
    text_store(settings->mode, NAME_BYTES, race->mode ?: race->kart ? "kart" : "race");
    text_store(settings->track, NAME_BYTES, race->track ? race->track_name : "");
    settings->laps = (int32_t)race->laps ?: settings->laps;
    settings->cars = (int32_t)race->cars ?: settings->cars;
    settings->ai = race->ai ? name_index(AI_LEVEL_NAMES, race->ai) : settings->ai;
    settings->min_players = (int32_t)join->players ?: 1;
    return errand;
}

static void ask(JoinErrand *errand, Lobby *lobby, bool founding) {
    errand->stage = founding ? JOIN_FOUNDING : JOIN_ASKED;
    lobby->refusal.message[0] = '\0';
    lobby_ask(lobby, founding ? "new_game" : "join",
              message_from(&GAME_REQUEST_SCHEMA, &errand->request));
}

bool join_errand_run(JoinErrand *errand, Lobby *lobby, Error *err) {
    if (lobby->state != LOBBY_OPEN || errand->stage == JOIN_DONE)
        return true;
    bool refused = lobby->refusal.message[0];
    /* If another made it in the same moment, ours has a number after its name. */
    bool beaten_to_it = errand->stage == JOIN_FOUNDING && lobby->game.name[0];
    if (errand->stage != JOIN_WAITING && text_equal(lobby->game.name, errand->request.name))
        errand->stage = JOIN_DONE;
    else if (errand->stage == JOIN_WAITING || beaten_to_it)
        ask(errand, lobby, false);
    else if (refused && errand->may_found && text_equal(lobby->refusal_code, "no_such_game"))
        ask(errand, lobby, true);
    else if (refused)
        return error_set(err, "%s", lobby->refusal.message);
    return true;
}
