/* What the driver sees over the race: place, times, the map, the instruments and warnings. */
#pragma once

#include "game/sim/race/board.h"
#include "game/view/hud/gauges.h"

enum { HUD_MAX_KEYS = 11 };

typedef struct {
    char name[40];
    const char *does;
} HudKey;

/* The run that splits are measured against. */
typedef struct {
    const char *title;        /* such as "Your record" */
    const int32_t *splits_ms; /* one for each gate of the race; NULL with no such run */
} HudTarget;

typedef struct {
    const RaceSetup *setup;
    const Course *course;
    const Board *board; /* gives the medals; NULL in an unranked race */
    HudTarget record, rival;
    const Vec3 *ghosts;
    int ghost_count;
    GaugeOptions gauges;
    float text_size;
    bool autopilot, stuck;
    HudKey keys[HUD_MAX_KEYS]; /* shown on the grid; they end at one that does nothing */
    HudKey respawn;
    const char *const *names; /* of the snapshot's cars, in a race of several people */
} HudInfo;

void hud_draw(Canvas *canvas, const Snapshot *snapshot, const HudInfo *info);

typedef struct {
    Box box;
    struct {
        float width, height, pixels_per_unit;
    } unzoomed;
} HudRoom;

/* Scales all that is drawn until hud_end by the text size, and gives the room for it, which on a
 * very wide screen keeps to the middle. */
HudRoom hud_begin(Canvas *canvas, float text_size);
void hud_end(Canvas *canvas, const HudRoom *room);

/* The map's place in that room. */
Box hud_map_box(Box room);
