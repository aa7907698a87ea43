/* A manifest that is accepted stays inside the folder, and is written back as one that is equal. */
#include "tests/fuzz/fuzz.h"

#include <string.h>

#include "updater/format/manifest.h"

static void check_paths(const Manifest *manifest) {
    for (size_t i = 0; i < manifest->count; i++) {
        const char *path = manifest->entries[i].path;
        assert(path[0] != '/' && strncmp(path, "../", 3) != 0 && !strstr(path, "/../"));
        assert(manifest_find(manifest, path) == &manifest->entries[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Error err;
    AUTO(buffer_free) Buffer text = fuzz_buffer(bytes, size);
    AUTO(manifest_free) Manifest manifest = {0};
    if (!manifest_parse(&text, &manifest, &err))
        return 0;
    check_paths(&manifest);
    AUTO(buffer_free) Buffer written = {0};
    AUTO(manifest_free) Manifest again = {0};
    manifest_format(&manifest, &written);
    bool parsed = manifest_parse(&written, &again, &err);
    assert(parsed);
    for (ManifestWalk walk = {&manifest, &again}; manifest_walk_next(&walk);)
        assert(entry_equal(walk.old, walk.new));
    return 0;
}
