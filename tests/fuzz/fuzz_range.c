/* The first line is a file's size, and the rest a Range header. No answer reaches past the file. */
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>

#include "webd/releases/range.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    AUTO(buffer_free) Buffer text = fuzz_buffer(bytes, size);
    char *header = NULL;
    uint64_t total = strtoull(text.data, &header, 10) & INT64_MAX;
    Range range = range_parse(header + (*header == '\n'), total);
    if (range.status == 200)
        assert(range.offset == 0 && range.size == total);
    else if (range.status == 206)
        assert(range.size > 0 && range.offset < total && range.size <= total - range.offset);
    else
        assert(range.status == 416);
    return 0;
}
