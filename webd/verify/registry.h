/* Which verifiers each product has, and keeping the boards true to what they describe. */
#pragma once

#include "webd/server.h"
#include "webd/verify/child.h"

typedef struct Registry Registry;

/* Registers the verifiers of the daemon's options, and learns every product's boards. */
bool registry_open(Server *server, const ChildDef *limits, Registry **out, Error *err);
void registry_close(Registry **registry);

/* Asks the product's verifiers for their boards again, and gives parked runs another try. */
bool registry_reload(Registry *registry, const Product *product, Error *err);

/* Reloads the products whose programs have been replaced. True if there were any. */
bool registry_notice_changes(Registry *registry);

/* Rises before each reload unparks the queue. */
int64_t registry_revision(const Registry *registry);

/* Whether the program answers as a verifier should. */
bool registry_try(const Registry *registry, const char *program, Error *err);
