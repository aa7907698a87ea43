#include "game/app/menus/screens.h"

#include "common/text.h"
#include "game/app/championship/championship_screen.h"
#include "game/app/city/city_screen.h"
#include "game/app/online/screens.h"
#include "game/app/replays/replay_screen.h"

static const ScreenType *const SCREENS[] = {
    &HOME_SCREEN,     &SINGLE_PLAYER_SCREEN, &KART_WORKSHOP_SCREEN, &MULTIPLAYER_SCREEN,
    &SETTINGS_SCREEN, &ACCOUNT_SCREEN,       &UPDATES_SCREEN,       &SCOREBOARD_SCREEN,
    &RECORDS_SCREEN,  &CHAMPIONSHIP_SCREEN,  &REPLAY_LIST_SCREEN,   &CITY_SCREEN,
};

const ScreenType *screen_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(SCREENS); i++)
        if (text_equal(SCREENS[i]->name, name))
            return SCREENS[i];
    return NULL;
}

char *screen_names(void) {
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(SCREENS); i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", SCREENS[i]->name);
    return names.data;
}
