#include "game/sim/kart/animations.h"

#include "game/sim/kart/parts.h"

#define MOVE(key, move, about)                                                                     \
    FIELD_AS(key, Animations, moves[move], FIELD_LIST, about, 0, 16,                               \
             .item = ITEM_STRUCT(AnimatorTrack, ANIMATOR_TRACK_SCHEMA))
#define GAIT(key, gait) MOVE(key, MOVE_FIRST_GAIT + (gait), "On a surface of this gait, by speed")

_Static_assert(MOVE_FIRST_GAIT + GAIT_CREEP + 1 == MOVE_COUNT, "each gait is a move");

static const Field FIELDS[] = {
    MOVE("idle", MOVE_IDLE, "All the time"),
    MOVE("steer", MOVE_STEER, "To the left; to the right it is reversed"),
    MOVE("drift", MOVE_DRIFT, "Likewise"),
    MOVE("boost", MOVE_BOOST, "During any boost"),
    MOVE("trick", MOVE_TRICK, "During a trick"),
    MOVE("hit", MOVE_HIT, "While it is stunned"),
    MOVE("throw", MOVE_THROW, "For half a second after it uses an item"),
    MOVE("ability", MOVE_ABILITY, "For a second and a half after it uses its ability"),
    MOVE("win", MOVE_WIN, "Once it has finished in the first three"),
    GAIT("roll", GAIT_ROLL),
    GAIT("bump", GAIT_BUMP),
    GAIT("wade", GAIT_WADE),
    GAIT("skate", GAIT_SKATE),
    GAIT("swim", GAIT_SWIM),
    GAIT("scuttle", GAIT_SCUTTLE),
    GAIT("creep", GAIT_CREEP),
    {0},
};
const Schema ANIMATIONS_SCHEMA = {"animations", sizeof(Animations), FIELDS,
                                  "Animator tracks for each thing that a kart does. They add up."};

void animations_play(const Animations *animations, const MoveCue cues[MOVE_COUNT], float ahead_s,
                     Look *look) {
    for (int move = 0; move < MOVE_COUNT; move++)
        for (int i = 0; cues[move].weight != 0 && i < animations->moves[move].count; i++)
            animator_add_track(&animations->moves[move].items[i], cues[move].seconds + ahead_s,
                               cues[move].weight, look);
}
