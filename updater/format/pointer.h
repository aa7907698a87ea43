/* A channel's pointer: the one small signed file from which all else is reached by hash. */
#pragma once

#include "common/signature.h"
#include "updater/base/text_list.h"
#include "updater/format/blob.h"
#include "updater/format/syntax.h"

enum { MAX_POINTER_BYTES = 16 << 10, MAX_MIRRORS = 8 };

/* The root key's statement of which key signs a product's pointers. */
typedef struct {
    char product[NAME_SIZE];
    PublicKey root, signer;
    int64_t serial; /* a higher one revokes all lower */
} Delegation;

typedef struct {
    Delegation delegation;
    char channel[NAME_SIZE];
    int64_t sequence; /* rises with every signing; 0 stands for "no pointer" */
    int64_t version;
    int64_t expires_s;
    Sha256 manifest;
    Content step;
    TextList mirrors;
    bool retired; /* it offers whatever stable does, and sites do not list it */
} Pointer;

/* Appends two lines, the statement and its signature. */
void delegation_sign(const Delegation *delegation, const SecretKey *root, Buffer *out);
bool delegation_parse(const char *lines, Delegation *out, Error *err);

void pointer_sign(const Pointer *pointer, const char *delegation_lines, const SecretKey *signer,
                  Buffer *out);

/* Checks both signatures. With no `root`, the root key that the pointer names is believed: that
 * proves the file sound, and nothing about who made it. */
bool pointer_parse(const Buffer *text, const PublicKey *root, Pointer *out, Error *err);
void pointer_free(Pointer *pointer);

/* Refuses a pointer older than one already seen with this key serial and sequence. */
bool pointer_check_order(const Pointer *pointer, int64_t serial, int64_t sequence, Error *err);
