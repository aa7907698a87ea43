/* From a survey to a decision: what happens at each path, and where each content comes from. */
#pragma once

#include "updater/client/chains.h"
#include "updater/client/survey.h"

typedef enum {
    ACTION_NONE,
    ACTION_REMOVE, /* a file or a link */
    ACTION_PRUNE,  /* a folder, if it is empty by then */
    ACTION_FOLDER,
    ACTION_PUT, /* a file or a link */
    ACTION_MODE,
} Action;

/* A content that has to be in staging before anything changes. */
typedef struct {
    const Entry *entry; /* the first that has it */
    size_t slot;        /* and that entry's position in the survey */
    /* The installed release's, which the player edited or deleted. It is fetched if it can be, as
     * a base for patches and so that a rollback is whole. */
    bool is_spare;
    uint64_t download_bytes;
} Want;

/* A position in `owned` that stands for .update/kept/, where the others are slots. */
#define OWNED_IN_KEPT (SIZE_MAX - 1)

typedef struct {
    Survey survey;
    Action *actions;     /* one for each slot */
    size_t action_count; /* of those that do something */
    Want *wants;         /* the spares first */
    size_t want_count, want_capacity, spare_count;
    HashIndex wanted, owned;
    Chains chains;
    uint64_t download_bytes;
    uint64_t disk_bytes; /* needed besides what is in use now */
} Plan;

typedef struct {
    const Manifest *old, *new;
    const PatchList *patches; /* may be NULL */
    SurveyDepth depth;
    bool offline; /* nothing can be fetched: fail if the change of release needs that */
} PlanDef;

/* Changes nothing. The plan borrows from the def's manifests and patches. */
bool plan_make(const Install *install, const PlanDef *def, Plan *out, Error *err);
void plan_free(Plan *plan);

/* What staging calls an object that is fetched for a content: itself, its packed form or a patch.
 */
char *plan_download_name(const Content *content, const Blob *object);
