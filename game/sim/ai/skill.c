#include "game/sim/ai/skill.h"

const Skill SKILLS[AI_LEVEL_COUNT] = {
    [AI_NOVICE] = {0.72f, 0.60f, 0.8f, 0.40f, 3.0f, 0, NITRO_NEVER},
    [AI_EASY] = {0.80f, 0.75f, 0.6f, 0.30f, 2.0f, 0, NITRO_NEVER},
    [AI_MEDIUM] = {0.88f, 0.90f, 0.4f, 0.20f, 1.0f, 0, NITRO_TO_PASS},
    [AI_HARD] = {0.95f, 1, 0.2f, 0.12f, 0.5f, 25, NITRO_FREELY},
    [AI_EXPERT] = {1, 1, 0, 0.08f, 0.25f, 12, NITRO_FREELY},
};
