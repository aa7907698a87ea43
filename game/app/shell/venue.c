#include "game/app/shell/venue.h"

#include <pthread.h>
#include <time.h>

/* Of the whole wait, before and after the landscape's own steps. */
#define COURSE_SHARE 0.1f
#define UPLOAD_SHARE 0.2f

struct Builder {
    const Assets *assets;
    const Track *track;
    pthread_t thread;
    bool threaded;
    Course *course;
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
    builder->course = course_new(builder->track);
    builder->landscape = landscape_new(builder->assets, builder->course);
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
    pthread_cond_destroy(&builder->finished);
    pthread_mutex_destroy(&builder->lock);
}

void venue_free(Venue *venue) {
    builder_free(&venue->builder);
    course_free(&venue->course);
}

bool venue_is_ready(const Venue *venue) {
    return venue->course && venue->course->track == venue->wanted;
}

void venue_want(Venue *venue, const Assets *assets, const Track *track) {
    if (track == venue->wanted)
        return;
    builder_free(&venue->builder);
    venue->wanted = track;
    if (venue_is_ready(venue))
        return;
    Builder *builder = venue->builder = memory_zeroed(1, sizeof *builder);
    *builder =
        (Builder){assets, track, .lock = PTHREAD_MUTEX_INITIALIZER,
                  .finished = PTHREAD_COND_INITIALIZER, .progress = {0, "Marking out the course"}};
    builder->threaded = pthread_create(&builder->thread, NULL, build, builder) == 0;
    if (!builder->threaded)
        build(builder);
}

bool venue_wait(Venue *venue, double seconds) {
    Builder *builder = venue->builder;
    if (!builder)
        return false;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * 1e9);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_mutex_lock(&builder->lock);
    while (!builder->done &&
           pthread_cond_timedwait(&builder->finished, &builder->lock, &until) == 0)
        continue;
    bool done = builder->done;
    pthread_mutex_unlock(&builder->lock);
    return done;
}

void venue_install(Venue *venue, View *view) {
    AUTO(builder_free) Builder *builder = STEAL(venue->builder);
    join(builder);
    view_set_scene(view, STEAL(builder->landscape));
    course_free(&venue->course);
    venue->course = STEAL(builder->course);
}

VenueProgress venue_progress(Venue *venue) {
    if (!venue->builder)
        return (VenueProgress){1, "Ready"};
    pthread_mutex_lock(&venue->builder->lock);
    VenueProgress progress = venue->builder->progress;
    pthread_mutex_unlock(&venue->builder->lock);
    return progress;
}
