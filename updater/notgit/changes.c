#include "updater/notgit/changes.h"

#include <inttypes.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/file.h"
#include "common/json.h"
#include "common/text.h"
#include "updater/base/meter.h"
#include "updater/notgit/snapshot.h"

enum { MAX_COMPARED_BYTES = 1 << 20, TEXT_PROBE_BYTES = 4096 };

static const char *const KINDS[] = {
    [CHANGE_ADDED] = "added", [CHANGE_CHANGED] = "changed", [CHANGE_REMOVED] = "removed"};
static const char *const TRANSFERS[] = {[TRANSFER_NONE] = "none",
                                        [TRANSFER_REUSED] = "reused",
                                        [TRANSFER_PATCH] = "patch",
                                        [TRANSFER_WHOLE] = "whole"};

static uint64_t install_download_bytes(const Manifest *manifest) {
    AUTO(hash_index_free) HashIndex counted = {0};
    uint64_t bytes = 0;
    for (size_t i = 0; i < manifest->count; i++) {
        const Blob *wire = content_on_wire(&manifest->entries[i].content);
        if (hash_index_add(&counted, &wire->hash, i))
            bytes += wire->size;
    }
    return bytes;
}

void changes_report(Command *command, const Draft *draft) {
    AUTO(commit_free) Commit lists = {0};
    delta_list(&draft->delta, &lists);
    ManifestTotals totals = manifest_totals(&draft->manifest);
    report(command, "{ss ss sI so so so sI sI sI sI}", "product", command->repo.delegation.product,
           "channel", draft->channel, "base_version", (json_int_t)draft->base.manifest.version,
           "added", text_list_to_json(&lists.added), "changed", text_list_to_json(&lists.changed),
           "removed", text_list_to_json(&lists.removed), "download_bytes",
           (json_int_t)draft->delta.download_bytes, "install_download_bytes",
           (json_int_t)install_download_bytes(&draft->manifest), "files", (json_int_t)totals.files,
           "bytes", (json_int_t)totals.bytes);
}

void changes_print_list(const Command *command, const Draft *draft, size_t limit) {
    const Delta *delta = &draft->delta;
    for (size_t i = 0; i < delta->count && i < limit; i++)
        say(command, "  %-8s %s\n", KINDS[delta->changes[i].kind], delta->changes[i].path);
    if (delta->count > limit)
        say(command, "  ... and %zu more\n", delta->count - limit);
}

void changes_print_totals(const Command *command, const Draft *draft) {
    size_t counts[COUNT_OF(KINDS)] = {0};
    for (size_t i = 0; i < draft->delta.count; i++)
        counts[draft->delta.changes[i].kind]++;
    say(command, "%zu added, %zu changed, %zu removed.\n", counts[CHANGE_ADDED],
        counts[CHANGE_CHANGED], counts[CHANGE_REMOVED]);
    if (draft->base.manifest.version)
        say(command, "Players on version %" PRId64 " download %s. ", draft->base.manifest.version,
            label_bytes(draft->delta.download_bytes).text);
    ManifestTotals totals = manifest_totals(&draft->manifest);
    say(command, "New players download %s (%s, %s installed).\n",
        label_bytes(install_download_bytes(&draft->manifest)).text,
        label_count(totals.files, "file").text, label_bytes(totals.bytes).text);
}

void changes_warn_of_loss(Command *command, const Draft *draft, bool is_published) {
    ManifestTotals before = manifest_totals(&draft->base.manifest);
    ManifestTotals after = manifest_totals(&draft->manifest);
    if (2 * after.files >= before.files || 2 * after.bytes > before.bytes)
        return;
    int64_t base_version = draft->base.manifest.version;
    AUTO(buffer_free) Buffer warning = {0};
    buffer_printf(&warning,
                  "the folder has %s where version %" PRId64 " has %zu, and an update "
                  "removes the rest from players' installs",
                  label_count(after.files, "file").text, base_version, before.files);
    if (is_published)
        buffer_printf(&warning, "; to undo that, run 'notgit revert %" PRId64 " --channel %s'",
                      base_version, draft->channel);
    text_list_add(&command->repo.warnings, warning.data);
}

