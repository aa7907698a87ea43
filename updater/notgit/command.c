#include "updater/notgit/command.h"

#include <assert.h>

#include "updater/base/meter.h"

void say(const Command *command, const char *format, ...) {
    if (command->options.json)
        return;
    meter_clear();
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
}

void report(Command *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *keys = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    assert(keys);
    json_object_update_new(command->result, keys);
}

bool command_channels(const Command *command, TextList *out, Error *err) {
    const char *wanted = command->options.channel;
    if (!store_list_channels(&command->repo.store, out, err))
        return false;
    if (out->count == 0)
        return error_set(err, "nothing has been committed yet: run 'notgit commit -m TEXT'");
    if (!wanted)
        return true;
    if (!text_list_has(out, wanted))
        return error_set(err, "there is no channel %s", wanted);
    text_list_free(out);
    text_list_add(out, wanted);
    return true;
}
