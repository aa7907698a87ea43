/* What is on disk at every path that the installed or the wanted release names. */
#pragma once

#include "updater/base/stamps.h"
#include "updater/client/install.h"

typedef enum { FOUND_NOTHING, FOUND_FILE, FOUND_FOLDER, FOUND_LINK, FOUND_OTHER } FoundKind;

typedef struct {
    const char *path;
    const Entry *old, *new; /* one may be NULL */
    FoundKind found;
    bool executable;
    bool is_hashed, stamp_is_usable;
    bool is_old, is_new; /* holds that entry's contents, whatever its mode */
    Stamp stamp;
    Sha256 hash;
} Slot;

typedef enum {
    SURVEY_QUICK,    /* hashes the files whose stamps have changed */
    SURVEY_CAREFUL,  /* and those about to be replaced or removed */
    SURVEY_THOROUGH, /* hashes all */
} SurveyDepth;

/* In the order of the paths. It borrows from the manifests. */
typedef struct {
    Slot *slots;
    size_t count;
    bool learned_hashes;
} Survey;

bool survey_take(const Install *install, const Manifest *old, const Manifest *new,
                 SurveyDepth depth, Survey *out, Error *err);
void survey_free(Survey *survey);

/* Notes a file that was just put in place, unless it has been written to since it was staged. */
void survey_note_placed(const Install *install, Slot *slot, int64_t staged_ns);

/* Saves what is known of the files' hashes for the next survey. */
void survey_remember(const Install *install, const Survey *survey);
