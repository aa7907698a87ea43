/* Lobby messages as bytes: 0 and a JSON object, or 69 and the same as a zlib stream. There is no
 * length, since both bodies mark their own end. */
#pragma once

#include <stdint.h>

#include "common/json.h"

/* Appends whichever form is shorter. */
void lobby_encode(const json_t *message, Buffer *out);

/* Set `max_bytes`, and leave the rest zero. */
typedef struct {
    size_t max_bytes; /* of one message, both packed and unpacked */
    bool begun, in_string, escaped, ended;
    int depth;
    Buffer text;
    struct z_stream_s *stream; /* while a packed message is under way */
} LobbyDecoder;

void lobby_decoder_free(LobbyDecoder *decoder);

/* Uses bytes up to the end of one message, and moves `bytes` and `size` past them. `message` stays
 * NULL if that takes more. After an error the stream cannot be read any further. */
bool lobby_decode(LobbyDecoder *decoder, const uint8_t **bytes, size_t *size, json_t **message,
                  Error *err);
