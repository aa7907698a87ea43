/* The track or the town that the view is showing. The next one is built on a thread, meanwhile. */
#pragma once

#include "game/view/hud/chart.h"
#include "game/view/view.h"

typedef struct Builder Builder;

typedef struct {
    /* One of each pair is set, and of the first none until a venue has been built. */
    Course *course;
    Town *town;
    const Track *wanted;
    const TownPlan *wanted_town;
    Chart *chart; /* of the town */
    Builder *builder;
} Venue;

typedef struct {
    float share;
    const char *stage;
} VenueProgress;

/* After the view has closed. */
void venue_free(Venue *venue);

void venue_want(Venue *venue, const Assets *assets, const Track *track);
void venue_want_town(Venue *venue, const Assets *assets, const TownPlan *plan);
/* Builds what it has again, from another set of assets. The caller frees `old` once nothing uses
 * that. */
void venue_rebuild(Venue *venue, View *view, const Assets *assets, const Asset *same, Venue *old);
/* The track or the plan that is wanted. */
const Asset *venue_asset(const Venue *venue);
const char *venue_title(const Venue *venue);
/* Whether the view has what is wanted. */
bool venue_is_ready(const Venue *venue);
/* Waits at most this long. Returns whether there is something for venue_install. */
bool venue_wait(Venue *venue, double seconds);
/* Hands what was built to the view, and frees what it had. */
void venue_install(Venue *venue, View *view);
VenueProgress venue_progress(Venue *venue);
