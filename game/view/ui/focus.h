/* Where the focus goes next, judging by where the widgets lie. */
#pragma once

#include "game/view/ui/ui.h"

typedef struct {
    const UiWidget *widgets; /* at least one, in the order of Tab */
    int count;
} FocusMap;

const UiWidget *focus_nearest(FocusMap map, Box box);
/* Gives `from` if the action leads nowhere. Up and down wrap round. */
const UiWidget *focus_step(FocusMap map, const UiWidget *from, UiAction action);
