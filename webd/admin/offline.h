/* kerbside-webd check, restore, move and drop: the commands that need no running daemon. */
#pragma once

#include <stdbool.h>

bool offline_has_verb(const char *word);

/* Gives the exit status. */
int offline_main(int argc, char **argv);
