/* The verbs that list and retire channels. */
#include <inttypes.h>

#include "common/json.h"
#include "common/text.h"
#include "updater/base/meter.h"
#include "updater/notgit/command.h"
#include "updater/notgit/keys.h"
#include "updater/notgit/publish.h"

bool verb_channels(Command *command, Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!command_channels(command, &channels, err))
        return false;
    json_t *rows = json_array();
    report(command, "{so}", "channels", rows);
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        if (!store_load_pointer(&command->repo.store, channels.items[i], &head, err))
            return false;
        const Pointer *pointer = &head.pointer;
        json_array_append_new(rows, json_pack("{ss sI sI sb}", "name", pointer->channel, "version",
                                              (json_int_t)pointer->version, "expires",
                                              (json_int_t)pointer->expires_s, "retired",
                                              pointer->retired));
        say(command, "%-12s version %" PRId64 ", signed until %s%s\n", pointer->channel,
            pointer->version, label_time(pointer->expires_s).text,
            pointer->retired ? "; retired, follows " DEFAULT_CHANNEL : "");
    }
    publish_warn_of_expiry(&command->repo);
    return true;
}

bool verb_retire(Command *command, Error *err) {
    const char *channel = command->arguments[0];
    AUTO(secret_key_free) SecretKey signer = {0};
    if (!command_check_channel(command, channel, err) ||
        !keys_load_signer(&command->repo, &signer, err) ||
        !publish_retirement(&command->repo, channel, &signer, err))
        return false;
    report(command, "{ss sb}", "channel", channel, "retired", true);
    say(command,
        "Retired the channel %s. Its players now get what is on " DEFAULT_CHANNEL ".\n"
        "A commit or a promotion to it opens it again.\n",
        channel);
    return true;
}
