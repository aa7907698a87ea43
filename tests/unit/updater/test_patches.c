#include "tests/support/unit.h"

#include <unistd.h>

#include "common/file.h"
#include "common/memory.h"
#include "updater/client/chains.h"
#include "updater/format/pack.h"
#include "updater/format/patch.h"

enum { MIB = 1 << 20 };

static void append_noise(Buffer *out, size_t size, uint64_t seed) {
    char *bytes = buffer_extend(out, size);
    for (size_t i = 0; i < size; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        bytes[i] = (char)(seed >> 56);
    }
}

static PatchFile in_memory(const Buffer *bytes) {
    Error err;
    PatchFile file = {.size = bytes->size};
    assert_succeeds(fd_from_bytes(buffer_text(bytes), bytes->size, &file.fd, &err));
    return file;
}

static void close_file(PatchFile *file) {
    fd_close(&file->fd);
}

static Blob blob_of(const Buffer *bytes) {
    return (Blob){sha256_of(buffer_text(bytes), bytes->size), bytes->size};
}

static bool apply(const Buffer *base, const Buffer *patch, const Buffer *target, Error *err) {
    AUTO(close_file) PatchFile base_file = in_memory(base);
    AUTO(close_file) PatchFile patch_file = in_memory(patch);
    AUTO(sink_free) Sink sink = sink_to(-1, NULL);
    Blob expected = blob_of(target);
    return patch_apply(base_file.fd, patch_file, &expected, &sink, err);
}

/* Also proves that the patch gives the target back. */
static void make(const Buffer *base, const Buffer *target, Buffer *patch) {
    Error err;
    AUTO(close_file) PatchFile base_file = in_memory(base);
    AUTO(close_file) PatchFile target_file = in_memory(target);
    AUTO(sink_free) Sink sink = sink_to(-1, NULL);
    buffer_truncate(patch, 0);
    sink.buffer = patch;
    assert_succeeds(patch_make(base_file, target_file, &sink, &err));
    assert_succeeds(apply(base, patch, target, &err));
}

TEST(patches_work_at_every_edge_of_a_segment) {
    static const size_t SIZES[][2] = {{0, 0},
                                      {0, 1},
                                      {1, 0},
                                      {9, 9},
                                      {PATCH_SEGMENT_BYTES, PATCH_SEGMENT_BYTES + 1},
                                      {PATCH_WINDOW_BYTES + 1, PATCH_SEGMENT_BYTES - 1}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        AUTO(buffer_free) Buffer base = {0};
        AUTO(buffer_free) Buffer target = {0};
        AUTO(buffer_free) Buffer patch = {0};
        append_noise(&base, SIZES[i][0], 1);
        append_noise(&target, SIZES[i][1], 1);
        make(&base, &target, &patch);
        assert_in_range(patch.size, 1, 200);
    }
}

TEST(data_that_moved_further_than_a_window_is_still_found) {
    AUTO(buffer_free) Buffer base = {0};
    AUTO(buffer_free) Buffer target = {0};
    AUTO(buffer_free) Buffer patch = {0};
    append_noise(&base, 21 * MIB + 5, 1);
    append_noise(&base, 17 * MIB, 2);
    append_noise(&target, 17 * MIB, 2);
    target.data[MIB] ^= 1;
    make(&base, &target, &patch);
    assert_in_range(patch.size, 1, 5000);
}

TEST(a_window_can_lie_past_4_gib) {
    /* One segment that copies four bytes from the offset 5 << 30. */
    static const char PATCH[] = "notgit-patch 1\n"
                                "\0\0\0\x40\1\0\0\0"
                                "\4\0\0\0"
                                "\4\0\0\0"
                                "\0\0\0\0";
    Error err;
    AUTO(close_file) PatchFile base = in_memory(&(Buffer){0});
    AUTO(close_file) PatchFile patch = in_memory(&(Buffer){(char *)PATCH, sizeof PATCH - 1});
    assert_int_equal(pwrite(base.fd, "here", 4, (off_t)5 << 30), 4);
    AUTO(sink_free) Sink sink = sink_to(-1, NULL);
    assert_succeeds(patch_apply(base.fd, patch, &(Blob){sha256_of("here", 4), 4}, &sink, &err));
}

