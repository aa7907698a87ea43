/* Stands fixtures on the land, one at a time, and refuses those that would not fit. */
#pragma once

#include "game/view/geometry/scenery.h"
#include "game/view/geometry/scenery_plots.h"

/* After this many, the rest are refused unseen. Our own circuits make about 5,000. */
enum { MOST_TRIES = 100000 };

typedef struct {
    Terrain *terrain;
    const Course *course;
    Scenery *scenery;
    Plots plots;
    int tries;
} Site;

typedef enum {
    FIT_WILD,     /* takes the slope as it is, and its fringe may touch its neighbours' */
    FIT_BUILT,    /* has the ground levelled under it */
    FIT_LANDMARK, /* likewise, however steep it was, and it may reach over others */
} Fit;

/* Finds the fixture's height and adds it, unless it would be on the road, in something else, on a
 * cliff or on the wrong side of the shore. */
bool site_try(Site *site, Fixture fixture, Fit fit, float least_clearance_m);
/* Likewise for one that spans the road, with its pose at the road's height. */
bool site_try_arch(Site *site, Fixture fixture, float half_span_m);

/* These ask no questions. */
void site_level(Site *site, const Fixture *fixture);
void site_claim(Site *site, const Fixture *fixture);
void site_add(Site *site, Fixture fixture);
/* Lowers whatever later levelling has left above the ground. */
void site_settle(Site *site);
