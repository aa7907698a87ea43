#include "game/view/town/route_signs.h"

void route_signs_place(const Assets *assets, const Course *course, Sights *sights) {
    (void)assets, (void)course, (void)sights;
}
