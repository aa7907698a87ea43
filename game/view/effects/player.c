#include "game/view/effects/player.h"

#include <stdlib.h>

enum { MAX_PLAYBACKS = 1024 };

/* A hit goes on for several ticks, and should be heard once. */
#define SAME_IMPACT_S 0.15f
#define PARTICLES_VISIBLE_M 220.0f
#define WIND_MPS ((Vec3){4, 2, 0})
#define IMPACT_SOUND_RANGE_M 18.0f

static Playback *find(EffectPlayer *player, const EffectSource *source) {
    for (size_t i = player->playbacks.count; i-- > 0;) {
        const EffectSource *playing = &player->playbacks.items[i].source;
        if (playing->key == source->key && playing->effect == source->effect &&
            playing->sound == source->sound && playing->running == source->running)
            return &player->playbacks.items[i];
    }
    return NULL;
}

static Playback *begin(EffectPlayer *player, const EffectSource *source) {
    if (player->playbacks.count == MAX_PLAYBACKS)
        return NULL;
    Playback *playback = GROWING_PUSH(player->playbacks);
    *playback = (Playback){*source, .last_position = source->pose.position};
    return playback;
}

static void start(EffectPlayer *player, const EffectSource *source) {
    const Playback *last = source->key ? find(player, source) : NULL;
    if (last && last->age_s < SAME_IMPACT_S)
        return;
    if (begin(player, source) && source->sound) {
        float pitch = random_between(&player->particles->random, 0.85f, 1.15f);
        mixer_play(player->mixer, &(Noise){source->sound, source->pose.position, source->strength,
                                           pitch, IMPACT_SOUND_RANGE_M});
    }
}

static void keep(EffectPlayer *player, EffectSource source, float behind_s) {
    source.pose.position = vec3_step(source.pose.position, source.velocity_mps, -behind_s);
    Playback *playback = find(player, &source) ?: begin(player, &source);
    if (playback) {
        playback->source = source;
        playback->named = true;
    }
}

static bool falls_in(float at_s, const Playback *playback, float seconds) {
    return at_s >= playback->age_s && at_s < playback->age_s + seconds;
}

/* It is a signal, so it is never shed. */
static void hold(EffectPlayer *player, const Playback *playback, const Emitter *emitter) {
    float held_s = playback->age_s - emitter->at_s;
    if (held_s >= 0 && (playback->source.running || held_s < emitter->duration_s))
        particles_hold(player->particles, emitter, playback->source.pose, held_s);
}

static void emit(EffectPlayer *player, Playback *playback, int cue, const EffectFrame *frame) {
    const EffectSource *source = &playback->source;
    const Emitter *emitter = &source->effect->particles.items[cue];
    if (emitter->shape == EMIT_HELD) {
        hold(player, playback, emitter);
        return;
    }
    float from_s = maxf(playback->age_s, emitter->at_s), until_s = playback->age_s + frame->seconds;
    if (!source->running)
        until_s = minf(until_s, emitter->at_s + emitter->duration_s);
    float share = source->strength * frame->particle_share;
    playback->owed[cue] += share * emitter->rate_per_s * maxf(0, until_s - from_s);
    /* Rounded up, so that a single flash or scorch mark is never shed. */
    if (falls_in(emitter->at_s, playback, frame->seconds))
        playback->owed[cue] += ceilf(share * (float)emitter->burst);
    int count = (int)playback->owed[cue];
    playback->owed[cue] -= (float)count;
    if (vec3_distance(source->pose.position, frame->eye.position) < PARTICLES_VISIBLE_M)
        particles_emit(player->particles, emitter, count, playback->last_position, source->pose,
                       source->velocity_mps);
}

static void shine(EffectPlayer *player, const Playback *playback, const LightCue *cue, Vec3 eye) {
    float lit_s = playback->age_s - cue->at_s;
    float left = playback->source.running ? 1 : 1 - lit_s / cue->duration_s;
    if (lit_s < 0 || left <= 0)
        return;
    float pulse = 0.6f + 0.4f * cosf(2 * PI * cue->flicker_hz * lit_s);
    float brightness = cue->brightness * playback->source.strength * left * left * pulse;
    player->light_count = lights_offer(
        player->lights, player->light_count, MAX_LIGHTS,
        (PointLight){pose_to_world(playback->source.pose, cue->offset), cue->radius_m,
                     vec3_scale((Vec3){cue->color.r, cue->color.g, cue->color.b}, brightness)},
        eye);
}

