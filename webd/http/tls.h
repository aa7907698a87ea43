/* The certificate for HTTPS. Renewed files are taken up by the next handshake, with no restart.
 * A process has one, because GnuTLS asks for it without a context. */
#pragma once

#include <gnutls/abstract.h>

#include "common/error.h"

#define TLS_PRIORITIES "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"

/* Both paths are borrowed until tls_stop(). */
bool tls_start(const char *certificate_path, const char *key_path, Error *err);
/* Call after the last connection has closed. Does nothing if it was never started. */
void tls_stop(void);

gnutls_certificate_retrieve_function2 tls_give_certificate;
