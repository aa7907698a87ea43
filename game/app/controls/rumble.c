#include "game/app/controls/rumble.h"

#define HARDEST_JOLT_MPS 7.0f
#define FADE_PER_S 4.0f

Rumble rumble_next(Rumble last, const CarStatus *car, const Course *course, float seconds) {
    float speed = rampf(2, 35, vec3_length(car->velocity_mps));
    float ground = car_is_off_road(car, course) ? 0.4f * speed : 0;
    float knock =
        maxf(rampf(0.4f, HARDEST_JOLT_MPS, car->jolt_mps), car->kart.stun_ticks > 0 ? 0.6f : 0);
    float slide = 0.5f * speed * rampf(0.3f, 1, car->skid);
    return (Rumble){
        maxf(last.heavy - FADE_PER_S * seconds, maxf(knock, ground)),
        maxf(last.light - FADE_PER_S * seconds,
             maxf(slide, car->nitro_burning || car->kart.boost_ticks > 0 ? 0.35f : 0)),
    };
}