static void sound(EffectPlayer *player, const Playback *playback, int index, float seconds) {
    const EffectSource *source = &playback->source;
    const SoundCue *cue = &source->effect->sounds.items[index];
    bool replaced = source->running && source->sound && sound_is_engine(cue->sound.target);
    Noise noise = {replaced ? source->sound : cue->sound.target,
                   source->pose.position,
                   cue->volume * source->strength,
                   source->pitch,
                   cue->range_m,
                   source->load,
                   source->velocity_mps};
    if (source->running && playback->age_s >= cue->at_s) {
        Random identity = {source->key * MAX_EFFECT_CUES + index +
                           ((uint64_t)source->effect->asset.index << 50)};
        noise.pitch *= random_in(&identity, cue->pitch);
        mixer_hold(player->mixer, identity.state | 1ULL << 63, &noise);
    } else if (!source->running && falls_in(cue->at_s, playback, seconds)) {
        noise.pitch *= random_in(&player->particles->random, cue->pitch);
        mixer_play(player->mixer, &noise);
    }
}

static float length_of(const Effect *effect) {
    float length_s = SAME_IMPACT_S;
    for (int i = 0; effect && i < effect->particles.count; i++)
        length_s =
            maxf(length_s, effect->particles.items[i].at_s + effect->particles.items[i].duration_s);
    for (int i = 0; effect && i < effect->lights.count; i++)
        length_s =
            maxf(length_s, effect->lights.items[i].at_s + effect->lights.items[i].duration_s);
    for (int i = 0; effect && i < effect->sounds.count; i++)
        length_s = maxf(length_s, effect->sounds.items[i].at_s);
    return length_s;
}

static void advance(EffectPlayer *player, Playback *playback, const EffectFrame *frame) {
    const Effect *effect = playback->source.effect;
    /* A source that jumps, as at a respawn, leaves no trail across the gap. */
    if (vec3_distance(playback->last_position, playback->source.pose.position) > 15)
        playback->last_position = playback->source.pose.position;
    for (int i = 0; effect && i < effect->particles.count; i++)
        emit(player, playback, i, frame);
    for (int i = 0; effect && i < effect->lights.count; i++)
        shine(player, playback, &effect->lights.items[i], frame->eye.position);
    for (int i = 0; effect && frame->seconds > 0 && i < effect->sounds.count; i++)
        sound(player, playback, i, frame->seconds);
    if (effect && effect->trail && playback->source.running)
        trails_lay(&player->trails, &playback->trail_end, effect->trail, playback->source.pose,
                   playback->source.strength);
    playback->last_position = playback->source.pose.position;
    playback->age_s += frame->seconds;
}

void effect_player_update(EffectPlayer *player, const Snapshot *snapshot,
                          const EffectFrame *frame) {
    for (size_t i = 0; i < snapshot->started.count; i++)
        start(player, &snapshot->started.items[i]);
    for (size_t i = 0; i < snapshot->running.count; i++)
        keep(player, snapshot->running.items[i], frame->behind_s);
    if (frame->weather)
        keep(player,
             (EffectSource){.effect = frame->weather,
                            .pose = {frame->eye.position, QUAT_IDENTITY},
                            .velocity_mps = WIND_MPS,
                            .strength = 1,
                            .pitch = 1,
                            .running = true},
             0);
    player->trails.now_s += frame->seconds;
    player->light_count = 0;
    size_t kept = 0;
    for (size_t i = 0; i < player->playbacks.count; i++) {
        Playback playback = player->playbacks.items[i];
        if (playback.source.running ? !playback.named
                                    : playback.age_s > length_of(playback.source.effect))
            continue;
        advance(player, &playback, frame);
        playback.named = false;
        player->playbacks.items[kept++] = playback;
    }
    player->playbacks.count = kept;
}

void effect_player_clear(EffectPlayer *player) {
    free(player->playbacks.items);
    trails_free(&player->trails);
    *player = (EffectPlayer){player->particles, player->mixer};
    particles_clear(player->particles);
}
