#include "updater/notgit/command.h"

#include <assert.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/meter.h"
#include "updater/notgit/channels.h"

void say(const Command *command, const char *format, ...) {
    if (command->options.json)
        return;
    meter_clear();
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

void say_only_commits_go(const Command *command) {
    say(command,
        "No file was new. Only commits are sent: 'notgit status' lists what is uncommitted.\n");
}

void report(Command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *keys = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    assert(keys);
    json_object_update_new(command->result, keys);
}

static bool list_every_channel(const Command *command, TextList *out, Error *err) {
    if (!store_list_channels(&command->repo.store, out, err))
        return false;
    return out->count > 0 ||
           error_set(err, "nothing has been committed yet: run 'notgit commit -m TEXT'");
}

bool command_check_channel(const Command *command, const char *channel, Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!name_check("channel", channel, err) || !list_every_channel(command, &channels, err))
        return false;
    if (text_list_has(&channels, channel))
        return true;
    AUTO(buffer_free) Buffer names = {0};
    for (size_t i = 0; i < channels.count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", channels.items[i]);
    return error_set(err, "there is no channel %s; the store has %s", channel, buffer_text(&names));
}

bool command_channels(const Command *command, TextList *out, Error *err) {
    const char *wanted = command->options.channel;
    if (!wanted)
        return list_every_channel(command, out, err);
    text_list_add(out, wanted);
    return command_check_channel(command, wanted, err);
}

bool command_channels_to_send(const Command *command, TextList *out, Error *err) {
    const char *wanted = command->options.channel;
    if (!command_channels(command, out, err))
        return false;
    if (wanted && text_equal(wanted, DEFAULT_CHANNEL))
        channels_list_retired(&command->repo, out);
    return true;
}
