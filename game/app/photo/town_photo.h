/* `kerbside photo --town`: pictures of a town from any place, height and hour. */
#pragma once

#include "common/cli.h"
#include "game/app/window.h"
#include "game/sim/town/town.h"

typedef struct {
    Vec3 eye;
    float bearing_deg, tilt_deg;
} Viewpoint;

typedef struct {
    const Assets *assets;
    const Town *town;
    const char *preset;
    /* Each viewpoint is taken at each hour. */
    Viewpoint viewpoints[CLI_MAX_WORDS];
    float hours[CLI_MAX_WORDS];
    int viewpoint_count, hour_count, columns;
    int width, height; /* of each picture */
} TownSheet;

/* From the name of a place, or from X,Y[,HEIGHT[,BEARING[,TILT]]]. X and Y alone give what a driver
 * sees from the nearest lane. */
bool viewpoint_parse(const Town *town, const char *text, Viewpoint *viewpoint, Error *err);

/* The window must be the size of the whole sheet. A fault that GL reports is an error. */
bool town_sheet_save(const TownSheet *sheet, const Window *window, const char *path, Error *err);
