/* Icons on the canvas. */
#pragma once

#include "game/sim/car/car.h"
#include "game/view/ui/canvas.h"

/* As large as fits in the middle of `box`, which is best about 5 wide to 2 high. `main` is the
 * car's own `colors.main`, or the paint that it has in a race. */
void car_icon_draw(Canvas *canvas, const Assets *assets, const Car *car, Color main, Box box);

/* The square icon of an item, an ability or a set of wheels. */
void icon_badge_draw(Canvas *canvas, const Assets *assets, Vec2 cell, Vec2 middle, float size);
