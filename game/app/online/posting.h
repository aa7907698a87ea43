/* Putting a finished run in the outbox, and following it on a thread until it is verified. */
#pragma once

#include <stdint.h>

#include "common/buffer.h"
#include "common/error.h"

typedef enum {
    POST_WITHHELD,
    POST_SENDING,
    POST_PENDING,
    POST_VERIFIED,
    POST_REJECTED,
    POST_FAILED
} PostState;

typedef struct {
    PostState state;
    Error text;  /* a sentence for the player */
    int64_t run; /* the server's id, or 0 */
    int rank;    /* on the board, once it is verified as the player's best; else 0 */
} PostStatus;

typedef struct Posting Posting;

/* Reads the settings and the account as they are now. Unless the player has turned sharing on and
 * is logged in to the server, nothing is sent, and the status says why. `given_server` may be NULL.
 */
Posting *posting_start(const Buffer *replay, const char *given_server);
/* A posting that only tells why there is none. */
Posting *posting_withheld(const char *reason);

PostStatus posting_status(Posting *posting);
/* Whether nothing more will be learnt. */
bool posting_is_over(Posting *posting);
/* Stops following the run. If it has not been sent, it stays in the outbox. */
void posting_free(Posting **handle);

const char *post_state_name(PostState state);
