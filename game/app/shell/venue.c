#include "game/app/shell/venue.h"

#include <pthread.h>
#include <time.h>

#include "common/clock.h"
#include "game/sim/town/town_plan.h"

/* Of the whole wait, before and after the landscape's own steps. */
#define COURSE_SHARE 0.1f
#define UPLOAD_SHARE 0.2f

struct Builder {
    const Assets *assets;
    const Track *track;
    const TownPlan *plan;
    pthread_t thread;
    bool threaded;
    Course *course;
    Town *town;
    Chart *chart;
    Landscape *landscape;

    pthread_mutex_t lock; /* over what follows */
    pthread_cond_t finished;
    VenueProgress progress;
    bool done, cancelled;
};

/* Returns whether to go on. */
static bool report(Builder *builder) {
    const char *step = landscape_next_step(builder->landscape);
    float share = lerpf(COURSE_SHARE, 1 - UPLOAD_SHARE, landscape_progress(builder->landscape));
    pthread_mutex_lock(&builder->lock);
    builder->progress = (VenueProgress){share, step ?: "Rolling out the cars"};
    bool done = builder->done = !step || builder->cancelled;
    pthread_cond_signal(&builder->finished);
    pthread_mutex_unlock(&builder->lock);
    return !done;
}

static void *build(void *context) {
    Builder *builder = context;
    if (builder->plan) {
        builder->town = town_new(builder->plan);
        builder->chart = chart_new(builder->town);
        builder->landscape = landscape_of_town(builder->assets, builder->town);
    } else {
        builder->course = course_new(builder->track);
        builder->landscape = landscape_new(builder->assets, builder->course);
    }
    while (report(builder))
        landscape_step(builder->landscape);
    return NULL;
}

static void join(Builder *builder) {
    pthread_mutex_lock(&builder->lock);
    builder->cancelled = true;
    pthread_mutex_unlock(&builder->lock);
    if (builder->threaded)
        pthread_join(builder->thread, NULL);
    builder->threaded = false;
}

static void builder_free(Builder **handle) {
    AUTO_FREE Builder *builder = STEAL(*handle);
    if (!builder)
        return;
    join(builder);
    landscape_free(&builder->landscape);
    course_free(&builder->course);
    chart_free(&builder->chart);
    town_free(&builder->town);
    pthread_cond_destroy(&builder->finished);
    pthread_mutex_destroy(&builder->lock);
}

void venue_free(Venue *venue) {
    builder_free(&venue->builder);
    course_free(&venue->course);
    chart_free(&venue->chart);
    town_free(&venue->town);
}

const Asset *venue_asset(const Venue *venue) {
    return venue->wanted ? &venue->wanted->asset : (const Asset *)venue->wanted_town;
}

const char *venue_title(const Venue *venue) {
    return venue->wanted ? venue->wanted->title : venue->wanted_town->title;
}

bool venue_is_ready(const Venue *venue) {
    return venue->town ? venue->town->plan == venue->wanted_town
                       : venue->course && venue->course->track == venue->wanted;
}

static void want(Venue *venue, const Assets *assets, const Track *track, const TownPlan *plan) {
    if (track == venue->wanted && plan == venue->wanted_town)
        return;
    builder_free(&venue->builder);
    venue->wanted = track;
    venue->wanted_town = plan;
    if (venue_is_ready(venue))
        return;
    Builder *builder = venue->builder = memory_zeroed(1, sizeof *builder);
    *builder =
        (Builder){assets,
                  track,
                  plan,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .finished = PTHREAD_COND_INITIALIZER,
                  .progress = {0, plan ? "Laying out the streets" : "Marking out the course"}};
    builder->threaded = pthread_create(&builder->thread, NULL, build, builder) == 0;
    if (!builder->threaded)
        build(builder);
}

void venue_want(Venue *venue, const Assets *assets, const Track *track) {
    want(venue, assets, track, NULL);
}

void venue_want_town(Venue *venue, const Assets *assets, const TownPlan *plan) {
    want(venue, assets, NULL, plan);
}

bool venue_wait(Venue *venue, double seconds) {
    Builder *builder = venue->builder;
    if (!builder)
        return false;
    struct timespec until = clock_deadline(seconds);
    pthread_mutex_lock(&builder->lock);
    while (!builder->done &&
           pthread_cond_clockwait(&builder->finished, &builder->lock, CLOCK_MONOTONIC, &until) == 0)
        continue;
    bool done = builder->done;
    pthread_mutex_unlock(&builder->lock);
    return done;
}

void venue_install(Venue *venue, View *view) {
    AUTO(builder_free) Builder *builder = STEAL(venue->builder);
    join(builder);
    view_set_scene(view, STEAL(builder->landscape));
    venue_free(venue);
    venue->course = STEAL(builder->course);
    venue->town = STEAL(builder->town);
    venue->chart = STEAL(builder->chart);
}

void venue_rebuild(Venue *venue, View *view, const Assets *assets, const Asset *same, Venue *old) {
    *old = *venue;
    *venue = (Venue){0};
    want(venue, assets, old->town ? NULL : (const Track *)same,
         old->town ? (const TownPlan *)same : NULL);
    while (!venue_wait(venue, 1))
        continue;
    venue_install(venue, view);
}

VenueProgress venue_progress(Venue *venue) {
    if (!venue->builder)
        return (VenueProgress){1, "Ready"};
    pthread_mutex_lock(&venue->builder->lock);
    VenueProgress progress = venue->builder->progress;
    pthread_mutex_unlock(&venue->builder->lock);
    return progress;
}
