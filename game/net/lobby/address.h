/* Where a server is. ENet has only IPv4. */
#pragma once

#include <netinet/in.h>

#include "common/error.h"

enum { ADDRESS_BYTES = 264 };

/* HOST or HOST:PORT. Looking up a name can take seconds. */
bool address_resolve(const char *text, struct sockaddr_in *address, Error *err);

typedef struct {
    char text[24];
} AddressText;

AddressText address_text(const struct sockaddr_in *address);
