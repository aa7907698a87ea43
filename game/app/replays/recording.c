#include "game/app/replays/recording.h"

#include "common/text.h"
#include "game/app/records.h"
#include "game/view/hud/shapes.h"

void recording_free(Recording *recording) {
    replay_free(&recording->replay);
    ghost_lap_free(&recording->poses);
}

/* The rivals left no poses, and a car that has gone can be stood in for. */
static void race_alone(Recording *recording, const Assets *assets) {
    RaceSetup *setup = &recording->setup;
    setup->car_count = 1;
    setup->cars[0] = ghost_lap_car(&recording->poses, assets, setup, &setup->karts[0]);
}

static bool find_track(const Replay *replay, const Assets *assets, RaceSetup *setup, Error *err) {
    const ReplayHeader *header = &replay->header;
    Mode mode = text_equal(header->mode, MODE_NAMES[MODE_KART]) ? MODE_KART : MODE_TRIAL;
    ModeKinds kinds = mode_kinds(mode);
    *setup = (RaceSetup){.track = assets_find(assets, kinds.track, header->track),
                         .mode = mode,
                         .laps = header->laps,
                         .cars = {(const Car *)assets_of_kind(assets, kinds.car).items[0]}};
    return setup->track ||
           error_set(err, "it was driven on the track \"%s\", which is not installed",
                     header->track);
}

static bool match(Recording *recording, const Assets *assets, Error *err) {
    const Replay *replay = &recording->replay;
    recording->bot = replay->header.bot;
    recording->time_ms = replay->header.time_ms;
    text_store(recording->driver, sizeof recording->driver, player_title(recording->bot));
    if (replay->input_count > MAX_RACE_TICKS)
        return error_set(err, "it is longer than %d minutes",
                         MAX_RACE_TICKS / TICKS_PER_SECOND / 60);
    Error why;
    if (replay_setup(&replay->header, assets, &recording->setup, &why) &&
        replay_is_current(&replay->header, &recording->setup, &why))
        return true;
    recording->note = "From other rules: shown from its recorded path";
    if (!find_track(replay, assets, &recording->setup, err) ||
        !ghost_lap_from_replay(replay, recording->driver, &recording->poses, err))
        return false;
    race_alone(recording, assets);
    return true;
}

bool recording_open(const ReplayRequest *request, const Assets *assets, Recording *recording,
                    Error *err) {
    bool newer;
    if (request->path)
        return records_read(request->path, &recording->replay, err) &&
               (match(recording, assets, err) || error_wrap(err, "%s", request->path));
    if (request->bytes)
        return replay_decode(request->bytes, &recording->replay, &newer, err) &&
               match(recording, assets, err);
    const GhostLap *ghost = request->ghost;
    *recording = (Recording){.poses = ghost_lap_copy(ghost),
                             .setup = request->setup,
                             .bot = ghost->bot,
                             .time_ms = ghost->time_ms,
                             .note = "An online record: shown from its recorded path"};
    race_alone(recording, assets);
    text_store(recording->driver, sizeof recording->driver, ghost->driver);
    return true;
}

void recording_bring_content(const char *path, Library *library, Assets **assets) {
    AUTO(replay_free) Replay replay = {0};
    RaceSetup setup;
    Error why;
    Assets *fuller = NULL;
    if (!records_read(path, &replay, &why) || replay_setup(&replay.header, *assets, &setup, &why) ||
        !replay_add_content(&replay, library, &why) || !library_load(library, &fuller, &why))
        return;
    assets_free(assets);
    *assets = fuller;
}
