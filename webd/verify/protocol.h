/* Asking a verifier, and checking that its answers follow docs/reference/verifiers.md. */
#pragma once

#include "db/rows.h"
#include "webd/verify/child.h"

/* Runs `PROGRAM boards --json`. `limits` needs no argv. */
bool verifier_describe(const char *program, const ChildDef *limits, json_t **description,
                       Error *err);

typedef enum {
    VERDICT_VALID,
    VERDICT_INVALID,
    VERDICT_OTHER_RULES, /* also when the program cannot be started: the run can wait */
    VERDICT_FAULT,       /* the verifier's fault, or one that this replay brings out */
    VERDICT_CANCELLED,
} VerdictKind;

typedef struct {
    VerdictKind kind;
    char reason[48], message[400]; /* unless valid */
    json_t *report;                /* if valid: what it printed, with the types checked */
    Buffer ghost;                  /* if valid, and it wrote one */
} Verdict;

/* Runs `PROGRAM verify`, and removes the ghost's file. */
Verdict verifier_verify(const char *program, const ChildDef *limits, const char *replay_path,
                        const char *ghost_path);
void verdict_free(Verdict *verdict);
