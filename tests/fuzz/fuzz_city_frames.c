/* Packets of state, into a player's copy of a shared city, which is then run and snapshotted. Each
 * packet comes after two bytes of length. */
#include "common/fields/binary.h"
#include "game/net/city/city_mirror.h"
#include "game/net/client/playhead.h"
#include "tests/support/scene.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Assets *assets;
    static Town *town;
    if (!assets) {
        assets = scene_assets(NULL);
        town = town_new(assets_find(assets, &TOWN_KIND, "kerbside"));
    }
    AUTO(city_mirror_free) CityMirror *mirror = city_mirror_new(&(CityMirrorDef){assets, town});
    AUTO(playhead_free) Playhead playhead = {&CITY_MIRROR, mirror};
    Reader all = {bytes, size};
    Error err;
    while (all.left > 0) {
        uint16_t length;
        reader_copy(&all, &length, sizeof length);
        Reader packet = reader_take(&all, length < all.left ? length : all.left);
        if (!playhead_receive(&playhead, packet.bytes, packet.left, &err))
            break;
        playhead_advance(&playhead, 2.5 / TICKS_PER_SECOND, (InputSource){0});
        city_mirror_snapshot(mirror);
    }
    return 0;
}
