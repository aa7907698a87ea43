/* A centre line as import-track takes it, all the way to the track's file. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/text.h"
#include "game/tools/import/track_import.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Error err;
    AUTO_JSON json_t *report = NULL;
    AUTO_FREE char *output = text_format("%s/fuzzed-%d.json", getenv("TMPDIR") ?: "/tmp", getpid());
    if (!track_import(fuzz_file(FUZZ_INPUT_FILE, bytes, size), output, &report, &err))
        return 0;
    assert(json_number_value(json_object_get(report, "length_m")) > 0);
    unlink(output);
    return 0;
}
