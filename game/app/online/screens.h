/* The launcher's screens that talk to the server. */
#pragma once

#include "game/app/shell/app.h"

extern const ScreenType ACCOUNT_SCREEN, UPDATES_SCREEN, SCOREBOARD_SCREEN, RECORDS_SCREEN;

/* For Home. It also looks for the server and for an update, unless that is turned off. */
void online_corner_show(App *app, Box *area);

/* The title of a track or a car, or its name if this game has none such. */
const char *track_title(const Assets *assets, const char *name);
const char *car_title(const Assets *assets, const char *name);
