/* Packets of state, into a player's copy of a race, which is then run and snapshotted. The first
 * byte chooses cars or karts. */
#include "game/net/client/playhead.h"
#include "tests/fuzz/packets.h"
#include "tests/support/hosted.h"
#include "tests/support/scene.h"

/* Small, since each try sets a race up. */
static const ExtraFile RING[] = {
    {"tracks", "ring",
     "{'name': 'Ring', 'width_m': 16, 'gates': 3, 'points': [{'at': [0, 0, 0]}, {'at': [50, 0, 0]},"
     "{'at': [50, 80, 0]}, {'at': [-50, 80, 0]}, {'at': [-50, 0, 0]}]}"},
    {0},
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Assets *assets;
    static Hosted races[2];
    if (!assets) {
        assets = scene_assets(RING);
        hosted_open(&races[0], assets, (GameSettings){"race", "ring", 1, 2, AI_EASY}, 1);
        hosted_open(&races[1], assets, (GameSettings){"kart", "lagoon", 1, 2, AI_EASY}, 1);
    }
    Reader all = {bytes, size};
    uint8_t kind;
    reader_copy(&all, &kind, 1);
    const Hosted *hosted = &races[kind % 2];
    AUTO(race_mirror_free)
    RaceMirror *mirror = race_mirror_new(&(RaceMirrorDef){assets, hosted->course, &hosted->lineup});
    AUTO(playhead_free) Playhead playhead = {&RACE_MIRROR, mirror};
    Error err;
    while (all.left > 0) {
        Reader packet = next_packet(&all);
        if (!playhead_receive(&playhead, packet.bytes, packet.left, &err))
            break;
        playhead_advance(&playhead, 2.5 / TICKS_PER_SECOND, (InputSource){0});
        playhead_write(&playhead, &(Packet){0});
        race_mirror_snapshot(mirror, 0);
    }
    return 0;
}
