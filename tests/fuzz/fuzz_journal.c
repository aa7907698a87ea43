/* A journal that is accepted names nothing outside the game's folder. */
#include "tests/fuzz/fuzz.h"

#include <string.h>

#include "updater/client/journal.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Error err;
    AUTO(journal_free) Journal journal = {fuzz_buffer(bytes, size)};
    if (!journal_parse(&journal, &err))
        return 0;
    assert(!strchr(journal.backup_name, '/'));
    for (size_t i = 0; i < journal.count; i++) {
        const char *path = journal.entries[i].path;
        assert(path[0] != '/' && strncmp(path, "../", 3) != 0 && !strstr(path, "/../"));
        assert(!strchr(journal.entries[i].argument, '/'));
    }
    return 0;
}
