/* The track that the view is showing. The next one is built on a thread, meanwhile. */
#pragma once

#include "game/view/view.h"

typedef struct Builder Builder;

typedef struct {
    Course *course; /* NULL until the first is ready */
    const Track *wanted;
    Builder *builder;
} Venue;

typedef struct {
    float share;
    const char *stage;
} VenueProgress;

/* After the view has closed. */
void venue_free(Venue *venue);

void venue_want(Venue *venue, const Assets *assets, const Track *track);
/* Whether the view has the track that is wanted. */
bool venue_is_ready(const Venue *venue);
/* Waits at most this long. Returns whether there is something for venue_install. */
bool venue_wait(Venue *venue, double seconds);
/* Hands what was built to the view, and frees the course that it had. */
void venue_install(Venue *venue, View *view);
VenueProgress venue_progress(Venue *venue);
