/* The few spellings in which db/'s SQL differs from PostgreSQL's. db/sql.h lists them. */
#pragma once

/* For the caller to free. */
char *dialect_translate(const char *sql);
