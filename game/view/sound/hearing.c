#include "game/view/sound/hearing.h"

enum { WIND_KEY = 1, AMBIENCE_KEY = 2, START_SIGNAL = COUNTDOWN_TICKS / TICKS_PER_SECOND + 1 };

/* An ear that moves faster than this has been cut to another camera. */
#define FASTEST_EAR_MPS 160.0f
#define EAR_LAG_S 0.1f
#define FULL_WIND_MPS 70.0f
#define IN_THE_CAR_M 14.0f

static void play(Mixer *mixer, const Assets *assets, const char *name, float volume, float pitch) {
    const Sound *sound = assets_find(assets, &SOUND_KIND, name);
    if (sound)
        mixer_play(mixer, &(Noise){sound, .volume = volume, .pitch = pitch});
}

static void move_ear(Hearing *hearing, Vec3 position, float seconds) {
    if (hearing->begun && seconds > 0) {
        Vec3 velocity_mps = vec3_scale(vec3_sub(position, hearing->position), 1 / seconds);
        if (vec3_length(velocity_mps) < FASTEST_EAR_MPS)
            hearing->velocity_mps =
                vec3_lerp(hearing->velocity_mps, velocity_mps, seconds / (seconds + EAR_LAG_S));
    }
    hearing->position = position;
}

static void hear_wind(const Hearing *hearing, Mixer *mixer, const Assets *assets) {
    const Sound *rush = assets_find(assets, &SOUND_KIND, "rush");
    float share = rampf(0, FULL_WIND_MPS, vec3_length(hearing->velocity_mps));
    if (rush)
        mixer_hold(mixer, WIND_KEY,
                   &(Noise){rush, .volume = 0.3f * share * share, .pitch = 0.8f + 1.2f * share});
}

static void hear_news(const Hearing *hearing, Mixer *mixer, const Assets *assets,
                      const CarStatus *car) {
    const Racer *racer = &car->racer;
    if (racer->finished && !hearing->finished) {
        play(mixer, assets, "finish", 0.35f, 1);
    } else if (!racer->finished && racer->last_lap_ms > 0 &&
               racer->lap_start_ms > hearing->lap_start_ms) {
        bool improved = hearing->last_lap_ms > 0 && racer->last_lap_ms == racer->best_lap_ms;
        play(mixer, assets, improved ? "best_lap" : "lap", 0.25f, 1);
    }
}

static void hear_gears(const Hearing *hearing, Mixer *mixer, const Assets *assets,
                       const CarStatus *car) {
    if (car->gear != hearing->gear &&
        vec3_distance(car->pose.position, hearing->position) < IN_THE_CAR_M)
        play(mixer, assets, "gear", 0.12f, car->gear > hearing->gear ? 1 : 0.8f);
}

void hearing_update(Hearing *hearing, Mixer *mixer, const Assets *assets, const Snapshot *snapshot,
                    Pose ear, float seconds) {
    const CarStatus *car = &snapshot->cars[0];
    int signal = 1 + snapshot->tick / TICKS_PER_SECOND;
    move_ear(hearing, ear.position, seconds);
    mixer_listen(mixer, ear, hearing->velocity_mps);
    if (seconds <= 0)
        return;
    hear_wind(hearing, mixer, assets);
    if (signal != hearing->signal && signal <= START_SIGNAL)
        play(mixer, assets, "beep", 0.3f, signal == START_SIGNAL ? 2 : 1);
    if (hearing->begun) {
        hear_news(hearing, mixer, assets, car);
        hear_gears(hearing, mixer, assets, car);
    }
    hearing->begun = true;
    hearing->signal = signal;
    hearing->gear = car->gear;
    hearing->last_lap_ms = car->racer.last_lap_ms;
    hearing->lap_start_ms = car->racer.lap_start_ms;
    hearing->finished = car->racer.finished;
}

/* Birds by day and crickets by night, which a fast drive leaves behind. */
static void hear_ambience(const Hearing *hearing, Mixer *mixer, const Assets *assets, float hour) {
    float day = rampf(4.5f, 6.5f, hour) * rampf(21, 19, hour);
    float calm = rampf(25, 5, vec3_length(hearing->velocity_mps));
    const struct {
        const char *name;
        float volume;
    } layers[] = {{"town_murmur", 0.03f + 0.03f * day},
                  {"birdsong", 0.035f * day * calm},
                  {"crickets", 0.02f * (1 - day) * calm}};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        const Sound *sound = assets_find(assets, &SOUND_KIND, layers[i].name);
        if (sound)
            mixer_hold(mixer, AMBIENCE_KEY + i,
                       &(Noise){sound, .volume = layers[i].volume, .pitch = 1});
    }
}

void hearing_update_in_city(Hearing *hearing, Mixer *mixer, const Assets *assets,
                            const Snapshot *snapshot, Pose ear, float seconds) {
    move_ear(hearing, ear.position, seconds);
    mixer_listen(mixer, ear, hearing->velocity_mps);
    if (seconds <= 0)
        return;
    hear_wind(hearing, mixer, assets);
    hear_ambience(hearing, mixer, assets, snapshot->hour);
    if (snapshot->car_count > 0) {
        if (hearing->begun)
            hear_gears(hearing, mixer, assets, snapshot->cars);
        hearing->gear = snapshot->cars[0].gear;
    }
    hearing->begun = true;
}
