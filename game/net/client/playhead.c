#include "game/net/client/playhead.h"

#include <stdlib.h>
#include <string.h>

#include "game/engine/vec.h"

enum { TICKS_A_PACKET = 2, SPARE_TICKS = 1, JUMP_TICKS = 24, FIRST_SAMPLES = 4 };

/* Time runs this much faster or slower to close a gap, which nobody notices. */
#define MOST_SLEW 0.08
#define SLEW_PER_TICK 0.01

void playhead_free(Playhead *playhead) {
    replica_free(&playhead->replica);
}

bool playhead_receive(Playhead *playhead, const uint8_t *bytes, size_t size, Error *err) {
    Replica *replica = &playhead->replica;
    uint32_t had = replica->receipt.newest;
    if (!replica_read(replica, bytes, size, (RecordSink){playhead->type->take, playhead->mirror},
                      err))
        return false;
    if (replica->receipt.newest != had && replica->header.has_offset)
        playhead->offsets[playhead->offset_count++ % OFFSET_SAMPLES] = replica->header.offset_ticks;
    return true;
}

static void reconcile(Playhead *playhead) {
    int from = playhead->replica.header.tick;
    if (playhead->reconciled_frame == playhead->replica.header.frame)
        return;
    playhead->reconciled_frame = playhead->replica.header.frame;
    playhead->type->rewind(playhead->mirror, from);
    for (int tick = from; tick < playhead->tick; tick++)
        playhead->type->replay(playhead->mirror, playhead->inputs[tick % INPUT_RING_TICKS]);
    playhead->type->caught_up(playhead->mirror);
    playhead->tick = playhead->tick > from ? playhead->tick : from;
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* Enough for all but the worst few of the recent packets, so that one hitch costs nothing. */
static int usual_offset(const Playhead *playhead) {
    int sorted[OFFSET_SAMPLES];
    size_t count =
        playhead->offset_count < OFFSET_SAMPLES ? playhead->offset_count : OFFSET_SAMPLES;
    memcpy(sorted, playhead->offsets, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, compare_ints);
    return sorted[count * 15 / 16];
}

static void keep_time(Playhead *playhead, double ticks) {
    int word_tick = playhead->replica.header.tick;
    double wanted = playhead->wanted_ticks + ticks;
    if (playhead->offset_count > 0) {
        double behind = playhead->clock_ticks + usual_offset(playhead) + SPARE_TICKS - wanted;
        bool hurried = playhead->type->starts_at_once && playhead->offset_count <= FIRST_SAMPLES;
        if (behind > (hurried ? 1 : JUMP_TICKS))
            wanted += behind;
        else if (behind < -JUMP_TICKS)
            wanted -= ticks / 2;
        else
            wanted += ticks * fmax(-MOST_SLEW, fmin(behind * SLEW_PER_TICK, MOST_SLEW));
    }
    playhead->wanted_ticks = fmin(fmax(wanted, playhead->tick), word_tick + MAX_LEAD_TICKS);
}

void playhead_advance(Playhead *playhead, double seconds, InputSource source) {
    playhead->clock_ticks += seconds * TICKS_PER_SECOND;
    reconcile(playhead);
    if (!playhead->replica.header.running)
        return;
    keep_time(playhead, seconds * TICKS_PER_SECOND);
    uint8_t input[MAX_INPUT_BYTES] __attribute__((aligned)) = {0};
    if (source.read && playhead->tick < (int)playhead->wanted_ticks)
        source.read(source.context, input);
    for (; playhead->tick < (int)playhead->wanted_ticks; playhead->tick++) {
        if (!source.read)
            playhead->type->autopilot(playhead->mirror, input);
        memcpy(playhead->inputs[playhead->tick % INPUT_RING_TICKS], input, sizeof input);
        playhead->type->step(playhead->mirror, input);
    }
}

bool playhead_write(Playhead *playhead, Packet *packet) {
    const FrameHeader *header = &playhead->replica.header;
    int clock = (int)playhead->clock_ticks;
    if (clock < playhead->packet_clock + TICKS_A_PACKET)
        return false;
    playhead->packet_clock = clock;
    int first = header->wanted_tick > header->tick ? header->wanted_tick : header->tick;
    if (first < playhead->tick - MAX_INPUTS_A_PACKET)
        first = playhead->tick - MAX_INPUTS_A_PACKET;
    /* The newest goes even if it is late, since it is still the best that the server has. */
    if (first >= playhead->tick)
        first = playhead->tick > 0 ? playhead->tick - 1 : 0;
    InputPacket inputs = {playhead->replica.receipt, clock, playhead->watching, first,
                          playhead->tick - first};
    for (int i = 0; i < inputs.count; i++)
        memcpy(inputs.inputs[i], playhead->inputs[(first + i) % INPUT_RING_TICKS], MAX_INPUT_BYTES);
    input_packet_write(&inputs, playhead->type->input_bytes, packet);
    return true;
}

float playhead_blend(const Playhead *playhead) {
    return clampf((float)(playhead->wanted_ticks - playhead->tick), 0, 1);
}

bool playhead_is_stalled(const Playhead *playhead) {
    return playhead->tick >= playhead->replica.header.tick + MAX_LEAD_TICKS;
}
