#include "game/view/sound/engine_note.h"

/* A four-stroke engine fires each cylinder once in two turns. */
#define CYCLES_PER_S_AT_PITCH_1 (ENGINE_SOUND_RPM / 60 / 2)
#define WHINE_HZ_AT_PITCH_1 1150.0f
#define BACKFIRE_DECAY 0.9985f
#define PIPE_DAMPING 0.45f

/* Cylinders differ in the same way on every cycle. That repeat, slower than the firing, is an
 * engine's burble. */
static void fire(EngineNote *note, float pitch, float load) {
    const EngineSound *engine = &note->engine;
    note->cylinder = (note->cylinder + 1) % engine->cylinders;
    float own = random_between(&(Random){(uint64_t)note->cylinder * 7919}, -1, 1);
    float chance = random_between(&note->random, -1, 1);
    note->force = 1 + engine->burble * 0.7f * own + lerpf(0.22f, 0.08f, load) * chance;
    bool overrun = load < 0.2f && note->recent_load > 0.3f && pitch > 1.2f;
    if (overrun && random_unit(&note->random) < engine->crackle * 0.2f / (float)engine->cylinders)
        note->backfire = 1;
}

float engine_note_next(EngineNote *note, float pitch, float load) {
    const EngineSound *engine = &note->engine;
    float firing_hz = pitch * CYCLES_PER_S_AT_PITCH_1 * (float)engine->cylinders;
    float step = minf(firing_hz * SAMPLE_S, 0.25f);
    if ((note->firing_phase += step) >= 1) {
        note->firing_phase -= 1;
        fire(note, pitch, load);
    }
    note->recent_load = maxf(load, note->recent_load - SAMPLE_S);
    note->backfire = note->backfire > 1e-4f ? note->backfire * BACKFIRE_DECAY : 0;

    float blow = 0.5f - 0.5f * smooth_saw(note->firing_phase, step);
    float noise = follow(&note->hiss, random_between(&note->random, -1, 1), 0.45f);
    float pulse = note->force * blow * blow * (1 + engine->rasp * (0.4f + load) * noise);
    pulse += 2.5f * note->backfire * noise;
    pulse -= follow(&note->bias, pulse, pole_at(18));

    float pipes = resonate(&note->pipes[0], pulse, engine->pipes_hz.x, PIPE_DAMPING) +
                  resonate(&note->pipes[1], pulse, engine->pipes_hz.y, PIPE_DAMPING);
    float pole = pole_at(firing_hz + engine->bright_hz * lerpf(0.25f, 1, load));
    float tone = follow(&note->tone[1], follow(&note->tone[0], pulse + pipes, pole), pole);

    note->whine_phase = wrap_phase(note->whine_phase + pitch * WHINE_HZ_AT_PITCH_1 * SAMPLE_S);
    float driven = tone * lerpf(1.6f, 2.2f, load);
    return driven / sqrtf(1 + driven * driven) +
           0.12f * engine->whine * load * quick_sine(note->whine_phase);
}
