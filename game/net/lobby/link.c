#include "game/net/lobby/link.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/socket.h>

#include "common/file.h"

enum { MAX_UNSENT_BYTES = 1 << 20, READS_A_CALL = 8 };

LobbyLink link_open(int fd, size_t max_message_bytes) {
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return (LobbyLink){fd, {max_message_bytes}};
}

static ssize_t read_some(LobbyLink *link) {
    return recv(link->fd, link->unread, sizeof link->unread, MSG_DONTWAIT);
}

void link_close(LobbyLink *link) {
    /* Closing with bytes unread resets the connection, and our last words could be lost. */
    for (int i = 0; link->fd >= 0 && i < 64 && read_some(link) > 0;)
        i++;
    fd_close(&link->fd);
    lobby_decoder_free(&link->decoder);
    buffer_free(&link->unsent);
    *link = (LobbyLink){.fd = -1, .closed = true};
}

void link_send(LobbyLink *link, json_t *message) {
    if (message)
        lobby_encode(message, &link->unsent);
    json_decref(message);
}

bool link_flush(LobbyLink *link, Error *err) {
    Buffer *unsent = &link->unsent;
    ssize_t sent = unsent->size ? send(link->fd, unsent->data, unsent->size, MSG_NOSIGNAL) : 0;
    /* A connection that has failed is found by reading, once its last message has been read. */
    if (sent > 0) {
        memmove(unsent->data, unsent->data + sent, unsent->size - sent);
        buffer_truncate(unsent, unsent->size - sent);
    }
    return unsent->size <= MAX_UNSENT_BYTES ||
           error_set(err, "more than %d bytes were left unread", MAX_UNSENT_BYTES);
}

int link_quiet_ms(const LobbyLink *link) {
    struct tcp_info info = {0};
    getsockopt(link->fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return (int)(info.tcpi_last_data_recv & INT32_MAX);
}

bool link_receive(LobbyLink *link, json_t **message, Error *err) {
    *message = NULL;
    for (int reads = 0; !*message && reads < READS_A_CALL; reads++) {
        if (link->unread_size == 0) {
            ssize_t size = read_some(link);
            link->closed |= size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
            if (size <= 0)
                return true;
            link->unread_from = 0;
            link->unread_size = (size_t)size;
            link->received_bytes += (size_t)size;
        }
        const uint8_t *next = link->unread + link->unread_from;
        if (!lobby_decode(&link->decoder, &next, &link->unread_size, message, err))
            return false;
        link->unread_from = (size_t)(next - link->unread);
    }
    return true;
}