TEST(a_damaged_patch_or_a_wrong_base_never_passes) {
    Error err;
    AUTO(buffer_free) Buffer base = {0};
    AUTO(buffer_free) Buffer target = {0};
    AUTO(buffer_free) Buffer patch = {0};
    append_noise(&base, 3000, 1);
    append_noise(&target, 20, 2);
    append_noise(&target, 3000, 1);
    make(&base, &target, &patch);
    for (size_t i = 0; i < patch.size; i++) {
        patch.data[i] ^= (char)0xff;
        assert_false(apply(&base, &patch, &target, &err));
        patch.data[i] ^= (char)0xff;
    }
    base.data[100] ^= 1;
    assert_fails_with(apply(&base, &patch, &target, &err), "damaged");
    patch.data[strlen("notgit-patch ")] = '2';
    assert_fails_with(apply(&base, &patch, &target, &err), "notgit-patch format 2");
}

TEST(a_packed_file_cannot_unpack_to_more_than_was_signed) {
    Error err;
    AUTO(buffer_free) Buffer zeros = {0};
    AUTO(buffer_free) Buffer packed = {0};
    memset(buffer_extend(&zeros, 10 * MIB), 0, 10 * MIB);
    pack_bytes(&zeros, &packed);
    AUTO(close_file) PatchFile file = in_memory(&packed);
    AUTO(sink_free) Sink sink = sink_to(-1, NULL);
    Content content = {blob_of(&zeros), blob_of(&packed)};
    assert_succeeds(unpack_content(file.fd, &content, &sink, &err));
    content.plain.size = 1000;
    assert_fails_with(unpack_content(file.fd, &content, &sink, &err), "longer than the 1000");
    assert_int_equal(sink.size, 0);
}

static Blob named(char letter, uint64_t size) {
    return (Blob){sha256_of(&letter, 1), size};
}

TEST(the_cheapest_chain_wins_and_the_whole_file_beats_a_dear_one) {
    Patch newest_first[] = {
        {named('C', 0), named('D', 100), named('4', 90)},
        {named('C', 0), named('B', 100), named('3', 10)}, /* a revert */
        {named('B', 0), named('C', 100), named('2', 20)},
        {named('A', 0), named('B', 100), named('1', 30)},
        {named('X', 0), named('Y', 100), named('0', 1)},
    };
    AUTO(hash_index_free) HashIndex owned = {0};
    AUTO(chains_free) Chains chains = {0};
    hash_index_add(&owned, &newest_first[3].from.hash, 0);
    chains_build(&chains, &(PatchList){newest_first, COUNT_OF(newest_first)}, &owned);
    assert_int_equal(chains_find(&chains, &(Content){named('B', 100)}).bytes, 30);
    Chain to_c = chains_find(&chains, &(Content){named('C', 100)});
    assert_int_equal(to_c.count, 2);
    assert_ptr_equal(to_c.patches[0], &newest_first[3]);
    assert_int_equal(chains_find(&chains, &(Content){named('C', 100), named('z', 49)}).count, 0);
    assert_int_equal(chains_find(&chains, &(Content){named('D', 100)}).count, 0);
    assert_int_equal(chains_find(&chains, &(Content){named('Y', 100)}).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patches_work_at_every_edge_of_a_segment),
        cmocka_unit_test(data_that_moved_further_than_a_window_is_still_found),
        cmocka_unit_test(a_window_can_lie_past_4_gib),
        cmocka_unit_test(a_damaged_patch_or_a_wrong_base_never_passes),
        cmocka_unit_test(a_packed_file_cannot_unpack_to_more_than_was_signed),
        cmocka_unit_test(the_cheapest_chain_wins_and_the_whole_file_beats_a_dear_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
