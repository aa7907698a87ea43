#include "game/app/menus/words.h"

#include "common/text.h"

const char *race_mode_title(Mode mode) {
    static const char *const TITLES[MODE_COUNT] = {
        [MODE_TRIAL] = "Time trial", [MODE_RACE] = "Race", [MODE_KART] = "Kart race"};
    return TITLES[mode];
}

const char *car_label(bool karts) {
    return karts ? "Character" : "Car";
}

bool choose_ai_level(Ui *ui, Box row, int32_t *level) {
    return ui_choice(ui, row, "AI level", level, NAMES("Easy", "Medium", "Hard", "Expert"));
}

bool choose_count(Ui *ui, Box row, const char *label, int32_t *count, int most) {
    AUTO_FREE char *text = text_format("%d", *count);
    int step = ui_stepper(ui, row, label, text);
    if (step)
        *count = (*count - 1 + step + most) % most + 1;
    return step != 0;
}
