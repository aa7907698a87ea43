/* Karts on a wide, flat oval, each worked by hand. */
#pragma once

#include "common/memory.h"
#include "game/sim/kart/pack.h"
#include "tests/support/scene.h"

typedef struct {
    const char *surface;    /* of the whole road; NULL means asphalt */
    const char *props;      /* placements in JSON, with ' for " */
    const char *character;  /* of kart 0; NULL means pico. The others are pico too */
    const char *parts;      /* of kart 0, over parts that change nothing */
    int karts;              /* 0 means 1 */
    bool counting_down;     /* otherwise the race is under way */
    const char *track;      /* one of ours, in place of the oval */
    const char *bare_track; /* likewise, with only `props` on it */
} KartingDef;

typedef struct {
    Assets *assets;
    Course *course;
    Race *race;
    Input inputs[MAX_CARS];
} Karting;

/* The straight runs towards +x along y = 0, from x = -600 to 600. The start line is at -500. */
void karting_open(Karting *karting, const KartingDef *def);
void karting_close(Karting *karting);

/* Puts a kart on the straight, heading along it. */
void karting_place(Karting *karting, int number, Vec2 at, float speed_mps);
/* Every kart holds its entry in `inputs`. */
void karting_run(Karting *karting, float seconds);
/* Presses and lets go. */
void karting_tap(Karting *karting, int number, int button);
void karting_give(Karting *karting, int number, const char *item);

Kart *karting_kart(const Karting *karting, int number);
Vec3 karting_position(const Karting *karting, int number);
int karting_count(const Karting *karting, const char *entity_type);
