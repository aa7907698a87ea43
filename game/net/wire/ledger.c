#include "game/net/wire/ledger.h"

#include <assert.h>
#include <stdlib.h>

#include "common/memory.h"

enum { KEPT_FRAMES = 64, MAX_RECORDS_A_FRAME = 128 };

/* In place of a version: the client has been told that the thing is gone. */
#define GONE UINT32_MAX

typedef struct {
    uint32_t version; /* 0 is how it began, which is never sent */
    bool known;       /* and then it was not empty */
    Versions versions;
} Page;

struct Ledger {
    Page *pages;
    size_t count, capacity;
};

/* What one client has of one slot. */
typedef struct {
    uint32_t sent, sent_frame, confirmed;
    float owed; /* it is due at 1, and the most overdue go first */
} Standing;

typedef struct {
    int count;
    struct {
        int slot;
        uint32_t version;
    } items[MAX_RECORDS_A_FRAME];
} SentFrame;

typedef struct {
    int slot;
    uint32_t version;
    float owed;
} Due;

struct Feed {
    uint32_t frame, confirmed_frame;
    size_t allowance_bytes;
    Standing standings[MAX_SLOTS];
    SentFrame sent[KEPT_FRAMES];
    GROWING(Due) due;
};

Ledger *ledger_new(void) {
    return memory_zeroed(1, sizeof(Ledger));
}

void ledger_free(Ledger **handle) {
    AUTO_FREE Ledger *ledger = STEAL(*handle);
    if (!ledger)
        return;
    for (size_t slot = 0; slot < ledger->count; slot++)
        versions_free(&ledger->pages[slot].versions);
    free(ledger->pages);
}

static Page *page_of(Ledger *ledger, int slot) {
    assert(slot >= 0 && slot < MAX_SLOTS);
    while (ledger->count <= (size_t)slot)
        (void)ARRAY_PUSH(ledger->pages, ledger->count, ledger->capacity);
    return &ledger->pages[slot];
}

void ledger_put(Ledger *ledger, int slot, const Record *record) {
    Page *page = page_of(ledger, slot);
    if (!versions_match(&page->versions, page->version, record))
        versions_store(&page->versions, ++page->version, record);
}

void ledger_put_known(Ledger *ledger, int slot, const Record *record) {
    Page *page = page_of(ledger, slot);
    page->known = true;
    versions_store(&page->versions, 0, record);
}

Feed *feed_new(void) {
    return memory_zeroed(1, sizeof(Feed));
}

void feed_free(Feed **handle) {
    if (*handle)
        free((*handle)->due.items);
    memory_release(handle);
}

uint32_t feed_frame(const Feed *feed) {
    return feed->frame;
}

/* It has that version, or will have unless a packet that is still on its way is lost. */
static bool is_up_to_date(const Feed *feed, const Standing *standing, uint32_t version) {
    return standing->sent == version &&
           (standing->confirmed == version || standing->sent_frame > feed->confirmed_frame);
}

static void consider(Feed *feed, const Page *page, int slot, Interest interest) {
    Standing *standing = &feed->standings[slot];
    if (page->version == 0)
        return;
    bool empty = page->versions.counts[page->version % KEPT_VERSIONS] == 0;
    float wanted = empty ? INTEREST_HIDDEN : interest.of(interest.context, slot);
    uint32_t version = wanted < 0 ? GONE : page->version;
    bool never_had = standing->sent == 0 && !page->known;
    if (wanted == 0 || (version == GONE && never_had) || is_up_to_date(feed, standing, version))
        return;
    standing->owed += version == GONE ? 1 : wanted;
    if (standing->owed >= 1)
        *GROWING_PUSH(feed->due) = (Due){slot, version, standing->owed};
}

static int compare_due(const void *a, const void *b) {
    const Due *first = a, *second = b;
    return (first->owed < second->owed) - (first->owed > second->owed)
               ?: first->slot - second->slot;
}

static void write_due(const Feed *feed, const Ledger *ledger, Due due, Packet *packet) {
    uint32_t confirmed = feed->standings[due.slot].confirmed;
    bits_put(packet, 1, 1);
    bits_put_number(packet, due.slot);
    if (due.version == GONE)
        versions_write_gone(packet);
    else
        versions_write(&ledger->pages[due.slot].versions, due.version,
                       confirmed == 0 || confirmed == GONE ? 0 : due.version - confirmed, packet);
}

void feed_write(Feed *feed, const Ledger *ledger, Interest interest, Packet *packet) {
    SentFrame *sent = &feed->sent[++feed->frame % KEPT_FRAMES];
    sent->count = 0;
    /* What a quiet frame leaves over is kept for a busy one. */
    feed->allowance_bytes += FRAME_BUDGET_BYTES;
    if (feed->allowance_bytes > MAX_PACKET_BYTES)
        feed->allowance_bytes = MAX_PACKET_BYTES;
    feed->due.count = 0;
    for (size_t slot = 0; slot < ledger->count; slot++)
        consider(feed, &ledger->pages[slot], (int)slot, interest);
    if (feed->due.count)
        qsort(feed->due.items, feed->due.count, sizeof(Due), compare_due);
    for (size_t i = 0; i < feed->due.count && sent->count < MAX_RECORDS_A_FRAME; i++) {
        Due due = feed->due.items[i];
        size_t before = packet->bit_count;
        write_due(feed, ledger, due, packet);
        /* Nothing smaller jumps the queue, or a large record might never have its turn. */
        if (packet->bit_count >= 8 * feed->allowance_bytes) {
            packet->bit_count = before;
            break;
        }
        Standing *standing = &feed->standings[due.slot];
        *standing = (Standing){due.version, feed->frame, standing->confirmed};
        sent->items[sent->count].slot = due.slot;
        sent->items[sent->count++].version = due.version;
    }
    bits_put(packet, 0, 1);
    feed->allowance_bytes -= packet_size(packet);
}

void feed_take_receipt(Feed *feed, Receipt receipt) {
    for (uint32_t back = 33; back-- > 0;) {
        uint32_t frame = receipt.newest - back;
        bool came = back == 0 || receipt.earlier >> (back - 1) & 1;
        if (!came || back >= receipt.newest || frame <= feed->confirmed_frame)
            continue;
        feed->confirmed_frame = frame;
        const SentFrame *sent = &feed->sent[frame % KEPT_FRAMES];
        for (int i = 0; feed->frame - frame < KEPT_FRAMES && i < sent->count; i++)
            feed->standings[sent->items[i].slot].confirmed = sent->items[i].version;
    }
}
