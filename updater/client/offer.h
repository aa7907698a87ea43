/* What a channel offers an install: its manifest, and the news and patches on the way there. */
#pragma once

#include "updater/client/fetch.h"
#include "updater/client/install.h"
#include "updater/format/step.h"

/* Use as AUTO(offer_free) Offer offer = {0}. */
typedef struct {
    InstalledRelease release;
    Manifest manifest;
    Buffer manifest_text;
    CommitList commits; /* newest first */
    PatchList patches;  /* newest step first */
} Offer;

/* Follows a verified pointer. */
bool offer_fetch(Fetcher *fetcher, const Install *install, const Pointer *pointer, Offer *out,
                 Error *err);
void offer_free(Offer *offer);
