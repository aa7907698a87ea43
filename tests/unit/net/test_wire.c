#include "tests/support/unit.h"

#include "common/unused.h"
#include "game/engine/random.h"
#include "game/net/wire/packets.h"

enum { SLOTS = 40, IN_FLIGHT = 8 };

TEST(numbers_of_every_size_come_back) {
    static const int32_t NUMBERS[] = {0, 1, -1, 16383, 16384, -16385, INT32_MAX, INT32_MIN};
    Packet packet = {0};
    for (size_t i = 0; i < sizeof NUMBERS / sizeof *NUMBERS; i++)
        bits_put_signed(&packet, NUMBERS[i]);
    BitReader reader = {packet.bytes, packet_size(&packet)};
    for (size_t i = 0; i < sizeof NUMBERS / sizeof *NUMBERS; i++)
        assert_int_equal(bits_take_signed(&reader), NUMBERS[i]);
    assert_true(bits_are_used_up(&reader));
    bits_take(&reader, 8);
    assert_false(bits_are_used_up(&reader));
}

/* A server's records, a client's copy, and a network that loses and reorders. */
typedef struct {
    Random random;
    Record truth[SLOTS], copy[SLOTS];
    bool hidden[SLOTS];
    Ledger *ledger;
    Feed *feed;
    Replica replica;
    Packet flying[IN_FLIGHT];
    size_t sent_bytes;
} Sync;

static float interest_of(const void *context, int slot) {
    return ((const Sync *)context)->hidden[slot] ? INTEREST_HIDDEN : 1.0f / (float)(1 + slot % 4);
}

static void keep(void *context, int slot, const Record *record, int tick UNUSED) {
    ((Sync *)context)->copy[slot] = *record;
}

static void stir(Sync *sync) {
    int slot = (int)(random_next(&sync->random) % SLOTS);
    Record *record = &sync->truth[slot];
    uint32_t what = random_next(&sync->random) % 16, index = random_next(&sync->random);
    if (what == 0)
        record->count = (int)(index % 3 * (MAX_VALUES / 2));
    else if (what == 1)
        sync->hidden[slot] ^= true;
    else /* Some flip between two values, and so come back to what the client once had. */
        record->values[index % 20] = what < 8 ? (int32_t)what % 2 : (int32_t)index;
    ledger_put(sync->ledger, slot, record);
}

static void run_frame(Sync *sync, float loss) {
    Error err;
    Packet *packet = &sync->flying[random_next(&sync->random) % (loss > 0 ? IN_FLIGHT : 1)];
    if (packet->bit_count && random_unit(&sync->random) >= loss)
        assert_succeeds(replica_read(&sync->replica, packet->bytes, packet_size(packet),
                                     (RecordSink){keep, sync}, &err));
    if (random_unit(&sync->random) >= loss)
        feed_take_receipt(sync->feed, sync->replica.receipt);
    *packet = (Packet){0};
    frame_header_write(&(FrameHeader){feed_frame(sync->feed) + 1}, packet);
    feed_write(sync->feed, sync->ledger, (Interest){interest_of, sync}, packet);
    assert_in_range(packet_size(packet), 1, MAX_PACKET_BYTES);
    sync->sent_bytes += packet_size(packet);
}

static void check_copy(const Sync *sync) {
    for (int slot = 0; slot < SLOTS; slot++) {
        int count = sync->hidden[slot] ? 0 : sync->truth[slot].count;
        assert_int_equal(sync->copy[slot].count, count);
        assert_memory_equal(sync->copy[slot].values, sync->truth[slot].values,
                            count * sizeof(int32_t));
    }
}

TEST(a_copy_catches_up_through_any_loss_within_its_budget_and_then_costs_nothing) {
    enum { STORMY_FRAMES = 300, CALM_FRAMES = 40, HEADER_BYTES = 6 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        Sync *sync = calloc(1, sizeof *sync);
        assert_non_null(sync);
        *sync = (Sync){{seed}, .ledger = ledger_new(), .feed = feed_new()};
        for (int frame = 0; frame < STORMY_FRAMES; frame++) {
            for (int i = 0; i < 60; i++)
                stir(sync);
            run_frame(sync, 0.05f * (float)(1 + seed % 16));
        }
        assert_in_range(sync->sent_bytes, 1, STORMY_FRAMES * FRAME_BUDGET_BYTES);
        for (int frame = 0; frame < CALM_FRAMES; frame++)
            run_frame(sync, 0);
        check_copy(sync);
        assert_in_range(packet_size(&sync->flying[0]), 1, HEADER_BYTES);
        replica_free(&sync->replica);
        feed_free(&sync->feed);
        ledger_free(&sync->ledger);
        free(sync);
    }
}

TEST(inputs_come_back_and_no_part_of_a_packet_passes_for_one) {
    InputPacket sent = {{77, 0xfffffff5}, 123456, 9, 4000, 3, {{1, 2, 3, 4}, {1, 2, 0, 4}, {255}}};
    InputPacket read = {0};
    Packet packet = {0};
    Error err;
    input_packet_write(&sent, 4, &packet);
    assert_succeeds(input_packet_read(packet.bytes, packet_size(&packet), 4, &read, &err));
    assert_memory_equal(&read, &sent, sizeof sent);
    for (size_t size = 0; size <= packet_size(&packet) + 1; size++)
        if (size != packet_size(&packet))
            assert_fails_with(input_packet_read(packet.bytes, size, 4, &read, &err), "malformed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_of_every_size_come_back),
        cmocka_unit_test(
            a_copy_catches_up_through_any_loss_within_its_budget_and_then_costs_nothing),
        cmocka_unit_test(inputs_come_back_and_no_part_of_a_packet_passes_for_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
