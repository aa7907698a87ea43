/* A file built into the program by kerbside_embed() of cmake/Embed.cmake. Arrays end with {0}. */
#pragma once

typedef struct {
    const char *name;
    const char *bytes, *end; /* a NUL is at `end` */
} EmbeddedFile;
