#include "game/app/multiplayer/hosting.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/file.h"
#include "common/json.h"
#include "common/text.h"
#include "common/unused.h"
#include "game/sim/content.h"

bool hosting_start(Hosting *hosting, const char *port, bool for_others, const char *source,
                   Error *err) {
    int64_t number;
    if (!text_to_integer(port, &number) || number < 0 || number > UINT16_MAX)
        return error_set(err, "The port is \"%s\", expected a number up to 65535", port);
    AUTO_FREE char *folder = path_of_program_folder();
    AUTO_FREE char *program = text_format("%s/kerbside-server", folder);
    AUTO_FREE char *listen = text_format("%s:%s", for_others ? "0.0.0.0" : "127.0.0.1", port);
    AUTO_FREE char *logs = player_path("race_logs");
    const char *words[] = {program,
                           "--json",
                           "--with-parent",
                           "--listen",
                           listen,
                           "--logs",
                           logs,
                           source ? "--source" : NULL,
                           source,
                           NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0)
        return error_set(err, "Starting the server: %m");
    AUTO(fd_close) int writing = ends[1];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, writing, STDOUT_FILENO);
    pid_t process;
    int fault = posix_spawn(&process, program, &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (fault) {
        close(ends[0]);
        errno = fault;
        return error_set(err, "Starting %s: %m", program);
    }
    *hosting = (Hosting){process, ends[0], .for_others = for_others};
    return true;
}

bool hosting_update(Hosting *hosting, Error *err) {
    if (!hosting->process || hosting->port)
        return true;
    char bytes[2048];
    ssize_t size = read(hosting->output, bytes, sizeof bytes);
    if (size > 0)
        buffer_append(&hosting->said, bytes, (size_t)size);
    if (!strchr(buffer_text(&hosting->said), '\n'))
        return size != 0 || error_set(err, "the server stopped as it was starting");
    AUTO_JSON json_t *report = NULL;
    if (!json_parse(hosting->said.data, hosting->said.size, &report, err))
        return error_wrap(err, "the server's report");
    const char *colon = strchr(json_text_at(report, "listening", ""), ':');
    int64_t port;
    if (!colon || !text_to_integer(colon + 1, &port))
        return error_set(err, "%s", json_text_at(report, "message", "the server did not start"));
    hosting->port = (int)port;
    return true;
}

static void reap(void *process, UNUSED const atomic_bool *cancelled) {
    waitpid(*(pid_t *)process, NULL, 0);
}

void hosting_stop(Hosting *hosting, TaskBin *bin) {
    static const TaskType REAPING = {sizeof(pid_t), reap};
    if (!hosting->process)
        return;
    kill(hosting->process, SIGTERM);
    task_discard(bin, &(Task *){task_start(&REAPING, &hosting->process)});
    fd_close(&hosting->output);
    buffer_free(&hosting->said);
    *hosting = (Hosting){0};
}

char *hosting_invitation(const Hosting *hosting) {
    struct sockaddr_in address = {.sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct ifaddrs *cards = NULL;
    if (hosting->for_others && getifaddrs(&cards) < 0)
        cards = NULL;
    for (const struct ifaddrs *card = cards; card; card = card->ifa_next) {
        if (card->ifa_addr && card->ifa_addr->sa_family == AF_INET &&
            (card->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            memcpy(&address, card->ifa_addr, sizeof address);
            break;
        }
    }
    freeifaddrs(cards);
    address.sin_port = htons((uint16_t)hosting->port);
    return text_format("You are hosting at %s. %s can join.", address_text(&address).text,
                       hosting->for_others ? "Anyone who can reach it" : "Only this computer");
}
