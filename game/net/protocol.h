/* What both ends of a connection agree on. docs/reference/multiplayer.md explains each limit. */
#pragma once

#include "game/sim/units.h"

enum {
    /* Raise it with any change to a message, a packet or a record that an older game would misread.
     */
    NET_PROTOCOL = 1,
    USUAL_PORT = 7269,

    MAX_SEATS = 16,
    NO_SEAT = -1,
    MAX_MEMBERS = 32, /* of one game, with its spectators */
    MAX_GAMES = 64,
    MAX_GUESTS = 256,

    MAX_REQUEST_BYTES = 16 << 10, /* both packed and unpacked */
    MAX_REPLY_BYTES = 256 << 10,
    MAX_NESTING = 8,
    MAX_NAME_LETTERS = 24,
    MAX_CHAT_LETTERS = 200,
    /* Letters take up to four bytes. */
    NET_NAME_BYTES = 4 * MAX_NAME_LETTERS + 4,
    CHAT_BYTES = 4 * MAX_CHAT_LETTERS + 4,
    GAME_PASSWORD_BYTES = 128,
    SEAT_KEY_BYTES = 33,
    TICKET_BYTES = 256,

    TICKS_PER_FRAME = 6,
    MAX_PACKET_BYTES = 1000,
    /* Of state. With the headers of IP, UDP and ENet, and the lobby, it stays under 10 kB/s. */
    FRAME_BUDGET_BYTES = 410,
    MAX_INPUT_BYTES = 16,
    MAX_INPUTS_A_PACKET = 48,
    /* A client stops this far past the last state that it has had. */
    MAX_LEAD_TICKS = TICKS_PER_SECOND,
    INPUT_RING_TICKS = 256,
};
