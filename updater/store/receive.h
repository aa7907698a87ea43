/* The receiving end of a push. Objects arrive in parts and in any order, and wait in uploads/ until
 * they are whole; a pointer is accepted last, and only if all that it needs is there.
 *
 * Each call returns false for a fault of this machine. A fault of the sender's returns true with
 * `refusal` set, and its reason in `err`. */
#pragma once

#include "updater/store/store.h"

enum { PUSH_PART_BYTES = 4 << 20, PUSH_QUERY_OBJECTS = 5000 };

typedef enum {
    REFUSAL_NONE,
    REFUSAL_DAMAGED,    /* not what it claims to be */
    REFUSAL_CONFLICT,   /* sound, but at odds with what is here */
    REFUSAL_INCOMPLETE, /* something has to be sent first */
} Refusal;

/* Takes the place of store_begin, and keeps what earlier pushes sent. */
bool receive_begin(Store *store, Error *err);

/* How much of an object that the store lacks has arrived. */
uint64_t receive_progress(const Store *store, const Sha256 *hash);

/* May run on several threads at once. The part that completes an object has it checked. */
bool receive_part(const Store *store, const Blob *object, uint64_t offset, const void *bytes,
                  size_t size, Refusal *refusal, Error *err);

/* Moves a channel. The first pointer pins the root key for all later ones. One call at a time. */
bool receive_pointer(const Store *store, const char *product, const char *channel,
                     const Buffer *text, Refusal *refusal, Error *err);

/* Gives up uploads that nobody has added to for a week. */
void receive_forget_abandoned(const Store *store);
