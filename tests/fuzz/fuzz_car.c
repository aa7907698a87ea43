/* A car's file as a player adds it. One that is accepted can be driven. */
#include "tests/fuzz/fuzz.h"

#include "game/sim/content.h"
#include "game/sim/dyno/dyno_pad.h"

enum { TICKS_DRIVEN = 24 };

static void drive(const Car *car) {
    AUTO(dyno_pad_free) DynoPad *pad = dyno_pad_new(car, NULL);
    dyno_pad_launch(pad, 15);
    for (int tick = 0; tick < TICKS_DRIVEN; tick++)
        dyno_pad_step(pad, (Input){INPUT_FULL_STEER, INPUT_FULL_PEDAL, 0, BUTTON_NITRO});
    assert(isfinite(vec3_length(pad->travel_m)));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *pack;
    pack = pack ?: fuzz_file(FUZZ_PACK_FILE, fuzz_small_pack()->data, fuzz_small_pack()->size);
    Error err;
    AUTO(buffer_free) Buffer text = fuzz_buffer(bytes, size);
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    bool opened = library_open(&(LibraryDef){GAME_CATALOG, pack}, &library, &err);
    assert(opened);
    library_add_text(library, &CAR_KIND, "fuzzed", text.data);
    if (library_load(library, &assets, &err))
        drive(assets_find(assets, &CAR_KIND, "fuzzed"));
    return 0;
}
