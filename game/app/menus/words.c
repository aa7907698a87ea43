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

bool choose_ai_level(Ui *ui, Box row, int32_t *level, AiLevel least) {
    static const char *const TITLES[] = {"Novice", "Easy", "Medium", "Hard", "Expert", NULL};
    int32_t shown = *level - (int32_t)least;
    bool changed = ui_choice(ui, row, "AI level", &shown, &TITLES[least]);
    *level = shown + (int32_t)least;
    return changed;
}

bool choose_count(Ui *ui, Box row, const char *label, int32_t *count, int most) {
    AUTO_FREE char *text = text_format("%d", *count);
    int step = ui_stepper(ui, row, label, text);
    if (step)
        *count = (*count - 1 + step + most) % most + 1;
    return step != 0;
}
