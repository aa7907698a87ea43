/* A game's state on the server: numbered slots, each with a record. A Feed brings one client's copy
 * up to date within a budget, most wanted first, and sends again only what was lost. */
#pragma once

#include "game/net/wire/record.h"

typedef struct Ledger Ledger;

Ledger *ledger_new(void);
void ledger_free(Ledger **handle);
/* A slot keeps its record until it is given another. */
void ledger_put(Ledger *ledger, int slot, const Record *record);
/* For a slot's first record, where clients can work it out for themselves. */
void ledger_put_known(Ledger *ledger, int slot, const Record *record);

/* The viewer is told that the thing is gone. With an interest of 0, they keep what they have. */
#define INTEREST_HIDDEN (-1.0f)
/* It goes first, in every frame. */
#define INTEREST_VITAL 1000.0f

typedef struct {
    float (*of)(const void *context, int slot);
    const void *context;
} Interest;

/* Frames count from 1. Bit n of `earlier` is for the frame n + 1 before the newest. */
typedef struct {
    uint32_t newest, earlier;
} Receipt;

typedef struct Feed Feed;

Feed *feed_new(void);
void feed_free(Feed **handle);
/* Of the last that was written. */
uint32_t feed_frame(const Feed *feed);
/* Adds the next frame's records to a packet that has its header. */
void feed_write(Feed *feed, const Ledger *ledger, Interest interest, Packet *packet);
/* The receipt must not be for a later frame than the last. */
void feed_take_receipt(Feed *feed, Receipt receipt);
