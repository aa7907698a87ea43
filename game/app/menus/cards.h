/* The pictures and figures of a circuit and of a car. */
#pragma once

#include "game/app/menus/choices.h"

#define FACT_SEPARATOR " \u00b7 "

void draw_track_map(Ui *ui, Box box, const Course *outline, ScreenColor color);
/* Such as "2.4 km, 31 m of climb, 1 jump", for the caller to free. */
char *track_facts(const App *app, const TrackEntry *entry);
/* One line, with the medal that the time has won. A time of 0 is none. */
void draw_time(Ui *ui, Box line, Medal medal, const char *name, int time_ms, ScreenColor color);
/* The times that win each medal, and the player's best. */
void draw_medal_times(App *app, Box box, const Choices *choices, const Track *track);

/* A lit wall and floor over the whole window. */
void draw_studio(Canvas *canvas);
/* For view_draw_showroom: the figure, as large as fits in the box. */
Showroom showroom_in(const App *app, Box box, const Figure *figure, float turn_rad);
/* How far a car on show has turned by now. */
float showroom_turn_rad(const App *app);
/* The car itself, turning. A character is on the kart that is chosen. */
void draw_car_model(App *app, Box box, Choices *choices, const Car *car);
/* Such as "420 hp, 1250 kg, rear drive", for the caller to free. */
char *car_facts(const App *app, const Car *car);
/* Such as "$184,000", for the caller to free. Empty if it has no cost. */
char *car_price(const Car *car);
/* Moves `line` down by its height. */
void draw_bar(Ui *ui, Box *line, const char *name, float share, const char *figure,
              ScreenColor color);
void draw_car_bars(App *app, Box box, const CarFigures *figures);
