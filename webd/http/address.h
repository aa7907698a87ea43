/* Network addresses, and the socket that we listen on. */
#pragma once

#include <netinet/in.h>

#include "common/error.h"

/* IPv4 is held in its mapped form. */
typedef struct in6_addr Address;

Address address_of(const struct sockaddr *socket_address);
bool address_parse(const char *text, Address *out);
/* 127.0.0.1 or ::1. */
bool address_is_localhost(const Address *address);
/* What one subscriber controls: an IPv4 address, or an IPv6 /64. */
Address address_network(const Address *address);

typedef struct {
    Address first;
    int bits; /* of the 128 */
} Subnet;

/* One address, or ADDRESS/BITS. */
bool subnet_parse(const char *text, Subnet *out);
bool subnet_holds(const Subnet *subnet, const Address *address);

/* Binds "HOST:PORT", "[V6]:PORT" or ":PORT" (loopback). Gives a URL for the caller to free. */
bool address_listen(const char *text, const char *scheme, int *fd, char **url, Error *err);
