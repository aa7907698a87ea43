/* The career's part of the city's HUD: money, the load, and a street race. */
#pragma once

#include "game/view/hud/city_hud.h"

void career_hud_draw(Canvas *canvas, Box room, const CareerStatus *career, const CityHudInfo *info);
