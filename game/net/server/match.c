#include "game/net/server/match.h"

#include <string.h>

/* For this long a silent player's last input is held. Then nobody is at the controls. */
enum { HOLD_TICKS = TICKS_PER_SECOND };

struct Attendee {
    Attendee *next;
    Viewer viewer;
    PacketSink sink;
    Feed *feed;
    bool heard;
    int heard_tick, clock, wanted_tick;
    bool has_offset;
    int offset_ticks; /* the worst since the last frame */
    struct {
        int tick; /* plus 1, so that 0 is none */
        uint8_t bytes[MAX_INPUT_BYTES];
    } inputs[INPUT_RING_TICKS];
    int held_tick; /* likewise */
    uint8_t held[MAX_INPUT_BYTES] __attribute__((aligned));
};

struct Match {
    const GameMode *mode;
    void *game;
    Ledger *ledger;
    Attendee *attendees;
    bool running;
    int tick;
    unsigned beats; /* ticks of real time, whether it was running or not */
    int ticks_undriven[MAX_SEATS];
};

Match *match_new(const GameMode *mode, void *game) {
    Match *match = memory_zeroed(1, sizeof *match);
    *match = (Match){mode, game, ledger_new()};
    mode->begin(game, match->ledger);
    return match;
}

void match_free(Match **handle) {
    AUTO_FREE Match *match = STEAL(*handle);
    if (!match)
        return;
    while (match->attendees)
        match_dismiss(match, &(Attendee *){match->attendees});
    match->mode->close(match->game);
    ledger_free(&match->ledger);
}

Attendee *match_admit(Match *match, int seat, PacketSink sink) {
    Attendee *attendee = memory_zeroed(1, sizeof *attendee);
    *attendee = (Attendee){match->attendees, {seat, seat == NO_SEAT ? 0 : seat}, sink, feed_new()};
    return match->attendees = attendee;
}

void match_dismiss(Match *match, Attendee **handle) {
    AUTO_FREE Attendee *attendee = STEAL(*handle);
    if (!attendee)
        return;
    Attendee **link = &match->attendees;
    while (*link != attendee)
        link = &(*link)->next;
    *link = attendee->next;
    feed_free(&attendee->feed);
}

static bool check_packet(const Match *match, const Attendee *attendee, const InputPacket *packet,
                         Error *err) {
    if (packet->receipt.newest > feed_frame(attendee->feed))
        return error_set(err, "it confirmed a frame that was never sent");
    if (packet->first_tick + packet->count > match->tick + MAX_LEAD_TICKS)
        return error_set(err, "it sent inputs from more than a second in the future");
    for (int i = 0; i < packet->count; i++)
        if (!match->mode->input_is_possible(packet->inputs[i]))
            return error_set(err, "it sent an input that no controls can give");
    return true;
}

static void hold(Attendee *attendee, int tick, const uint8_t *input) {
    if (tick < attendee->held_tick)
        return;
    attendee->held_tick = tick + 1;
    memcpy(attendee->held, input, MAX_INPUT_BYTES);
}

static void take_inputs(const Match *match, Attendee *attendee, const InputPacket *packet) {
    for (int i = 0; i < packet->count; i++) {
        int tick = packet->first_tick + i;
        if (tick < match->tick) {
            hold(attendee, tick, packet->inputs[i]);
            continue;
        }
        attendee->inputs[tick % INPUT_RING_TICKS].tick = tick + 1;
        memcpy(attendee->inputs[tick % INPUT_RING_TICKS].bytes, packet->inputs[i], MAX_INPUT_BYTES);
    }
    if (packet->first_tick + packet->count > attendee->wanted_tick)
        attendee->wanted_tick = packet->first_tick + packet->count;
}

/* The packet's oldest new input was made just after the last packet that came, so this allows for
 * losses and for slow frames as well as for the journey. */
static void note_timing(const Match *match, Attendee *attendee, int clock) {
    int offset_ticks = match->tick - attendee->clock;
    if (clock <= attendee->clock)
        return;
    bool counts = attendee->heard && match->running;
    if (counts && (!attendee->has_offset || offset_ticks > attendee->offset_ticks))
        attendee->offset_ticks = offset_ticks;
    attendee->has_offset |= counts;
    attendee->clock = clock;
}

bool match_receive(Match *match, Attendee *attendee, const uint8_t *bytes, size_t size,
                   Error *err) {
    InputPacket packet = {0};
    if (!input_packet_read(bytes, size, match->mode->input_bytes, &packet, err) ||
        !check_packet(match, attendee, &packet, err))
        return false;
    feed_take_receipt(attendee->feed, packet.receipt);
    take_inputs(match, attendee, &packet);
    note_timing(match, attendee, packet.clock);
    attendee->viewer.watching = packet.watching;
    attendee->heard = true;
    attendee->heard_tick = match->tick;
    return true;
}

void match_start(Match *match) {
    match->running = true;
}

bool match_is_running(const Match *match) {
    return match->running;
}

static bool is_driving(const Match *match, const Attendee *attendee) {
    return attendee->viewer.seat != NO_SEAT && attendee->heard &&
           match->tick - attendee->heard_tick <= HOLD_TICKS;
}

bool match_seat_is_driven(const Match *match, int seat) {
    for (const Attendee *attendee = match->attendees; attendee; attendee = attendee->next)
        if (attendee->viewer.seat == seat && is_driving(match, attendee))
            return true;
    return false;
}

int match_ticks_undriven(const Match *match, int seat) {
    return match->ticks_undriven[seat];
}

static bool has_finished(const Match *match, int seat) {
    return match->mode->has_finished && match->mode->has_finished(match->game, seat);
}

static void step(Match *match) {
    const void *inputs[MAX_SEATS] = {0};
    int index = match->tick % INPUT_RING_TICKS;
    for (Attendee *attendee = match->attendees; attendee; attendee = attendee->next) {
        if (attendee->inputs[index].tick == match->tick + 1)
            hold(attendee, match->tick, attendee->inputs[index].bytes);
        /* One who has just come back leaves the car to the AI until their first input is due. */
        bool begun = attendee->held_tick > 0 || match->tick <= HOLD_TICKS;
        if (is_driving(match, attendee) && begun)
            inputs[attendee->viewer.seat] = attendee->held;
    }
    for (int seat = 0; seat < MAX_SEATS; seat++)
        match->ticks_undriven[seat] += !inputs[seat] && !has_finished(match, seat);
    match->mode->step(match->game, inputs);
    match->tick++;
}

typedef struct {
    const Match *match;
    Viewer viewer;
} Outlook;

static float interest_of(const void *context, int slot) {
    const Outlook *outlook = context;
    return outlook->match->mode->interest(outlook->match->game, outlook->viewer, slot);
}

static void send_frame(const Match *match, Attendee *attendee) {
    Packet packet = {0};
    frame_header_write(&(FrameHeader){feed_frame(attendee->feed) + 1, match->tick,
                                      attendee->wanted_tick, match->running, attendee->has_offset,
                                      attendee->offset_ticks},
                       &packet);
    attendee->has_offset = false;
    feed_write(attendee->feed, match->ledger,
               (Interest){interest_of, &(Outlook){match, attendee->viewer}}, &packet);
    attendee->sink.send(attendee->sink.context, &packet);
}

void match_tick(Match *match) {
    if (match->running)
        step(match);
    if (++match->beats % TICKS_PER_FRAME != 0)
        return;
    match->mode->publish(match->game, match->ledger);
    for (Attendee *attendee = match->attendees; attendee; attendee = attendee->next)
        send_frame(match, attendee);
}
