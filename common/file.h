/* Reading and writing whole files. `dir` is an open folder or AT_FDCWD. Errors name the path and
 * leave errno set, so that a caller can tell ENOENT from the rest. */
#pragma once

#include <fcntl.h>
#include <sys/types.h>

#include "common/buffer.h"
#include "common/error.h"

/* For AUTO(fd_close) int fd = ...; a negative descriptor is left alone. */
void fd_close(int *fd);
bool fd_write_all(int fd, const void *bytes, size_t size, Error *err);

bool file_exists(int dir, const char *path);

/* Appends a regular file's bytes to `out`. A larger file than `max_bytes` is refused unread. */
bool file_read(int dir, const char *path, size_t max_bytes, Buffer *out, Error *err);

/* A power cut leaves the old file or the new one, never a mix. */
bool file_replace(int dir, const char *path, const void *bytes, size_t size, mode_t mode,
                  Error *err);

/* Creates the folder and any missing parents. */
bool folder_create(int dir, const char *path, mode_t mode, Error *err);

/* These return a string for the caller to free. */
char *path_parent(const char *path);
char *path_of_program_folder(void);
char *path_absolute(const char *path); /* links are left as they are */

/* $VARIABLE/name if the variable holds an absolute path, else $HOME/fallback/name. */
char *path_in_xdg_folder(const char *variable, const char *fallback, const char *name);
