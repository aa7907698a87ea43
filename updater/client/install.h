/* A game's folder and its .update/, held under a lock. */
#pragma once

#include "updater/format/install_state.h"
#include "updater/format/manifest.h"

/* In .update/: what is being put together, the previous release's displaced files by their hash,
 * and what the player edited or had in the way. */
#define STAGING_FOLDER "staging"
#define KEPT_FOLDER "kept"
#define BACKUPS_FOLDER "backups"

typedef struct {
    int root, meta; /* negative where the folder does not exist yet */
    InstallState state;
    Monitor *monitor;
} Install;

#define INSTALL_CLOSED ((Install){.root = -1, .meta = -1})

/* Opens and locks as much as exists, or with `create` makes it exist. Does not read the state. */
bool install_open(Install *install, const char *dir, bool create, Error *err);
void install_close(Install *install);

/* Writes the state unless the file says the same already. */
bool install_save_state(const Install *install, Error *err);

/* Reads a manifest that the install has kept, and checks its hash. */
bool install_read_manifest(const Install *install, const Content *content, Buffer *text,
                           Error *err);
bool install_load_manifest(const Install *install, const Content *content, Manifest *out,
                           Error *err);
bool install_keep_manifest(const Install *install, const Content *content, const Buffer *text,
                           Error *err);

/* Whether the folder holds anything besides .update/. */
bool install_has_files(const Install *install);

/* Clears what an apply has finished with. What fails to go now goes the next time. */
void install_tidy(const Install *install);

/* An open folder that its owner can write to until it is released, even if it is read-only. */
typedef struct {
    int fd;
    bool was_read_only;
    unsigned mode;
} WritableFolder;

/* Takes over `fd`, which may be negative. */
WritableFolder writable_folder(int fd);
void writable_folder_release(WritableFolder *folder);
