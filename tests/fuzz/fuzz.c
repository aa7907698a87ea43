#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "game/sim/content.h"

Buffer fuzz_buffer(const uint8_t *bytes, size_t size) {
    Buffer buffer = {0};
    buffer_append_text(&buffer, "");
    buffer_append(&buffer, bytes, size);
    return buffer;
}

const char *fuzz_file(int slot, const void *bytes, size_t size) {
    static struct {
        int fd;
        char path[32];
    } files[FUZZ_FILE_COUNT];
    if (!files[slot].path[0]) {
        files[slot].fd = memfd_create("fuzz", MFD_CLOEXEC);
        snprintf(files[slot].path, sizeof files[slot].path, "/proc/self/fd/%d", files[slot].fd);
    }
    bool written = ftruncate(files[slot].fd, 0) == 0 &&
                   pwrite(files[slot].fd, bytes, size, 0) == (ssize_t)size;
    assert(written);
    return files[slot].path;
}

const Buffer *fuzz_small_pack(void) {
    static Buffer pack;
    if (pack.size)
        return &pack;
    Error err;
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    bool loaded = content_open(SOURCE_DIR "/tests/data/frozen", false, &library, &err) &&
                  library_load(library, &assets, &err);
    assert(loaded);
    library_write_pack(library, assets, &pack);
    return &pack;
}
