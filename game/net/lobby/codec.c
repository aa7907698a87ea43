#include "game/net/lobby/codec.h"

#include <assert.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "game/net/protocol.h"

enum { PLAIN = 0, PACKED = 69 };

void lobby_encode(const json_t *message, Buffer *out) {
    AUTO(buffer_free) Buffer text = {0};
    json_append(&text, message);
    uLongf size = compressBound(text.size);
    AUTO_FREE Bytef *packed = memory_zeroed(size, 1);
    int status = compress(packed, &size, (const Bytef *)text.data, text.size);
    assert(status == Z_OK);
    bool packs = size < text.size;
    *buffer_extend(out, 1) = packs ? PACKED : PLAIN;
    buffer_append(out, packs ? (const char *)packed : text.data, packs ? size : text.size);
}

void lobby_decoder_free(LobbyDecoder *decoder) {
    if (decoder->stream)
        inflateEnd(decoder->stream);
    free(decoder->stream);
    buffer_free(&decoder->text);
    *decoder = (LobbyDecoder){decoder->max_bytes};
}

static bool is_space(uint8_t byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static bool too_long(const LobbyDecoder *decoder, Error *err) {
    return error_set(err, "a message is longer than %zu bytes", decoder->max_bytes);
}

/* Follows strings and brackets, which is enough to find the end. The parser judges the rest. */
static bool add_byte(LobbyDecoder *decoder, uint8_t byte, Error *err) {
    if (decoder->text.size == decoder->max_bytes)
        return too_long(decoder, err);
    if (decoder->depth == 0 && !is_space(byte) && (byte != '{' || decoder->ended))
        return error_set(err, "a message must be one JSON object");
    if (byte == PLAIN)
        return error_set(err, "a message began before the last one had ended");
    buffer_append(&decoder->text, &byte, 1);
    if (decoder->in_string) {
        decoder->in_string = decoder->escaped || byte != '"';
        decoder->escaped = !decoder->escaped && byte == '\\';
    } else if (byte == '"') {
        decoder->in_string = true;
    } else if (byte == '{' || byte == '[') {
        decoder->depth++;
    } else if (byte == '}' || byte == ']') {
        decoder->ended = --decoder->depth == 0;
    }
    return decoder->depth <= MAX_NESTING ||
           error_set(err, "a message is nested more than %d deep", MAX_NESTING);
}

static bool unpack(LobbyDecoder *decoder, const uint8_t **bytes, size_t *size, bool *whole,
                   Error *err) {
    z_stream *stream = decoder->stream;
    uint8_t chunk[1024];
    /* One byte past the limit is enough to know. */
    size_t allowed = decoder->max_bytes + 1 - stream->total_in;
    stream->next_in = *bytes;
    stream->avail_in = (uInt)(*size < allowed ? *size : allowed);
    do {
        stream->next_out = chunk;
        stream->avail_out = sizeof chunk;
        int status = inflate(stream, Z_NO_FLUSH);
        for (const uint8_t *byte = chunk; byte != stream->next_out; byte++)
            if (!add_byte(decoder, *byte, err))
                return false;
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return error_set(err, "a packed message is not a sound zlib stream");
        *whole = status == Z_STREAM_END;
    } while (!*whole && stream->avail_out == 0);
    *size -= stream->next_in - *bytes;
    *bytes = stream->next_in;
    return stream->total_in <= decoder->max_bytes || too_long(decoder, err);
}

/* A line break after a message is let pass, for those who send them from a script. */
static bool begin(LobbyDecoder *decoder, uint8_t byte, Error *err) {
    if (is_space(byte))
        return true;
    if (byte != PLAIN && byte != PACKED)
        return error_set(err, "a message starts with the byte %d, expected 0 or 69", byte);
    decoder->begun = true;
    if (byte == PLAIN)
        return true;
    decoder->stream = memory_zeroed(1, sizeof(z_stream));
    return inflateInit(decoder->stream) == Z_OK || error_set(err, "zlib could not start");
}

bool lobby_decode(LobbyDecoder *decoder, const uint8_t **bytes, size_t *size, json_t **message,
                  Error *err) {
    bool whole = false;
    *message = NULL;
    while (*size > 0 && !whole) {
        if (decoder->stream) {
            if (!unpack(decoder, bytes, size, &whole, err))
                return false;
            continue;
        }
        --*size;
        if (!(decoder->begun ? add_byte : begin)(decoder, *(*bytes)++, err))
            return false;
        whole = decoder->ended;
    }
    if (!whole)
        return true;
    bool parsed = json_parse(decoder->text.data, decoder->text.size, message, err);
    lobby_decoder_free(decoder);
    return parsed || error_wrap(err, "a message is not sound JSON");
}
