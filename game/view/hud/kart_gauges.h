/* A kart's instruments: its item, ability, wheels, speed and drift charge. */
#pragma once

#include "game/view/hud/gauges.h"

/* `corner` is their bottom right. They are no higher than GAUGES_HEIGHT. */
void kart_gauges_draw(Canvas *canvas, Vec2 corner, const CarStatus *car, GaugeOptions options);

/* Shown only while a drift or a slipstream is charging, or a boost lasts. */
void kart_charge_draw(Canvas *canvas, Vec2 middle, const CarStatus *car);