/* Waits in poll(), which Ctrl-C interrupts, where a read would be restarted. */
static bool answers_yes(void) {
    char answer[16];
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, -1) > 0 &&
           fgets(answer, sizeof answer, stdin) && (*answer == 'y' || *answer == 'Y');
}

bool changes_confirm_emptying(const Command *command, const Draft *draft, Error *err) {
    size_t files_before = manifest_totals(&draft->base.manifest).files;
    bool can_ask = !command->options.json && isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
    if (!can_ask || files_before == 0 || manifest_totals(&draft->manifest).files > 0)
        return true;
    meter_clear();
    fprintf(stderr, "The folder has no files to publish. Remove %s from players' installs? [y/N] ",
            label_count(files_before, "file").text);
    return answers_yes() || error_set(err, "nothing was published");
}

static void describe_entry(const Entry *entry, Buffer *out) {
    if (entry->kind == ENTRY_LINK)
        buffer_printf(out, "link to %s", entry->target);
    else if (entry->kind == ENTRY_FOLDER)
        buffer_append_text(out, "empty folder");
    else
        buffer_printf(out, "%s%s%s", label_bytes(entry->content.plain.size).text,
                      entry->executable ? " executable" : "", entry->once ? " install-once" : "");
}

static void print_detail(const Command *command, const Change *change) {
    AUTO(buffer_free) Buffer detail = {0};
    if (change->old)
        describe_entry(change->old, &detail);
    if (change->old && change->new)
        buffer_append_text(&detail, " -> ");
    if (change->new)
        describe_entry(change->new, &detail);
    if (change->transfer == TRANSFER_REUSED)
        buffer_append_text(&detail, "; players have its contents already");
    else if (change->transfer != TRANSFER_NONE)
        buffer_printf(&detail, "; download %s %s", label_bytes(change->download_bytes).text,
                      change->transfer == TRANSFER_PATCH ? "as a patch" : "whole");
    say(command, "%-8s %s (%s)\n", KINDS[change->kind], change->path, buffer_text(&detail));
}

static bool open_if_text(const Repo *repo, const Entry *entry, int *fd) {
    Error not_compared;
    char start[TEXT_PROBE_BYTES];
    if (!entry || entry->kind != ENTRY_FILE || entry->content.plain.size > MAX_COMPARED_BYTES ||
        !snapshot_open(repo, entry, fd, &not_compared))
        return false;
    ssize_t size = pread(*fd, start, sizeof start, 0);
    return size >= 0 && !memchr(start, '\0', (size_t)size);
}

/* Through diff(1); where that is not installed, the line of sizes is all there is. */
static void print_lines(const Repo *repo, const Change *change) {
    AUTO(fd_close) int old = -1;
    AUTO(fd_close) int new = -1;
    if (!open_if_text(repo, change->old, &old) || !open_if_text(repo, change->new, &new))
        return;
    AUTO_FREE char *old_label = text_format("--label=a/%s", change->path);
    AUTO_FREE char *new_label = text_format("--label=b/%s", change->path);
    AUTO_FREE char *old_path = text_format("/proc/%d/fd/%d", (int)getpid(), old);
    AUTO_FREE char *new_path = text_format("/proc/%d/fd/%d", (int)getpid(), new);
    char *arguments[] = {"diff", "-u", old_label, new_label, old_path, new_path, NULL};
    fflush(stdout);
    pid_t child;
    if (posix_spawnp(&child, "diff", NULL, NULL, arguments, environ) == 0)
        waitpid(child, NULL, 0);
}

static json_t *size_to_json(const Entry *entry) {
    return entry ? json_integer((json_int_t)entry->content.plain.size) : json_null();
}

void changes_show_details(Command *command, const Draft *draft) {
    json_t *rows = json_array();
    report(command, "{so}", "changes", rows);
    for (size_t i = 0; i < draft->delta.count; i++) {
        const Change *change = &draft->delta.changes[i];
        if (!command->options.json) {
            print_detail(command, change);
            print_lines(&command->repo, change);
            continue;
        }
        json_array_append_new(
            rows, json_pack("{ss ss so so ss sI}", "path", change->path, "change",
                            KINDS[change->kind], "old_size", size_to_json(change->old), "new_size",
                            size_to_json(change->new), "transfer", TRANSFERS[change->transfer],
                            "download_bytes", (json_int_t)change->download_bytes));
    }
}
