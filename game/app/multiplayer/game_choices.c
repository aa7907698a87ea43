#include "game/app/multiplayer/pages.h"

#include "common/text.h"
#include "game/sim/shared/lineup.h"

const char *mode_title(const char *name) {
    const GameMode *mode = mode_named(name);
    return mode ? mode->title : name;
}

bool mode_is_open(const char *name) {
    const GameMode *mode = mode_named(name);
    return mode && mode->join;
}

const char *place_title(const Assets *assets, const GameSettings *settings) {
    const GameMode *mode = mode_named(settings->mode);
    const void *place = mode ? lineup_find(assets, mode->place_kind, settings->track) : NULL;
    return place ? mode->place_title(place) : settings->track;
}

/* Among those that the server offers. */
static void step_place(const Visit *visit, GameSettings *settings, int step) {
    const json_t *names = json_object_get(visit->lobby->places, settings->mode);
    size_t count = json_array_size(names), index = 0;
    for (size_t i = 0; i < count; i++)
        if (text_equal(json_string_value(json_array_get(names, i)) ?: "", settings->track))
            index = (i + count + step) % count;
    text_store(settings->track, NAME_BYTES, json_string_value(json_array_get(names, index)) ?: "");
    text_make_printable(settings->track);
}

bool choose_mode(Visit *visit, Box row, GameSettings *settings) {
    int step = ui_stepper(&visit->app->ui, row, "Mode", mode_title(settings->mode));
    int count = 0, index = 0;
    for (; GAME_MODES[count]; count++)
        index = text_equal(GAME_MODES[count]->name, settings->mode) ? count : index;
    if (!step || !count)
        return false;
    text_store(settings->mode, NAME_BYTES, GAME_MODES[(index + count + step) % count]->name);
    step_place(visit, settings, 0);
    return true;
}

bool choose_place(Visit *visit, Box row, GameSettings *settings) {
    App *app = visit->app;
    if (!settings->track[0])
        step_place(visit, settings, 0);
    int step = ui_stepper(&app->ui, row, mode_is_open(settings->mode) ? "Town" : "Track",
                          place_title(app->data->assets, settings));
    if (step)
        step_place(visit, settings, step);
    return step != 0;
}
