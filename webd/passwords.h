/* Passwords, hashed with scrypt. Hashing and checking take about a tenth of a second. */
#pragma once

#include "db/accounts.h"

/* The error is a sentence for the player. */
bool password_check_strength(const char *password, Error *err);

bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE], Error *err);
bool password_matches(const char *password, const char *hash, bool *matches, Error *err);
