#include "game/app/data.h"

#include "game/app/replays/recording.h"

bool game_data_open(GameData *data, Options *options, Error *err) {
    data->jobs = jobs_start((int)options->threads);
    if (!race_options_load(&options->race, &data->library, &data->assets, err))
        return false;
    content_warn(data->library, PROGRAM);
    if (options->replay)
        recording_bring_content(options->replay, data->library, &data->assets);
    return true;
}

void game_data_close(GameData *data) {
    assets_free(&data->assets);
    library_close(&data->library);
    jobs_stop(&data->jobs);
}
