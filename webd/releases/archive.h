/* install.tar.gz. All of it but the last file is the same for every player, so that much is
 * compressed once for each release, into an unnamed file. The last, the install's state, names the
 * address that the player used, and is added to each reply within the same gzip stream. */
#pragma once

typedef struct Archive Archive;

void archive_free(Archive *archive);
