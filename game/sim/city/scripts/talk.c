#include "game/sim/city/scripts/talk.h"

#include <string.h>

#include "common/text.h"
#include "game/sim/city/people/orders.h"
#include "game/sim/city/scripts/scripts.h"

enum {
    /* About 17 letters a second, after a moment to look down. */
    LINE_TICKS = 3 * TICKS_PER_SECOND / 2,
    LETTER_TICKS = 7,
    RING_TICKS = 2 * TICKS_PER_SECOND,
    HANG_UP_TICKS = TICKS_PER_SECOND,
};

static const char PHONE_CLIP[] = "phone", TALK_CLIP[] = "talk";

bool talk_is_silent(const City *city, int player) {
    return city->players[player].talk.ticks_left == 0;
}

static void end_line(City *city, Talk *talk) {
    person_stop(city, talk->mouth, TALK_CLIP);
    talk->mouth = (Entity){0};
    talk->speaker[0] = talk->text[0] = '\0';
    talk->ticks_left = 0;
}

static void hang_up(City *city, int player) {
    person_stop(city, city->players[player].person, PHONE_CLIP);
    city->players[player].talk.phone = PHONE_AWAY;
}

void talk_say(City *city, int player, const char *speaker, Entity mouth, const char *text) {
    Talk *talk = &city->players[player].talk;
    end_line(city, talk);
    text_store(talk->speaker, sizeof talk->speaker, speaker);
    text_store(talk->text, sizeof talk->text, text);
    talk->ticks_left = LINE_TICKS + LETTER_TICKS * (int)strlen(talk->text);
    talk->lines++;
    /* Gestures would take the phone from the ear, or a hand from what it holds. */
    bool hands_free = !entity_equal(mouth, city->players[player].person) &&
                      person_is_free(city, mouth) && !person_held(city, mouth).generation;
    if (hands_free && person_play(city, mouth, TALK_CLIP))
        talk->mouth = mouth;
    scripts_tell(city, (CityEvent){EVENT_SAID, player, mouth}, speaker, text);
}

void talk_ring(City *city, int player, const char *caller) {
    Talk *talk = &city->players[player].talk;
    if (talk->phone != PHONE_AWAY && text_equal(talk->caller, caller))
        return;
    hang_up(city, player);
    talk->phone = PHONE_RINGING;
    talk->phone_ticks = 0;
    text_store(talk->caller, sizeof talk->caller, caller);
    scripts_tell(city, (CityEvent){EVENT_PHONE_RANG, player}, caller, "");
}

void talk_hush(City *city, int player) {
    end_line(city, &city->players[player].talk);
    hang_up(city, player);
}

void talk_update(City *city, int player) {
    Talk *talk = &city->players[player].talk;
    bool skipped = city->players[player].pressed & KEY_SKIP;
    if (talk->ticks_left > 0 && (--talk->ticks_left == 0 || skipped))
        end_line(city, talk);
    if (talk->phone == PHONE_AWAY)
        return;
    talk->phone_ticks++;
    if (talk->phone == PHONE_RINGING && (talk->phone_ticks >= RING_TICKS || skipped)) {
        talk->phone = PHONE_AT_EAR;
        talk->phone_ticks = 0;
        person_play(city, city->players[player].person, PHONE_CLIP);
    } else if (talk->phone == PHONE_AT_EAR && talk->ticks_left > 0) {
        talk->phone_ticks = 0;
    } else if (talk->phone == PHONE_AT_EAR && talk->phone_ticks >= HANG_UP_TICKS) {
        hang_up(city, player);
    }
}
