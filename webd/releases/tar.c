#include "webd/releases/tar.h"

#include <string.h>
#include <sys/param.h>

typedef struct {
    char name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8];
    char type;
    char target[100], magic[8], unused[247];
} Header;

_Static_assert(sizeof(Header) == TAR_BLOCK_BYTES, "a header fills a block");

static const char ZEROS[2 * TAR_BLOCK_BYTES];

/* Octal where it fits, else big-endian binary with the top bit set. */
static void put_number(char *field, size_t width, uint64_t value) {
    if (value >> (3 * (width - 1)) == 0) {
        for (size_t i = width - 1; i-- > 0; value >>= 3)
            field[i] = (char)('0' + (value & 7));
        return;
    }
    for (size_t i = width; i-- > 1; value >>= 8)
        field[i] = (char)(value & 0xff);
    field[0] = (char)0x80;
}

static void append_block(Buffer *out, char type, const Entry *entry, int64_t time_s) {
    Header header = {.type = type, .magic = "ustar  "};
    const char *target = entry->target ?: "";
    memcpy(header.name, entry->path, MIN(strlen(entry->path), sizeof header.name));
    memcpy(header.target, target, MIN(strlen(target), sizeof header.target));
    put_number(header.mode, sizeof header.mode, entry_mode(entry));
    put_number(header.owner, sizeof header.owner, 0);
    put_number(header.group, sizeof header.group, 0);
    put_number(header.size, sizeof header.size, entry->content.plain.size);
    put_number(header.time, sizeof header.time, (uint64_t)MAX(time_s, 0));
    memset(header.checksum, ' ', sizeof header.checksum);
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof header; i++)
        sum += ((const unsigned char *)&header)[i];
    put_number(header.checksum, sizeof header.checksum - 1, sum);
    header.checksum[sizeof header.checksum - 2] = '\0';
    buffer_append(out, &header, sizeof header);
}

/* A name that a header has no room for goes before it, as an entry of its own. */
static void append_if_long(Buffer *out, char type, const char *text) {
    size_t size = strlen(text) + 1;
    if (size <= sizeof((Header){0}.name))
        return;
    append_block(out, type, &(Entry){.path = "././@LongLink", .content.plain.size = size}, 0);
    buffer_append(out, text, size);
    tar_append_padding(out, size);
}

void tar_append_header(Buffer *out, const Entry *entry, int64_t time_s) {
    static const char TYPES[] = {[ENTRY_FILE] = '0', [ENTRY_FOLDER] = '5', [ENTRY_LINK] = '2'};
    append_if_long(out, 'K', entry->target ?: "");
    append_if_long(out, 'L', entry->path);
    append_block(out, TYPES[entry->kind], entry, time_s);
}

void tar_append_padding(Buffer *out, uint64_t size) {
    buffer_append(out, ZEROS, -size % TAR_BLOCK_BYTES);
}

void tar_append_file(Buffer *out, const char *path, const Buffer *contents, int64_t time_s) {
    tar_append_header(out, &(Entry){.path = (char *)path, .content.plain.size = contents->size},
                      time_s);
    buffer_append(out, buffer_text(contents), contents->size);
    tar_append_padding(out, contents->size);
}

void tar_append_end(Buffer *out) {
    buffer_append(out, ZEROS, sizeof ZEROS);
}
