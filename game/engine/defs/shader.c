#include "game/engine/defs/shader.h"

#include "common/encoding.h"

static const Field SHADER_FIELDS[] = {
    FIELD(Shader, text, FIELD_BYTES),
    {0},
};
static const Schema SHADER_SCHEMA = {
    "shader", sizeof(Shader), SHADER_FIELDS,
    "A `.glsl` file in GLSL 3.30 with both stages, under `#ifdef VERTEX` and `#else`. "
    "`shared.glsl` is put in front of each. Only the game's own data has shaders."};

static bool read_glsl(const Buffer *bytes, Arena *arena, void *definition, Error *err) {
    Shader *shader = definition;
    size_t mark = encoding_mark_bytes(bytes->data, bytes->size);
    shader->text.count = (int32_t)(bytes->size - mark);
    shader->text.items = arena_copy(arena, buffer_text(bytes) + mark, shader->text.count);
    return shader->text.count > 0 || error_set(err, "it is empty");
}

const AssetKind SHADER_KIND = {"shaders", &SHADER_SCHEMA, ".glsl", read_glsl, .shipped_only = true};
