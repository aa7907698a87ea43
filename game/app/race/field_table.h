/* A whole field of drivers in order, with their cars and two figures each. */
#pragma once

#include "game/view/hud/shapes.h"
#include "game/view/ui/widgets.h"

typedef struct {
    int number;     /* of the car in its race; the player's row, 0, is picked out */
    const Car *car; /* NULL if the game no longer has it */
    Color paint;
    HudText cells[2];
    const char *name; /* NULL for the usual one of that number */
} FieldRow;

typedef struct {
    const Assets *assets;
    const char *titles[2];
    int count;
    bool autopilot; /* drove the player's car */
    FieldRow rows[MAX_CARS];
    const char *heading; /* NULL says that rivals are driven by AI */
} FieldTable;

/* From the top of `area`. Its rows grow closer until all of them fit. */
void field_table_draw(Ui *ui, Box area, const FieldTable *table);
