/* Packets of inputs, into a race on a server. Whatever comes, its frames must stay within a packet.
 * One race runs on through many tries, since starting one costs far more than a try. */
#include <stdlib.h>

#include "common/unused.h"
#include "tests/fuzz/packets.h"
#include "tests/support/hosted.h"
#include "tests/support/scene.h"

enum { TRIES_A_RACE = 400 };

static void check_frame(UNUSED void *context, const Packet *packet) {
    if (packet_size(packet) > MAX_PACKET_BYTES)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Assets *assets;
    static Hosted hosted;
    static unsigned tries;
    if (!assets)
        assets = scene_assets(NULL);
    if (tries++ % TRIES_A_RACE == 0) {
        hosted_close(&hosted);
        hosted_open(&hosted, assets, (GameSettings){"kart", "lagoon", 1, 2, AI_EASY}, 1);
    }
    Attendee *attendee = match_admit(hosted.match, hosted.seats[0], (PacketSink){check_frame});
    Error err;
    for (Reader all = {bytes, size}; all.left > 0;) {
        Reader packet = next_packet(&all);
        if (!match_receive(hosted.match, attendee, packet.bytes, packet.left, &err))
            break;
        for (int tick = 0; tick < TICKS_PER_FRAME; tick++)
            match_tick(hosted.match);
    }
    match_dismiss(hosted.match, &attendee);
    return 0;
}
