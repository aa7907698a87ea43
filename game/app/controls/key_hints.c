#include "game/app/controls/key_hints.h"

HudKey key_hint(const App *app, const char *does, Action action, Action partner) {
    const Bindings *bindings = &app->settings.bindings;
    bool on_pad = app->pads.in_use;
    HudKey key = {.does = does ?: action_title(action)};
    BindingName first = action_binding_name(bindings, action, on_pad);
    BindingName second = action_binding_name(bindings, partner, on_pad);
    /* "Stick ←" and "Stick →" need the stick only once. */
    const char *last_word = strrchr(second.text, ' ');
    bool alike = last_word && strncmp(first.text, second.text, last_word - second.text) == 0;
    snprintf(key.name, sizeof key.name, action == partner ? "%.19s" : "%.19s %.19s", first.text,
             alike ? last_word + 1 : second.text);
    return key;
}

void key_hints_list(const App *app, const KeyHint rows[HUD_MAX_KEYS], HudKey keys[HUD_MAX_KEYS]) {
    for (int row = 0, count = 0; row < HUD_MAX_KEYS && rows[row].does; row++) {
        HudKey key = key_hint(app, rows[row].does, rows[row].action, rows[row].partner);
        if (!rows[row].left_out && key.name[0])
            keys[count++] = key;
    }
}
