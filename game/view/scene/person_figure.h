/* A person as something to draw outside the city. */
#pragma once

#include "game/sim/city/people/figure.h"
#include "game/view/scene/figure.h"

/* Adds them to whatever the figure has. If that is nothing, it takes their size. */
void figure_add_person(Figure *figure, const PersonLook *look, int tick);
