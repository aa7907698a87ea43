#include "game/app/online/screens.h"

const char *track_title(const Assets *assets, const char *name) {
    const Track *track = assets_find_shipped(assets, &TRACK_KIND, name)
                             ?: assets_find_shipped(assets, &KART_TRACK_KIND, name);
    return track ? track->title : name;
}

const char *car_title(const Assets *assets, const char *name) {
    const Car *car = assets_find_shipped(assets, &CAR_KIND, name)
                         ?: assets_find_shipped(assets, &CHARACTER_KIND, name);
    return car ? car->title : name;
}
