/* An input is tried as a save, and as the JSON inside one, which its checksum would otherwise keep
 * out of reach. One that is accepted starts a city, which runs and saves again. */
#include "tests/fuzz/fuzz.h"

#include "common/hash.h"
#include "game/sim/city/career/save.h"
#include "tests/support/scene.h"

enum { TICKS_RUN = 3 };

static void resume(const CitySave *save) {
    static Assets *assets;
    static Town *town;
    assets = assets ?: scene_assets(NULL);
    town = town ?: town_new(assets_find(assets, &TOWN_KIND, "kerbside"));
    AUTO(city_free)
    City *city = city_new(
        &(CityDef){assets, town, .career = true, .story = true, .police = true, .unseen = true});
    career_begin(city, save);
    for (int tick = 0; tick < TICKS_RUN; tick++)
        city_step(city, &(CityInput){0});

    Error err;
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(city_save_free) CitySave *again = NULL;
    city_save_encode(city, &bytes);
    SaveVerdict verdict = city_save_decode(bytes.data, bytes.size, &again, &err);
    assert(verdict == SAVE_GOOD);
}

static void try_save(const void *bytes, size_t size) {
    Error err;
    AUTO(city_save_free) CitySave *save = NULL;
    if (city_save_decode(bytes, size, &save, &err) == SAVE_GOOD)
        resume(save);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_save(bytes, size);

    AUTO(buffer_free) Buffer covered = {0};
    buffer_printf(&covered, "%d\n", SAVE_FORMAT_VERSION);
    buffer_append(&covered, bytes, size);
    Sha256 checksum = sha256_of(covered.data, covered.size);
    char hex[SHA256_HEX_SIZE];
    AUTO(buffer_free) Buffer file = {0};
    buffer_printf(&file, "kerbside-save %d %s\n", SAVE_FORMAT_VERSION,
                  hex_encode(checksum.bytes, sizeof checksum.bytes, hex));
    buffer_append(&file, bytes, size);
    try_save(file.data, file.size);
    return 0;
}
