/* One call into the library: the locked install, brought up to date with the caller's options. */
#pragma once

#include "updater/client/fetch.h"
#include "updater/client/install.h"
#include "updater/client/update.h"

typedef struct {
    const UpdateDef *def;
    UpdateReport *report;
    Monitor monitor;
    Install install;
    Fetcher fetcher;
    Manifest installed; /* empty until it is loaded, and if nothing is installed */
} Session;

void session_init(Session *session, const UpdateDef *def, UpdateReport *report);
void session_free(Session *session);

/* Locks the folder, finishes an interrupted apply and reads the state. With `create` the folder and
 * its .update/ are made if need be. May be called again. */
bool session_open(Session *session, bool create, Error *err);

/* The same for the verbs that need a release to be installed. */
bool session_open_installed(Session *session, Error *err);

/* Loads the installed release's manifest. With `may_fetch`, a lost one is downloaded again. */
bool session_load_installed(Session *session, bool may_fetch, Error *err);

/* Copies the state's names and versions into the report. */
void session_report_state(Session *session);
