/* glTF into our own model format, through Assimp. The game itself never reads glTF. */
#pragma once

#include "common/json.h"

typedef struct {
    const char *file;
    const char *folder; /* gets models/, textures/ and cardata/ */
    const char *name;   /* NULL takes the file's */
    float scale;
    bool as_car;  /* nodes with "wheel" in their names become wheels, and a car file is written */
    bool replace; /* files that exist */
} ImportDef;

/* Writes nothing unless the whole file converts. Appends each path that it writes to `written`. */
bool gltf_import(const ImportDef *def, json_t *written, Error *err);
