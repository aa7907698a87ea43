#include "tests/support/unit.h"

#include "common/memory.h"
#include "updater/client/journal.h"
#include "updater/format/step.h"

#define HEAD "notgit-manifest 1\nrelease\tracer\t3\n"
#define HASH "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
#define FILE_LINE(path)                                                                            \
    "file\t" path "\t644\talways\t0\t" HASH "\td41d8cd98f00b204e9800998ecf8427e\n"

static const char SAMPLE[] = HEAD "folder\tbin\n"
                                  "file\tbin/racer\t755\tonce\t5000000000\t" HASH
                                  "\td41d8cd98f00b204e9800998ecf8427e\t9\t" HASH
                                  "\n" FILE_LINE("caf\xc3\xa9 #1") "link\tstart\tbin/racer\n";

static bool parse(const char *text, Manifest *out, Error *err) {
    AUTO(buffer_free) Buffer copy = {0};
    buffer_append_text(&copy, text);
    manifest_free(out);
    return manifest_parse(&copy, out, err);
}

TEST(a_manifest_reads_back_as_it_was_written) {
    Error err;
    AUTO(manifest_free) Manifest manifest = {0};
    assert_succeeds(parse(SAMPLE, &manifest, &err));
    const Entry *program = manifest_find(&manifest, "bin/racer");
    assert_true(program->executable && program->once);
    assert_int_equal(program->content.plain.size, 5000000000);
    assert_int_equal(content_on_wire(&program->content)->size, 9);
    AUTO(buffer_free) Buffer text = {0};
    manifest_format(&manifest, &text);
    assert_string_equal(text.data, SAMPLE);
}

TEST(a_manifest_cannot_reach_outside_its_folder) {
    static const char *const CASES[][2] = {
        {HEAD FILE_LINE("../a"), "leaves the folder"},
        {HEAD FILE_LINE("/etc/a"), "leaves the folder"},
        {HEAD "folder\ta\n" FILE_LINE("a/../../b"), "leaves the folder"},
        {HEAD "folder\ta\n" FILE_LINE("a//b"), "plain form"},
        {HEAD FILE_LINE(""), "plain form"},
        {HEAD "folder\t.UPDATE\n", "belongs to the updater"},
        {HEAD FILE_LINE("a\x1b[2J"), "control character"},
        {HEAD FILE_LINE("a\xff"), "not UTF-8"},
        {HEAD FILE_LINE("a/b"), "not inside a folder"},
        {HEAD "link\ta\t.\n" FILE_LINE("a/b"), "not inside a folder"},
        {HEAD FILE_LINE("a") FILE_LINE("a"), "repeated"},
        {HEAD "link\ta\t/etc\n", "leaves the folder"},
        {HEAD "link\ta\tb/../..\n", "leaves the folder"},
        {HEAD "link\ta\t.\nlink\tb\ta/..\n", "leaves the folder"},
        {HEAD "link\ta\t./.update/state.json\n", "updater's folder"},
        {HEAD "link\ta\tb\nlink\tb\ta\n", "loop"},
        {HEAD "link\ta\t\n", "unusable"},
        {HEAD "folder\ta", "cut short"},
        {HEAD "device\ta\n", "line 3"},
        {"notgit-manifest 2\n", "newer version"},
        {"", "not in the notgit-manifest format"},
    };
    Error err;
    AUTO(manifest_free) Manifest manifest = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_fails_with(parse(CASES[i][0], &manifest, &err), CASES[i][1]);
    assert_succeeds(parse(HEAD "folder\ta\nlink\ta/up\t..\nlink\tb\ta/up/gone\n", &manifest, &err));
}

static void sign_pointer(const SecretKey *root, const SecretKey *named, const SecretKey *signer,
                         Buffer *out) {
    Pointer pointer = {{"racer", secret_key_public(root), secret_key_public(named), 7},
                       "stable",
                       .sequence = 4,
                       .version = 3,
                       .expires_s = 100};
    AUTO(buffer_free) Buffer lines = {0};
    delegation_sign(&pointer.delegation, root, &lines);
    buffer_truncate(out, 0);
    pointer_sign(&pointer, lines.data, signer, out);
}

