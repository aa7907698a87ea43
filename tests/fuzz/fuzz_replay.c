/* An input is tried as a replay file, and as the inside of one, which its checksum would otherwise
 * keep out of reach. One that is accepted is set up as the verifier would, and raced a little. */
#include "tests/fuzz/fuzz.h"

#include <string.h>
#include <zlib.h>

#include "common/fields/binary.h"
#include "game/sim/content.h"
#include "game/sim/race/replay.h"

enum { TICKS_RACED = 8 };

static void race_a_little(const Replay *replay, const Assets *assets, const RaceSetup *setup) {
    AUTO(course_free) Course *course = course_new(setup->track);
    AUTO(race_free) Race *race = race_new(&(RaceDef){assets, course, setup, .unseen = true});
    for (size_t tick = 0; tick < TICKS_RACED && tick < replay->input_count; tick++)
        race_step(race, &replay->inputs[tick]);
}

static void try_file(const Buffer *file) {
    Error err;
    bool newer;
    AUTO(replay_free) Replay replay = {0};
    if (!replay_decode(file, &replay, &newer, &err))
        return;
    AUTO_JSON json_t *ghost = replay_ghost_json(&replay);
    static const char *pack;
    pack = pack ?: fuzz_file(FUZZ_PACK_FILE, fuzz_small_pack()->data, fuzz_small_pack()->size);
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    RaceSetup setup;
    if (library_open(&(LibraryDef){GAME_CATALOG, pack}, &library, &err) &&
        replay_add_content(&replay, library, &err) && library_load(library, &assets, &err) &&
        replay_setup(&replay.header, assets, &setup, &err) && replay.content)
        race_a_little(&replay, assets, &setup);
}

/* The header's JSON ends at the first zero byte. What follows is both the inputs and the poses. */
static Buffer body_of(const uint8_t *bytes, size_t size) {
    size_t text_size = strnlen((const char *)bytes, size), rest = size - text_size;
    const size_t sizes[] = {text_size, rest - rest % sizeof(Input),
                            rest - rest % sizeof(GhostPose)};
    Buffer body = {0};
    for (size_t section = 0; section < COUNT_OF(sizes); section++) {
        binary_put_u32(&body, (uint32_t)sizes[section]);
        buffer_append(&body, section ? bytes + size - sizes[section] : bytes, sizes[section]);
    }
    return body;
}

static Buffer file_of(const Buffer *body) {
    Buffer file = {0};
    buffer_append_text(&file, "KERBRPLY");
    binary_put_u32(&file, REPLAY_FORMAT_VERSION);
    binary_put_u32(&file, (uint32_t)body->size);
    size_t start = file.size;
    uLongf size = compressBound(body->size);
    compress2((Bytef *)buffer_extend(&file, size), &size, (const Bytef *)body->data, body->size,
              Z_NO_COMPRESSION);
    buffer_truncate(&file, start + size);
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    AUTO(buffer_free) Buffer input = fuzz_buffer(bytes, size);
    AUTO(buffer_free)
    Buffer body = size && bytes[0] == '{' ? body_of(bytes, size) : fuzz_buffer(bytes, size);
    AUTO(buffer_free) Buffer file = file_of(&body);
    try_file(&input);
    try_file(&file);
    return 0;
}
