#include "game/net/lobby/address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "game/net/protocol.h"

bool address_resolve(const char *text, struct sockaddr_in *address, Error *err) {
    AUTO_FREE char *host = text_copy(text);
    char *colon = strchr(host, ':');
    int64_t port = USUAL_PORT;
    if (colon)
        *colon = '\0';
    if (!host[0] || (colon && (!text_to_integer(colon + 1, &port) || port < 0 || port > 65535)))
        return error_set(err, "\"%s\" is not an address; expected HOST or HOST:PORT", text);
    struct addrinfo *found, wish = {.ai_family = AF_INET, .ai_socktype = SOCK_STREAM};
    int status = getaddrinfo(host, NULL, &wish, &found);
    if (status != 0)
        return error_set(err, "looking up %s: %s", host, gai_strerror(status));
    memcpy(address, found->ai_addr, sizeof *address);
    address->sin_port = htons((uint16_t)port);
    freeaddrinfo(found);
    return true;
}

AddressText address_text(const struct sockaddr_in *address) {
    AddressText out;
    char host[INET_ADDRSTRLEN];
    snprintf(out.text, sizeof out.text, "%s:%d",
             inet_ntop(AF_INET, &address->sin_addr, host, sizeof host), ntohs(address->sin_port));
    return out;
}
