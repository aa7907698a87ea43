/* The lobby's decoder, and what a client makes of its messages. However the bytes are split, the
 * same messages must come out. */
#include <stdlib.h>
#include <string.h>

#include "game/net/client/news.h"

/* Appends each message's JSON to `heard`, and a mark for an error. */
static void decode(const uint8_t *bytes, size_t size, size_t piece_size, Buffer *heard) {
    AUTO(lobby_decoder_free) LobbyDecoder decoder = {MAX_REQUEST_BYTES};
    AUTO(lobby_close) Lobby *lobby = memory_zeroed(1, sizeof *lobby);
    lobby->link.fd = -1;
    for (const uint8_t *end = bytes + size; bytes < end;) {
        size_t left = (size_t)(end - bytes) < piece_size ? (size_t)(end - bytes) : piece_size;
        AUTO_JSON json_t *message = NULL;
        Error err;
        if (!lobby_decode(&decoder, &bytes, &left, &message, &err)) {
            buffer_append_text(heard, "!");
            return;
        }
        if (!message)
            continue;
        json_append(heard, message);
        news_take(lobby, message, &err);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    AUTO(buffer_free) Buffer whole = {0}, split = {0};
    decode(bytes, size, SIZE_MAX, &whole);
    decode(bytes, size, 1 + size % 7, &split);
    if (strcmp(buffer_text(&whole), buffer_text(&split)) != 0)
        abort();
    return 0;
}
