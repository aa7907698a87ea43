#include "game/view/sound/story_sounds.h"

static const struct {
    const char *sound;
    float volume;
} CUES[EVENT_KIND_COUNT] = {
    [EVENT_PHONE_RANG] = {"phone_ring", 0.3f},   [EVENT_SAID] = {"chatter", 0.16f},
    [EVENT_OBJECTIVE] = {"ping", 0.18f},         [EVENT_MISSION_PASSED] = {"finish", 0.35f},
    [EVENT_MISSION_FAILED] = {"sad_horn", 0.3f}, [EVENT_OFFENCE] = {"whistle", 0.22f},
    [EVENT_ARRESTED] = {"sad_horn", 0.25f},      [EVENT_ESCAPED] = {"jingle", 0.25f},
};

/* Each speaker keeps to a pitch of their own. */
static float pitch_of_voice(const char *speaker) {
    unsigned sum = 0;
    for (; *speaker; speaker++)
        sum += (unsigned char)*speaker;
    return 0.75f + 0.1f * (float)(sum % 7);
}

void story_sounds_play(Mixer *mixer, const Assets *assets, const CityStatus *status) {
    for (size_t i = 0; i < status->events.count; i++) {
        const CityEvent *event = &status->events.items[i];
        const char *name = CUES[event->kind].sound;
        const Sound *sound = name ? assets_find(assets, &SOUND_KIND, name) : NULL;
        float pitch = event->kind == EVENT_SAID ? pitch_of_voice(event->name) : 1;
        if (sound)
            mixer_play(mixer, &(Noise){sound, .volume = CUES[event->kind].volume, .pitch = pitch});
    }
}
