#include "tests/support/unit.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "common/hash.h"
#include "common/http.h"
#include "common/json.h"
#include "common/text.h"

TEST(errors_gain_context_and_stay_printable) {
    Error err;
    error_format(&err, "bad name %s", "a\x1b[2J\n\xff\u00e9");
    error_prepend(&err, "loading %s", "x.json");
    assert_string_equal(err.message, "loading x.json: bad name a?[2J??\u00e9");
}

TEST(integers_are_parsed_strictly) {
    int64_t value = 0;
    assert_true(text_to_integer("-42", &value));
    assert_int_equal(value, -42);
    const char *refused[] = {"", "-", " 1", "+1", "1x", "1.0", "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(text_to_integer(refused[i], &value));
}

TEST(edit_distance_counts_a_swap_as_one) {
    assert_int_equal(text_edit_distance("mass", "msas"), 1);
    assert_int_equal(text_edit_distance("Mass", "mass"), 0);
    assert_int_equal(text_edit_distance("kitten", "sitting"), 3);
}

TEST(hashes_match_the_published_vectors) {
    char hex[SHA256_HEX_SIZE];
    Sha256 digest = sha256_of("abc", 3), decoded;
    assert_string_equal(hex_encode(digest.bytes, SHA256_BYTES, hex),
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assert_true(hex_decode(hex, decoded.bytes, SHA256_BYTES));
    assert_true(sha256_equal(&digest, &decoded));
    AUTO(hasher_free) Hasher md5 = hasher_start(HASH_MD5);
    hasher_add(&md5, "abc", 3);
    hasher_finish(&md5, digest.bytes);
    assert_string_equal(hex_encode(digest.bytes, MD5_BYTES, hex),
                        "900150983cd24fb0d6963f7d28e17f72");
}

static bool parses(const char *text, Error *err) {
    AUTO_JSON json_t *json = NULL;
    return json_parse(text, strlen(text), &json, err);
}

TEST(json_errors_name_the_line_and_the_cause) {
    Error err;
    assert_succeeds(parses("\xef\xbb\xbf{\r\n\"a\": \"[[\\\"\"}\r\n", &err));
    assert_fails_with(parses("{\n\"a\": 1,\n}", &err), "line 3");
    assert_fails_with(parses("[1,]", &err), "remove the comma");
    assert_fails_with(parses("{// note\n}", &err), "no comments");
    assert_fails_with(parses("{\"a\": 1, \"a\": 2}", &err), "duplicate");
    char deep[JSON_MAX_DEPTH + 2] = "";
    memset(deep, '[', JSON_MAX_DEPTH + 1);
    assert_fails_with(parses(deep, &err), "nested more than 64");
}

TEST(files_are_replaced_whole_and_read_within_a_limit) {
    Error err;
    char folder[] = "/tmp/kerbside-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    AUTO_FREE char *path = text_format("%s/utf16.json", folder);
    static const char UTF16[] = "\xff\xfe[\0\x37\0]\0";
    assert_succeeds(file_replace(AT_FDCWD, path, UTF16, sizeof UTF16 - 1, 0600, &err));
    AUTO_JSON json_t *json = NULL;
    assert_fails_with(json_read_file(AT_FDCWD, path, 4, &json, &err), "the limit is 4");
    assert_succeeds(json_read_file(AT_FDCWD, path, 100, &json, &err));
    assert_int_equal(json_integer_value(json_array_get(json, 0)), 7);
    assert_fails_with(folder_create(AT_FDCWD, path, 0700, &err), "Not a directory");
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0); /* fails if a staging file was left */
}

/* Only the address is judged here. Nothing is sent. */
static bool may_get_secrets(const char *url, bool consent) {
    Error err;
    AUTO(http_handle_free) CURL *handle = http_handle_new(url);
    return http_handle_protect(handle, url, consent, &err);
}

TEST(secrets_need_tls_or_loopback_or_consent) {
    assert_true(may_get_secrets("https://game.invalid/p", false));
    assert_true(may_get_secrets("http://127.0.0.1:8080/p", false));
    assert_true(may_get_secrets("http://[::1]/p", false));
    assert_true(may_get_secrets("http://game.invalid/p", true));
    assert_false(may_get_secrets("http://game.invalid/p", false));
    assert_false(may_get_secrets("http://127.0.0.1.invalid/p", false));
    assert_false(may_get_secrets("http://localhost@game.invalid/p", false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_gain_context_and_stay_printable),
        cmocka_unit_test(integers_are_parsed_strictly),
        cmocka_unit_test(edit_distance_counts_a_swap_as_one),
        cmocka_unit_test(hashes_match_the_published_vectors),
        cmocka_unit_test(json_errors_name_the_line_and_the_cause),
        cmocka_unit_test(files_are_replaced_whole_and_read_within_a_limit),
        cmocka_unit_test(secrets_need_tls_or_loopback_or_consent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
