#include "updater/base/meter.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "common/buffer.h"
#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"

enum { BAR_WIDTH = 20, DEFAULT_COLUMNS = 80 };

/* There is one terminal, and one set of signals. */
static atomic_bool interrupted;
static bool line_is_drawn, told_of_waiting;

Label label_bytes(uint64_t bytes) {
    static const char *const UNITS[] = {"kB", "MB", "GB", "TB"};
    Label label;
    double amount = (double)bytes / 1000;
    size_t unit = 0;
    for (; amount >= 999.95 && unit + 1 < COUNT_OF(UNITS); unit++)
        amount /= 1000;
    if (bytes < 1000)
        snprintf(label.text, sizeof label.text, "%" PRIu64 " B", bytes);
    else
        snprintf(label.text, sizeof label.text, "%.1f %s", amount, UNITS[unit]);
    return label;
}

Label label_count(size_t count, const char *noun) {
    Label label;
    snprintf(label.text, sizeof label.text, "%zu %s%s", count, noun, count == 1 ? "" : "s");
    return label;
}

Label label_time(int64_t unix_s) {
    Label label = {"an unknown time"};
    struct tm parts;
    if (gmtime_r(&(time_t){unix_s}, &parts))
        strftime(label.text, sizeof label.text, "%Y-%m-%d %H:%M UTC", &parts);
    return label;
}

static void append_measures(Buffer *line, const Progress *progress) {
    int filled = (int)(BAR_WIDTH * (double)progress->done_bytes / (double)progress->total_bytes);
    buffer_append_text(line, " [");
    for (int i = 0; i < BAR_WIDTH; i++)
        buffer_append_text(line, i < filled ? "#" : "-");
    buffer_printf(line, "] %s/%s", label_bytes(progress->done_bytes).text,
                  label_bytes(progress->total_bytes).text);
    if (progress->seconds_left < 0)
        return;
    int64_t left_s = (int64_t)(progress->seconds_left + 0.5);
    buffer_printf(line, "  %s/s  %" PRId64 ":%02" PRId64 " left",
                  label_bytes((uint64_t)progress->bytes_per_s).text, left_s / 60, left_s % 60);
}

static void draw(const Progress *progress) {
    AUTO(buffer_free) Buffer line = {0};
    /* A small patch to a large file arrives at once, and takes a while to apply. */
    bool has_arrived =
        progress->stage == STAGE_DOWNLOADING && progress->done_bytes == progress->total_bytes;
    buffer_append_text(&line, has_arrived ? "Unpacking and checking"
                                          : progress_stage_name(progress->stage));
    if (progress->total_bytes && !has_arrived)
        append_measures(&line, progress);
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fflush(stdout);
    fprintf(stderr, "\r%.*s\033[K", (window.ws_col ?: DEFAULT_COLUMNS) - 1, line.data);
    line_is_drawn = true;
}

bool meter_show(const Progress *progress, void *context UNUSED) {
    if (isatty(STDERR_FILENO)) {
        draw(progress);
    } else if (progress->stage == STAGE_WAITING && !told_of_waiting) {
        fprintf(stderr, "%s\n", progress_stage_name(progress->stage));
        told_of_waiting = true;
    }
    return !interrupted;
}

void meter_clear(void) {
    if (line_is_drawn)
        fputs("\r\033[K", stderr);
    line_is_drawn = false;
}

static void note_interruption(int signal_number UNUSED) {
    interrupted = true;
}

void meter_cancel_on_signals(void) {
    struct sigaction action = {.sa_handler = note_interruption,
                               .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* A dropped connection and a file size limit are errors to report, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void meter_print_indented(const char *text, int indent) {
    AUTO_FREE char *copy = text_copy(text);
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
        if (text_ends_with(line, "\r"))
            line[strlen(line) - 1] = '\0';
        for (char *tab = line; (tab = strchr(tab, '\t'));)
            *tab = ' ';
        text_make_printable(line);
        printf("%*s%s\n", *line ? indent : 0, "", line);
    }
}
