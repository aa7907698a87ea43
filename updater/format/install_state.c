#include "updater/format/install_state.h"

#include <stdlib.h>

#include "common/json.h"
#include "common/text.h"

static const char FORMAT[] = "kerbside-install";
enum { FORMAT_VERSION = 1, MAX_STATE_BYTES = 1 << 20 };

void install_state_free(InstallState *state) {
    free(state->url);
    text_list_free(&state->mirrors);
    text_list_free(&state->publisher_mirrors);
    json_decref(state->sequences);
    *state = (InstallState){0};
}

static bool take_release(const json_t *json, InstalledRelease *out) {
    if (!json || json_is_null(json))
        return true;
    Error ignored;
    out->version = json_integer_value(json_object_get(json, "version"));
    return out->version > 0 &&
           text_store(out->channel, NAME_SIZE, json_text_at(json, "channel", "")) &&
           name_check("channel", out->channel, &ignored) &&
           content_from_json(json_object_get(json, "manifest"), &out->manifest);
}

static bool take_state(const json_t *json, InstallState *out, Error *err) {
    const char *product = json_text_at(json, "product", "");
    const char *channel = json_text_at(json, "channel", "");
    out->url = url_trimmed(json_text_at(json, "url", ""));
    out->key_serial = json_integer_value(json_object_get(json, "key_serial"));
    out->sequences = json_incref(json_object_get(json, "sequences"));
    out->rolled_back = json_is_true(json_object_get(json, "rolled_back"));
    text_store(out->product, NAME_SIZE, product);
    text_store(out->channel, NAME_SIZE, channel);
    if (!json_is_object(out->sequences) ||
        !text_list_add_json(&out->mirrors, json_object_get(json, "mirrors")) ||
        !text_list_add_json(&out->publisher_mirrors, json_object_get(json, "publisher_mirrors")) ||
        !take_release(json_object_get(json, "current"), &out->current) ||
        !take_release(json_object_get(json, "previous"), &out->previous))
        return error_set(err, "it is malformed");
    return url_check(out->url, err) && name_check("product", product, err) &&
           name_check("channel", channel, err) &&
           public_key_parse(json_text_at(json, "key", ""), &out->key, err);
}

bool install_state_read(int dir, const char *path, InstallState *out, bool *too_new, Error *err) {
    AUTO_JSON json_t *json = NULL;
    if (!json_read_file(dir, path, MAX_STATE_BYTES, &json, err))
        return false;
    if (too_new)
        *too_new = json_integer_value(json_object_get(json, "format_version")) > FORMAT_VERSION;
    if (header_check_json(json, FORMAT, FORMAT_VERSION, err) && take_state(json, out, err))
        return true;
    install_state_free(out);
    return error_wrap(err, "%s", path);
}

static json_t *release_to_json(const InstalledRelease *release) {
    if (!release->version)
        return json_null();
    return json_pack("{sI ss so}", "version", (json_int_t)release->version, "channel",
                     release->channel, "manifest", content_to_json(&release->manifest));
}

void install_state_format(const InstallState *state, Buffer *out) {
    char key[PUBLIC_KEY_TEXT_SIZE];
    AUTO_JSON json_t *json = header_json(FORMAT, FORMAT_VERSION);
    json_object_update_new(
        json, json_pack("{ss ss ss ss so so sI so so so sb}", "product", state->product, "url",
                        state->url, "key", public_key_format(&state->key, key), "channel",
                        state->channel, "mirrors", text_list_to_json(&state->mirrors),
                        "publisher_mirrors", text_list_to_json(&state->publisher_mirrors),
                        "key_serial", (json_int_t)state->key_serial, "sequences",
                        json_incref(state->sequences) ?: json_object(), "current",
                        release_to_json(&state->current), "previous",
                        release_to_json(&state->previous), "rolled_back", state->rolled_back));
    AUTO_FREE char *text = json_dumps(json, JSON_INDENT(2));
    buffer_printf(out, "%s\n", text);
}

bool install_state_check(const InstallState *state, const Pointer *pointer, Error *err) {
    const char *product = pointer->delegation.product;
    if (*state->product && !text_equal(product, state->product))
        return error_set(err, "it is for another product: %s, not %s", product, state->product);
    if (!text_equal(pointer->channel, state->channel))
        return error_set(err, "it is for another channel: %s, not %s", pointer->channel,
                         state->channel);
    int64_t sequence = json_integer_value(json_object_get(state->sequences, pointer->channel));
    return pointer_check_order(pointer, state->key_serial, sequence, err);
}

void install_state_observe(InstallState *state, const Pointer *pointer) {
    if (!state->sequences || pointer->delegation.serial != state->key_serial) {
        json_decref(state->sequences);
        state->sequences = json_object();
    }
    state->key_serial = pointer->delegation.serial;
    json_object_set_new(state->sequences, pointer->channel, json_integer(pointer->sequence));
    text_store(state->product, NAME_SIZE, pointer->delegation.product);
    text_list_free(&state->publisher_mirrors);
    for (size_t i = 0; i < pointer->mirrors.count; i++)
        text_list_add(&state->publisher_mirrors, pointer->mirrors.items[i]);
}
