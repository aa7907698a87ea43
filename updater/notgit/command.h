/* What notgit's verbs share: the parsed command line, the open repo and the two kinds of output. */
#pragma once

#include "common/cli.h"
#include "updater/notgit/repo.h"

#define PROGRAM "notgit"

typedef struct {
    const char *folder, *product, *message, *channel, *root_key, *token, *token_file;
    int64_t days, keep, limit;
    bool json, dry_run, repair, prune, allow_http;
} Options;

typedef struct {
    Options options;
    const char *const *arguments; /* the words after the verb, ending with NULL */
    Repo repo;
    json_t *result;    /* printed instead of the text if --json was given */
    bool found_faults; /* exit 1 after reporting as usual */
} Command;

typedef bool Verb(Command *command, Error *err);

Verb verb_init, verb_key, verb_renew, verb_mirror;                             /* verbs_setup.c */
Verb verb_status, verb_diff, verb_commit, verb_revert, verb_promote, verb_log; /* verbs_history.c */
Verb verb_channels, verb_retire; /* verbs_channels.c */
Verb verb_fsck, verb_gc;         /* verbs_store.c */
Verb verb_export;                /* export.c */
Verb verb_push;                  /* push.c */

/* Prints for people; silent under --json. */
void say(const Command *command, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For a push or an export that had nothing to send, which is often a forgotten commit. */
void say_only_commits_go(const Command *command);

/* Adds keys to the result, from json_pack's format for an object. */
void report(Command *command, const char *format, ...);

/* Fails, naming the channels that there are, unless this is one of them. */
bool command_check_channel(const Command *command, const char *channel, Error *err);

/* The channel named by --channel, which must exist, or else all of them; at least one. */
bool command_channels(const Command *command, TextList *out, Error *err);

/* The same, but stable brings the retired channels that follow it. */
bool command_channels_to_send(const Command *command, TextList *out, Error *err);