TEST(no_byte_of_a_pointer_can_be_changed) {
    Error err;
    AUTO(secret_key_free) SecretKey root = secret_key_generate();
    AUTO(secret_key_free) SecretKey signer = secret_key_generate();
    PublicKey pinned = secret_key_public(&root), other = secret_key_public(&signer);
    AUTO(buffer_free) Buffer text = {0};
    AUTO(pointer_free) Pointer pointer = {0};
    sign_pointer(&root, &signer, &signer, &text);
    assert_succeeds(pointer_parse(&text, &pinned, &pointer, &err));
    assert_int_equal(pointer.sequence, 4);
    assert_fails_with(pointer_parse(&text, &other, &pointer, &err), "another key");
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] ^= 1;
        assert_false(pointer_parse(&text, &pinned, &pointer, &err));
        text.data[i] ^= 1;
    }
    sign_pointer(&root, &signer, &root, &text);
    assert_fails_with(pointer_parse(&text, &pinned, &pointer, &err), "not valid");
}

TEST(a_new_signing_key_revokes_the_old_and_resets_the_count) {
    Error err;
    Pointer pointer = {.delegation.serial = 7, .sequence = 4};
    assert_succeeds(pointer_check_order(&pointer, 7, 4, &err));
    assert_fails_with(pointer_check_order(&pointer, 7, 5, &err), "downgrade");
    assert_fails_with(pointer_check_order(&pointer, 8, 1, &err), "older key");
    assert_succeeds(pointer_check_order(&pointer, 6, INT64_MAX, &err));
}

static bool parse_manifest(Buffer *text, Error *err) {
    AUTO(manifest_free) Manifest manifest = {0};
    return manifest_parse(text, &manifest, err);
}

static bool parse_step(Buffer *text, Error *err) {
    AUTO(step_free) Step step = {0};
    return step_parse(text, &step, err);
}

static bool parse_journal(Buffer *text, Error *err) {
    AUTO(journal_free) Journal journal = {0};
    buffer_append(&journal.text, text->data, text->size);
    return journal_parse(&journal, err);
}

/* A cut is never taken for the whole, and no changed byte does worse than give an error. */
static void mangle(const char *sample, bool (*parser)(Buffer *, Error *), bool cuts_show) {
    static const char REPLACEMENTS[] = "\t\n\0/-9\"[\xff";
    size_t size = strlen(sample);
    for (size_t at = 0; at <= size; at++) {
        for (size_t i = 0; i < sizeof REPLACEMENTS; i++) {
            AUTO(buffer_free) Buffer text = {0};
            bool is_cut = i == sizeof REPLACEMENTS - 1;
            buffer_append(&text, sample, is_cut ? at : size);
            if (!is_cut && at < size)
                text.data[at] = REPLACEMENTS[i];
            Error err = {""};
            bool parsed = parser(&text, &err);
            assert_true(parsed || err.message[0]);
            if (at == size || (is_cut && cuts_show))
                assert_int_equal(parsed, at == size);
        }
    }
}

TEST(damaged_documents_give_errors) {
    mangle(SAMPLE, parse_manifest, false);
    mangle("kerbside-journal 1\n20250101-000000\nremove\ta/b\t-\t" HASH "\t5\t99\n"
           "put\tc\textra-1\t-\t-1\t0\nend\n",
           parse_journal, true);
    Commit commit = {2, 1000, "Two"};
    Patch patch = {.to.size = 5, .patch.size = 2};
    AUTO(buffer_free) Buffer step = {0};
    step_format(&(Step){2, .has_previous = true, .commits = {&commit, 1}, .patches = {&patch, 1}},
                &step);
    mangle(step.data, parse_step, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_manifest_reads_back_as_it_was_written),
        cmocka_unit_test(a_manifest_cannot_reach_outside_its_folder),
        cmocka_unit_test(no_byte_of_a_pointer_can_be_changed),
        cmocka_unit_test(a_new_signing_key_revokes_the_old_and_resets_the_count),
        cmocka_unit_test(damaged_documents_give_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
