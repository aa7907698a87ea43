/* A pack holds this build's structs, so no file of seeds would stay valid. An input is a list of
 * changes to a real pack, whose checksum is then put right so that the reader goes on. */
#include "tests/fuzz/fuzz.h"

#include <string.h>

#include "common/hash.h"
#include "game/engine/data/pack.h"
#include "game/sim/content.h"

/* See docs/reference/formats.md. */
enum { CHECKSUM_AT = 48, HEADER_BYTES = 80 };

typedef struct {
    uint32_t place, value;
} Change;

static void try_pack(const Buffer *pack) {
    Error err;
    if (!pack_check(pack, GAME_CATALOG, &err))
        return;
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    const char *path = fuzz_file(FUZZ_INPUT_FILE, pack->data, pack->size);
    if (library_open(&(LibraryDef){GAME_CATALOG, path}, &library, &err))
        library_load(library, &assets, &err);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    AUTO(buffer_free) Buffer input = fuzz_buffer(bytes, size);
    try_pack(&input);

    const Buffer *real = fuzz_small_pack();
    AUTO(buffer_free) Buffer pack = fuzz_buffer((const uint8_t *)real->data, real->size);
    for (Change change; size >= sizeof change; bytes += sizeof change, size -= sizeof change) {
        memcpy(&change, bytes, sizeof change);
        size_t word = change.place % (pack.size / sizeof change.value);
        memcpy(pack.data + word * sizeof change.value, &change.value, sizeof change.value);
    }
    Sha256 checksum = sha256_of(pack.data + HEADER_BYTES, pack.size - HEADER_BYTES);
    memcpy(pack.data + CHECKSUM_AT, &checksum, sizeof checksum);
    try_pack(&pack);
    return 0;
}
