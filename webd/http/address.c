#include "webd/http/address.h"

#include <arpa/inet.h>
#include <assert.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"

/* libmicrohttpd sends a file in small pieces. If they pile up in the kernel, each slow player holds
 * megabytes there, and the sending falls to whichever core handles their acknowledgements. */
enum { MOST_UNSENT_BYTES = 64 << 10 };

/* It also corks the socket, so part of a segment stays unsent. If that were half of the limit
 * above, the socket would not be writable until the cork's 200 ms ran out. Only loopback, as behind
 * a proxy, has segments so large. */
enum { MOST_SEGMENT_BYTES = 30000 };
static_assert(2 * MOST_SEGMENT_BYTES < MOST_UNSENT_BYTES, "a corked socket must stay writable");

static Address from_ipv4(struct in_addr ipv4) {
    return (Address){.s6_addr32 = {0, 0, htonl(0xffff), ipv4.s_addr}};
}

Address address_of(const struct sockaddr *socket_address) {
    if (socket_address->sa_family == AF_INET)
        return from_ipv4(((const struct sockaddr_in *)socket_address)->sin_addr);
    return ((const struct sockaddr_in6 *)socket_address)->sin6_addr;
}

bool address_parse(const char *text, Address *out) {
    struct in_addr ipv4;
    if (inet_pton(AF_INET, text, &ipv4) != 1)
        return inet_pton(AF_INET6, text, out) == 1;
    *out = from_ipv4(ipv4);
    return true;
}

static bool address_equal(const Address *a, const Address *b) {
    return IN6_ARE_ADDR_EQUAL(a, b);
}

bool address_is_localhost(const Address *address) {
    Address ipv4 = from_ipv4((struct in_addr){htonl(INADDR_LOOPBACK)});
    return address_equal(address, &ipv4) || address_equal(address, &in6addr_loopback);
}

Address address_network(const Address *address) {
    Address network = *address;
    if (!IN6_IS_ADDR_V4MAPPED(address))
        network.s6_addr32[2] = network.s6_addr32[3] = 0;
    return network;
}

bool subnet_parse(const char *text, Subnet *out) {
    const char *slash = strchrnul(text, '/');
    AUTO_FREE char *address = text_format("%.*s", (int)(slash - text), text);
    int most = strchr(address, ':') ? 128 : 32;
    int64_t bits = most;
    if (!address_parse(address, &out->first) || (*slash && !text_to_integer(slash + 1, &bits)) ||
        bits < 0 || bits > most)
        return false;
    out->bits = 128 - most + (int)bits;
    return true;
}

bool subnet_holds(const Subnet *subnet, const Address *address) {
    int whole = subnet->bits / 8, rest = subnet->bits % 8;
    return memcmp(&subnet->first, address, whole) == 0 &&
           (!rest || (subnet->first.s6_addr[whole] ^ address->s6_addr[whole]) >> (8 - rest) == 0);
}

static void addresses_free(struct addrinfo **addresses) {
    if (*addresses)
        freeaddrinfo(*addresses);
}

static bool resolve(const char *text, struct addrinfo **out, Error *err) {
    const char *colon = strrchr(text, ':');
    int64_t port;
    if (!colon || !text_to_integer(colon + 1, &port) || port < 0 || port > UINT16_MAX)
        return error_set(err, "expected HOST:PORT, such as 127.0.0.1:8080");
    int brackets = text[0] == '[' && colon[-1] == ']';
    AUTO_FREE char *host = text_format("%.*s", (int)(colon - text) - 2 * brackets, text + brackets);
    int status = getaddrinfo(*host ? host : "127.0.0.1", colon + 1,
                             &(struct addrinfo){.ai_socktype = SOCK_STREAM}, out);
    return status == 0 || error_set(err, "%s", gai_strerror(status));
}

static char *url_of(int fd, const char *scheme) {
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(fd, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return text_format(bound.ss_family == AF_INET6 ? "%s://[%s]:%s" : "%s://%s:%s", scheme, host,
                       port);
}

bool address_listen(const char *text, const char *scheme, int *fd, char **url, Error *err) {
    AUTO(addresses_free) struct addrinfo *address = NULL;
    if (!resolve(text, &address, err))
        return error_wrap(err, "listening on %s", text);
    *fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (*fd < 0 || setsockopt(*fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) < 0 ||
        bind(*fd, address->ai_addr, address->ai_addrlen) < 0 || listen(*fd, SOMAXCONN) < 0) {
        error_format(err, "listening on %s: %m", text);
        fd_close(fd);
        return false;
    }
    /* Connections inherit both. They are only quicker, so a kernel may refuse them. */
    if (setsockopt(*fd, IPPROTO_TCP, TCP_MAXSEG, &(int){MOST_SEGMENT_BYTES}, sizeof(int)) == 0)
        setsockopt(*fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MOST_UNSENT_BYTES}, sizeof(int));
    *url = url_of(*fd, scheme);
    return true;
}
