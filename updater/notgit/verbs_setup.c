/* The verbs that decide how releases are signed. */
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/meter.h"
#include "updater/notgit/command.h"
#include "updater/notgit/keys.h"
#include "updater/notgit/publish.h"

static void report_key(Command *command, char key[PUBLIC_KEY_TEXT_SIZE]) {
    const Delegation *delegation = &command->repo.delegation;
    char fingerprint[FINGERPRINT_TEXT_SIZE];
    report(command, "{ss ss ss}", "product", delegation->product, "key",
           public_key_format(&delegation->root, key), "fingerprint",
           public_key_fingerprint(&delegation->root, fingerprint));
}

bool verb_init(Command *command, Error *err) {
    Repo *repo = &command->repo;
    const Options *options = &command->options;
    bool is_new = !repo->delegation.serial;
    if (!is_new && !text_equal(repo->delegation.product, options->product))
        return error_set(err, "this folder already publishes %s", repo->delegation.product);
    repo->lifetime_days = options->days ?: repo->lifetime_days;
    AUTO(text_list_free) TextList earlier_roots = {0};
    if (!options->root_key)
        keys_find_roots(options->product, &earlier_roots);
    if (is_new && !keys_create(repo, options->product, options->root_key, err))
        return false;
    char key[PUBLIC_KEY_TEXT_SIZE];
    report_key(command, key);
    report(command, "{sb}", "created", is_new);
    if (!is_new) {
        say(command, "This folder already publishes %s; nothing was changed.\n", options->product);
        return true;
    }
    AUTO_FREE char *root_path = keys_root_path(&repo->delegation);
    say(command,
        "Made a store for %s in " STORE_FOLDER "/.\n"
        "Public key: %s\n"
        "Root key:   %s\n"
        "Back the root key up: installs accept updates from no other.\n"
        "'notgit status' lists what 'notgit commit -m TEXT' would publish.\n",
        options->product, key, options->root_key ?: root_path);
    for (size_t i = 0; i < earlier_roots.count; i++)
        text_list_addf(
            &repo->warnings,
            "%s has had another root key; if installs have that one, remove " STORE_FOLDER
            " and add --root-key %s",
            options->product, earlier_roots.items[i]);
    AUTO_FREE char *above = repo_find_above(options->folder ?: ".");
    if (above)
        text_list_addf(&repo->warnings, "this folder is inside %s, which has a store of its own",
                       above);
    return true;
}

static bool sign_again(Command *command, Error *err) {
    AUTO(secret_key_free) SecretKey signer = {0};
    return keys_load_signer(&command->repo, &signer, err) &&
           repo_save_settings(&command->repo, err) && publish_renewal(&command->repo, &signer, err);
}

static bool rotate(Command *command, Error *err) {
    AUTO_FREE char *old_path = keys_signer_path(&command->repo.delegation);
    if (!keys_rotate(&command->repo, command->options.root_key, err) || !sign_again(command, err))
        return false;
    unlink(old_path);
    AUTO_FREE char *new_path = keys_signer_path(&command->repo.delegation);
    say(command,
        "Every channel is now signed with %s.\n"
        "The public key is the same. Installs refuse the old signing key once they have seen the "
        "new one.\n",
        new_path);
    return true;
}

bool verb_key(Command *command, Error *err) {
    const char *action = command->arguments[0];
    if (action && !text_equal(action, "rotate"))
        cli_usage_error(PROGRAM, "the form is: notgit key [rotate]");
    char key[PUBLIC_KEY_TEXT_SIZE];
    report_key(command, key);
    if (action)
        return rotate(command, err);
    say(command, "%s\n", key);
    return true;
}

bool verb_renew(Command *command, Error *err) {
    Repo *repo = &command->repo;
    repo->lifetime_days = command->options.days ?: repo->lifetime_days;
    AUTO(text_list_free) TextList channels = {0};
    AUTO(head_free) Head head = {0};
    if (!command_channels(command, &channels, err) || !sign_again(command, err) ||
        !store_load_pointer(&repo->store, channels.items[0], &head, err))
        return false;
    report(command, "{so sI}", "channels", text_list_to_json(&channels), "expires",
           (json_int_t)head.pointer.expires_s);
    say(command, "Renewed %s until %s.\n", label_count(channels.count, "channel").text,
        label_time(head.pointer.expires_s).text);
    return true;
}

static bool change_mirrors(TextList *mirrors, bool adding, const char *address, Error *err) {
    AUTO_FREE char *url = url_trimmed(address);
    if (!url_check(url, err))
        return false;
    if (!adding && !text_list_has(mirrors, url))
        return error_set(err, "%s is not one of the mirrors", url);
    TextList changed = {0};
    for (size_t i = 0; i < mirrors->count; i++)
        if (!text_equal(mirrors->items[i], url))
            text_list_add(&changed, mirrors->items[i]);
    if (adding)
        text_list_add(&changed, url);
    text_list_free(mirrors);
    *mirrors = changed;
    return mirrors->count <= MAX_MIRRORS ||
           error_set(err, "a product can have up to %d mirrors", MAX_MIRRORS);
}

bool verb_mirror(Command *command, Error *err) {
    const char *action = command->arguments[0];
    TextList *mirrors = &command->repo.mirrors;
    if (action) {
        bool adding = text_equal(action, "add");
        if (!command->arguments[1] || (!adding && !text_equal(action, "remove")))
            cli_usage_error(PROGRAM, "the form is: notgit mirror [add|remove URL]");
        if (!change_mirrors(mirrors, adding, command->arguments[1], err) ||
            !sign_again(command, err))
            return false;
    }
    report(command, "{so}", "mirrors", text_list_to_json(mirrors));
    for (size_t i = 0; i < mirrors->count; i++)
        say(command, "%s\n", mirrors->items[i]);
    if (mirrors->count == 0)
        say(command, "There are no mirrors.\n");
    return true;
}
