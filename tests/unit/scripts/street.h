/* A quiet city on the game's own town, for tests of scripts, missions and the police. */
#pragma once

#include "common/memory.h"
#include "game/sim/city/scripts/cast.h"
#include "tests/support/scene.h"

typedef struct {
    Assets *assets;
    Town *town;
    City *city;
    CityInput inputs[MAX_PLAYERS]; /* held from tick to tick, but for their requests */
    GROWING(CityEvent) events;
} Street;

/* The def's assets and town are filled in. With a career, player 0 is at home; else nobody has
 * joined. */
void street_open(Street *street, const ExtraFile *files, CityDef def);
void street_close(Street *street);
/* Saves, and goes on from that save with these files in place of the first. */
void street_reload(Street *street, const ExtraFile *files);

Pose street_spot(const Street *street, const char *spot);
void street_step(Street *street, float seconds);
void street_press(Street *street, int player, uint8_t key);
/* Steps until the player has such an event, and fails the test if they do not in that time. */
CityEvent street_await(Street *street, CityEventKind kind, int player, float seconds);
/* How many there have been. A NULL `words` is any; otherwise their name or their text. */
int street_count(const Street *street, CityEventKind kind, const char *words);
/* Fails the test unless their own keys move the player. */
void street_assert_in_control(Street *street, int player);
