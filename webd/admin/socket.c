#include "webd/admin/socket.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/text.h"
#include "webd/admin/commands.h"

#define SOCKET_NAME "admin.sock"

enum { QUESTION_TIMEOUT_S = 5, MAX_MESSAGE_BYTES = 64 << 20 };

typedef struct AdminSocket {
    Server *server;
    int fd;
    pthread_t thread;
} AdminSocket;

/* Through the open folder, because a socket's path holds only 107 bytes. */
static struct sockaddr_un address_in(int folder) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME, folder);
    return address;
}

static bool send_message(int fd, const json_t *message, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    json_append(&text, message);
    return fd_write_all(fd, text.data, text.size, err) && shutdown(fd, SHUT_WR) == 0;
}

static bool receive_message(int fd, json_t **message, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    char piece[4096];
    ssize_t size;
    while ((size = read(fd, piece, sizeof piece)) > 0 && text.size < MAX_MESSAGE_BYTES)
        buffer_append(&text, piece, size);
    if (size != 0 || text.size == 0)
        return error_set(err, "the other side stopped before the message was whole");
    return json_parse(text.data, text.size, message, err);
}

static bool choose_product(const Command *command, const char *name, Invocation *call, Error *err) {
    Products *products = call->server->products;
    if (!products_catch_up(products, err))
        return false;
    if (command->product == PRODUCT_UNUSED)
        return true;
    if (name && command->product == PRODUCT_CREATED)
        return products_ensure(products, name, &call->product, err);
    if (name)
        call->product = products_find(products, name);
    else if (!products_at(products, 1))
        call->product = products_at(products, 0);
    if (call->product)
        return true;
    AUTO(buffer_free) Buffer known = {0};
    for (int i = 0; products_at(products, i); i++)
        buffer_printf(&known, " %s", products_at(products, i)->name);
    return error_set(err, "%s with --product; this site has:%s",
                     name ? "name a known product" : "say which product",
                     known.size ? known.data : " none yet");
}

static bool run_question(const json_t *question, Invocation *call, Error *err) {
    const Command *command = command_find(json_text_at(question, "verb", ""));
    if (row_integer(question, "version") != ADMIN_PROTOCOL_VERSION || !command)
        return error_set(err, "the running daemon is another version; restart it");
    call->argument = json_text_at(question, "argument", "");
    call->note = json_text_at(question, "note", NULL);
    call->role = json_text_at(question, "role", NULL);
    call->previous = row_flag(question, "previous");
    call->limit = row_integer(question, "limit");
    call->offset = row_integer(question, "offset");
    return choose_product(command, json_text_at(question, "product", NULL), call, err) &&
           command_run(command, call, err);
}

static void answer(Server *server, int fd) {
    struct timeval timeout = {QUESTION_TIMEOUT_S};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
    Error err;
    Invocation call = {server};
    AUTO_JSON json_t *question = NULL;
    bool succeeded = receive_message(fd, &question, &err) && run_question(question, &call, &err);
    if (!succeeded)
        text_make_printable(err.message);
    AUTO_JSON json_t *reply = succeeded ? json_pack("{sO}", "result", call.result)
                                        : json_pack("{ss}", "failure", err.message);
    json_decref(call.result);
    send_message(fd, reply, &err);
}

static void *answer_clients(void *argument) {
    AdminSocket *admin = argument;
    pthread_setname_np(pthread_self(), "admin");
    for (;;) {
        AUTO(fd_close) int fd = accept4(admin->fd, NULL, NULL, SOCK_CLOEXEC);
        if (fd >= 0)
            answer(admin->server, fd);
        else if (errno == EINVAL) /* shut down */
            return NULL;
        else
            clock_sleep(0.1);
    }
}

bool admin_socket_start(Server *server, Error *err) {
    struct sockaddr_un address = address_in(server->data_dir);
    unlinkat(server->data_dir, SOCKET_NAME, 0); /* we hold the folder's lock, so it is stale */
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) < 0 ||
        fchmodat(server->data_dir, SOCKET_NAME, 0600, 0) < 0 || listen(fd, 16) < 0) {
        error_format(err, "making %s/" SOCKET_NAME ": %m", server->options.data);
        fd_close(&fd);
        return false;
    }
    server->admin = memory_copy(&(AdminSocket){server, fd}, sizeof(AdminSocket));
    pthread_create(&server->admin->thread, NULL, answer_clients, server->admin);
    return true;
}

void admin_socket_stop(Server *server) {
    if (!server->admin)
        return;
    unlinkat(server->data_dir, SOCKET_NAME, 0);
    shutdown(server->admin->fd, SHUT_RDWR);
    pthread_join(server->admin->thread, NULL);
    close(server->admin->fd);
    free(STEAL(server->admin));
}

bool admin_socket_ask(const char *data_folder, const json_t *question, json_t **result,
                      Error *err) {
    AUTO(fd_close) int folder = open(data_folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return error_set(err, "opening %s: %m", data_folder);
    struct sockaddr_un address = address_in(folder);
    AUTO(fd_close) int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(fd, (struct sockaddr *)&address, sizeof address) < 0)
        return errno == EACCES ? error_set(err, "%s belongs to another user; run this as that user",
                                           data_folder)
                               : error_set(err, "no kerbside-webd is running on %s; start it first",
                                           data_folder);
    AUTO_JSON json_t *reply = NULL;
    if (!send_message(fd, question, err) || !receive_message(fd, &reply, err))
        return error_wrap(err, "talking to the daemon");
    *result = json_incref(json_object_get(reply, "result"));
    return *result || error_set(err, "%s", json_text_at(reply, "failure", "no answer"));
}
