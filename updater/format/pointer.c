#include "updater/format/pointer.h"

#include <inttypes.h>
#include <string.h>

#include "common/json.h"
#include "common/text.h"

static const char FORMAT[] = "notgit-pointer";
enum { FORMAT_VERSION = 1 };

/* Signed with the statement, so that a signature of one kind cannot pass for the other. */
static const char DELEGATION_DOMAIN[] = "notgit-delegation 1\n";
static const char POINTER_DOMAIN[] = "notgit-pointer 1\n";

static void append_signed(const char *domain, const json_t *statement, const SecretKey *key,
                          Buffer *out) {
    AUTO(buffer_free) Buffer message = {0};
    buffer_append_text(&message, domain);
    json_append(&message, statement);
    Signature signature = signature_make(key, message.data, message.size);
    char hex[SIGNATURE_TEXT_SIZE];
    buffer_printf(out, "%s\n%s\n", message.data + strlen(domain),
                  hex_encode(signature.bytes, sizeof signature.bytes, hex));
}

static bool is_signed_by(const PublicKey *key, const char *domain, const char *statement,
                         const char *signature_hex) {
    Signature signature;
    AUTO_FREE char *message = text_format("%s%s", domain, statement);
    return hex_decode(signature_hex, signature.bytes, sizeof signature.bytes) &&
           signature_is_valid(&signature, key, message, strlen(message));
}

void delegation_sign(const Delegation *delegation, const SecretKey *root, Buffer *out) {
    char root_hex[PUBLIC_KEY_TEXT_SIZE], signer_hex[PUBLIC_KEY_TEXT_SIZE];
    AUTO_JSON json_t *statement =
        json_pack("{ss ss ss sI}", "product", delegation->product, "root",
                  public_key_format(&delegation->root, root_hex), "signer",
                  public_key_format(&delegation->signer, signer_hex), "serial",
                  (json_int_t)delegation->serial);
    append_signed(DELEGATION_DOMAIN, statement, root, out);
}

static bool take_name(const json_t *json, const char *key, char name[NAME_SIZE], Error *err) {
    const char *text = json_text_at(json, key, "");
    return name_check(key, text, err) && text_store(name, NAME_SIZE, text);
}

static bool take_count(const json_t *json, const char *key, int64_t *out, Error *err) {
    *out = json_integer_value(json_object_get(json, key));
    return (*out > 0 && *out < INT64_MAX / 2) || error_set(err, "its %s is out of range", key);
}

static bool take_delegation(char **rest, Delegation *out, Error *err) {
    const char *statement = line_take(rest), *signature = line_take(rest);
    AUTO_JSON json_t *json = NULL;
    if (!signature || !json_parse(statement, strlen(statement), &json, err) ||
        !public_key_parse(json_text_at(json, "root", ""), &out->root, err) ||
        !is_signed_by(&out->root, DELEGATION_DOMAIN, statement, signature))
        return error_set(err, "the root key's signature is not valid: it was altered or damaged");
    return take_name(json, "product", out->product, err) &&
           public_key_parse(json_text_at(json, "signer", ""), &out->signer, err) &&
           take_count(json, "serial", &out->serial, err);
}

bool delegation_parse(const char *lines, Delegation *out, Error *err) {
    AUTO_FREE char *copy = text_copy(lines);
    char *rest = copy;
    return take_delegation(&rest, out, err);
}

void pointer_sign(const Pointer *pointer, const char *delegation_lines, const SecretKey *signer,
                  Buffer *out) {
    AUTO_JSON json_t *statement =
        json_pack("{ss ss sI sI sI ss so so}", "product", pointer->delegation.product, "channel",
                  pointer->channel, "sequence", (json_int_t)pointer->sequence, "version",
                  (json_int_t)pointer->version, "expires", (json_int_t)pointer->expires_s,
                  "manifest", blob_hex(&pointer->manifest).text, "step",
                  content_to_json(&pointer->step), "mirrors", text_list_to_json(&pointer->mirrors));
    if (pointer->retired)
        json_object_set_new(statement, "retired", json_true());
    buffer_printf(out, "%s %d\n%s", FORMAT, FORMAT_VERSION, delegation_lines);
    append_signed(POINTER_DOMAIN, statement, signer, out);
}

static bool take_statement(const json_t *json, Pointer *out, Error *err) {
    if (!text_equal(json_text_at(json, "product", ""), out->delegation.product))
        return error_set(err, "its signing key belongs to another product");
    if (!hex_decode(json_text_at(json, "manifest", ""), &out->manifest, sizeof out->manifest) ||
        !content_from_json(json_object_get(json, "step"), &out->step) ||
        !text_list_add_json(&out->mirrors, json_object_get(json, "mirrors")) ||
        out->mirrors.count > MAX_MIRRORS)
        return error_set(err, "it is malformed");
    for (size_t i = 0; i < out->mirrors.count; i++)
        if (!url_check(out->mirrors.items[i], err))
            return false;
    out->retired = json_is_true(json_object_get(json, "retired"));
    return take_name(json, "channel", out->channel, err) &&
           take_count(json, "sequence", &out->sequence, err) &&
           take_count(json, "version", &out->version, err) &&
           take_count(json, "expires", &out->expires_s, err);
}

static bool check_root(const Delegation *delegation, const PublicKey *root, Error *err) {
    if (!root || public_key_equal(root, &delegation->root))
        return true;
    char found[FINGERPRINT_TEXT_SIZE], expected[FINGERPRINT_TEXT_SIZE];
    return error_set(err, "its signature is by another key: %s (product %s), not %s",
                     public_key_fingerprint(&delegation->root, found), delegation->product,
                     public_key_fingerprint(root, expected));
}

bool pointer_parse(const Buffer *text, const PublicKey *root, Pointer *out, Error *err) {
    AUTO_FREE char *copy = text_copy(buffer_text(text));
    if (copy[strspn(copy, " \t\r\n\xef\xbb\xbf")] == '<')
        return error_set(err, "it is a web page, not a signed release: check the address, and "
                              "whether this network wants you to sign in");
    char *rest = copy;
    if (!header_check(line_take(&rest), FORMAT, FORMAT_VERSION, err) ||
        !take_delegation(&rest, &out->delegation, err) || !check_root(&out->delegation, root, err))
        return false;
    const char *statement = line_take(&rest), *signature = line_take(&rest);
    if (!signature || (size_t)(rest - copy) != text->size ||
        !is_signed_by(&out->delegation.signer, POINTER_DOMAIN, statement, signature))
        return error_set(err, "its signature is not valid: it was altered or damaged");
    AUTO_JSON json_t *json = NULL;
    return json_parse(statement, strlen(statement), &json, err) && take_statement(json, out, err);
}

void pointer_free(Pointer *pointer) {
    text_list_free(&pointer->mirrors);
    *pointer = (Pointer){0};
}

bool pointer_check_order(const Pointer *pointer, int64_t serial, int64_t sequence, Error *err) {
    if (pointer->delegation.serial < serial)
        return error_set(err, "it is signed with an older key, which the publisher has replaced");
    /* A new key starts the count afresh, or a thief of the old one could end it for ever. */
    if (pointer->delegation.serial == serial && pointer->sequence < sequence)
        return error_set(err,
                         "it is older than one already seen (sequence %" PRId64 ", not %" PRId64
                         "): refusing a downgrade",
                         pointer->sequence, sequence);
    return true;
}
