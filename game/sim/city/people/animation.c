#include "game/sim/city/people/animation.h"

static void fade_to(AnimationLayer *layer, ClipTime next) {
    /* Of the two that it was between, the one that showed more is kept. */
    if (layer->fading < 0.5f)
        layer->before = layer->now;
    layer->now = next;
    layer->fading = 1;
}

bool animation_is_playing(const Animation *animation, const Persona *persona, int clip) {
    const Clip *def = persona_clip(persona, clip);
    return def && animation->layers[def->layer].now.clip == clip &&
           animation->layers[def->layer].now.share < 1;
}

void animation_play(Animation *animation, const Persona *persona, int clip) {
    const Clip *def = persona_clip(persona, clip);
    if (!def || animation_is_playing(animation, persona, clip))
        return;
    AnimationLayer *layer = &animation->layers[def->layer];
    const Clip *last = persona_clip(persona, layer->now.clip);
    /* From one gait to another, the same foot stays in front. */
    bool in_step = last && last->stride_m > 0 && def->stride_m > 0;
    fade_to(layer, (ClipTime){clip, in_step ? layer->now.share : 0});
    if (!last && def->layer == LAYER_BODY)
        layer->fading = 0;
}

void animation_stop(Animation *animation, const Persona *persona, int clip) {
    const Clip *def = persona_clip(persona, clip);
    if (def && animation->layers[def->layer].now.clip == clip)
        fade_to(&animation->layers[def->layer], (ClipTime){0});
}

static void advance_time(ClipTime *time, const Persona *persona, const Clip *clip, float seconds,
                         float moved_m) {
    float frames = maxf(clip->frames.max - clip->frames.min, 1);
    time->share += clip->stride_m > 0 ? moved_m / (clip->stride_m * persona->size)
                                      : seconds * clip->speed * FRAMES_PER_SECOND / frames;
    if (time->share >= 1)
        time->share = clip->loop ? time->share - floorf(time->share) : 1;
}

static void advance_fade(AnimationLayer *layer, const Persona *persona, float seconds,
                         float moved_m) {
    const Clip *now = persona_clip(persona, layer->now.clip);
    const Clip *before = persona_clip(persona, layer->before.clip);
    if (before)
        advance_time(&layer->before, persona, before, seconds, moved_m);
    if (before && now && before->stride_m > 0 && now->stride_m > 0)
        layer->before.share = layer->now.share;
    layer->fading = now || before ? maxf(0, layer->fading - seconds / (now ?: before)->blend_s) : 0;
}

bool animation_advance(Animation *animation, const Persona *persona, float seconds, float moved_m) {
    bool stepped = false;
    for (AnimationLayer *layer = animation->layers; layer != animation->layers + LAYER_COUNT;
         layer++) {
        if (layer->now.clip) {
            const Clip *clip = persona_clip(persona, layer->now.clip);
            bool first_half = layer->now.share < 0.5f;
            advance_time(&layer->now, persona, clip, seconds, moved_m);
            stepped |= clip->stride_m > 0 && first_half != (layer->now.share < 0.5f);
            /* The body's last pose stays until it is given the next thing to do. */
            if (layer->now.share == 1 && !clip->keep && clip->layer != LAYER_BODY)
                fade_to(layer, (ClipTime){0});
        }
        if (layer->fading > 0)
            advance_fade(layer, persona, seconds, moved_m);
    }
    return stepped;
}

static void lay_over(Posture *posture, const Persona *persona, ClipTime time, float seated) {
    const Clip *clip = persona_clip(persona, time.clip);
    if (!clip)
        return;
    float frame = lerpf(clip->frames.min, clip->frames.max, time.share);
    Posture own = reel_sample(persona->reel.target, clip->frames, frame, clip->stride_m == 0);
    bool fits = clip->seated || clip->layer == LAYER_BODY;
    posture_blend(posture, &own, fits ? 1 : 1 - seated, clip->moves);
}

Posture animation_posture(const Animation *animation, const Persona *persona, float seated) {
    Posture posture = {0};
    for (int i = 0; i < LAYER_COUNT; i++) {
        const AnimationLayer *layer = &animation->layers[i];
        Posture before = posture;
        lay_over(&posture, persona, layer->now, seated);
        if (layer->fading > 0) {
            lay_over(&before, persona, layer->before, seated);
            posture_blend(&posture, &before, smooth_rampf(0, 1, layer->fading), ~0U);
        }
    }
    return posture;
}
