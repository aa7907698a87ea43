#include "game/view/gl/programs.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "game/engine/defs/shader.h"

/* The shared text's lines are numbered from here, which tells its errors from a shader's own. */
enum { SHARED_FIRST_LINE = 100000 };

static const struct {
    const char *shader, *defines;
} RECIPES[PROGRAM_COUNT] = {
    [PROGRAM_VERTEX_LIT] = {"model", ""},
    [PROGRAM_VERTEX_LIT_TEXTURED] = {"model", "#define TEXTURED\n"},
    [PROGRAM_PIXEL_LIT] = {"model", "#define PIXEL_LIT\n"},
    [PROGRAM_PIXEL_LIT_TEXTURED] = {"model", "#define PIXEL_LIT\n#define TEXTURED\n"},
    [PROGRAM_SHADOW] = {"shadow", ""},
    [PROGRAM_QUADS] = {"quads", ""},
    [PROGRAM_BLUR] = {"finish", "#define BLUR\n"},
    [PROGRAM_FINISH] = {"finish", ""},
    [PROGRAM_CANVAS] = {"canvas", ""},
    [PROGRAM_CANVAS_PICTURE] = {"canvas", "#define PICTURE\n"},
};

void programs_free(Programs *programs) {
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        if (programs->names[i])
            glDeleteProgram(programs->names[i]);
        buffer_free(&programs->sources[i]);
    }
    *programs = (Programs){0};
}

/* The driver's first complaint, which starts with the source's number and the line. */
static bool refuse(char *log, const Shader *shared, const Shader *shader, Error *err) {
    *strchrnul(log, '\n') = '\0';
    const char *digits = strpbrk(log, ":(");
    long line = digits ? strtol(digits + 1, NULL, 10) : 0;
    if (line <= 0)
        return error_set(err, "%s: %s", shader->asset.file, log);
    const char *complaint = strstr(log, ": ");
    return error_set(err, "%s: line %ld: %s",
                     (line > SHARED_FIRST_LINE ? shared : shader)->asset.file,
                     line % SHARED_FIRST_LINE, complaint ? complaint + 2 : log);
}

static bool attach(GLuint program, GLenum stage, const char *defines, const Shader *shared,
                   const Shader *shader, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    buffer_printf(&text, "#version 330 core\n%s%s#line %d\n%.*s\n#line 1\n%.*s\n",
                  stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "", defines,
                  SHARED_FIRST_LINE + 1, shared->text.count, shared->text.items, shader->text.count,
                  shader->text.items);
    GLuint name = glCreateShader(stage);
    glShaderSource(name, 1, (const char *const *)&text.data, NULL);
    glCompileShader(name);
    glAttachShader(program, name);
    GLint compiled;
    char log[512] = "";
    glGetShaderiv(name, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(name, sizeof log, NULL, log);
    glDeleteShader(name);
    return compiled || refuse(log, shared, shader, err);
}

static bool build(GLuint program, const char *defines, const Shader *shared, const Shader *shader,
                  Error *err) {
    if (!attach(program, GL_VERTEX_SHADER, defines, shared, shader, err) ||
        !attach(program, GL_FRAGMENT_SHADER, defines, shared, shader, err))
        return false;
    glLinkProgram(program);
    GLint linked;
    char log[512] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        return refuse(log, shared, shader, err);
    GLuint block = glGetUniformBlockIndex(program, "Frame");
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(program, block, FRAME_BLOCK_BINDING);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW_MAP);
    glUniform1i(glGetUniformLocation(program, "glow"), UNIT_GLOW);
    return true;
}

static void exchange(Programs *a, Programs *b, int program) {
    GLuint name = a->names[program];
    Buffer source = a->sources[program];
    a->names[program] = b->names[program];
    a->sources[program] = b->sources[program];
    b->names[program] = name;
    b->sources[program] = source;
}

bool programs_load(Programs *programs, const Assets *assets, unsigned wanted, Error *err) {
    AUTO(programs_free) Programs fresh = {0};
    const Shader *shared = assets_require(assets, &SHADER_KIND, "shared", err);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        if (!(wanted & PROGRAM_BIT(i)))
            continue;
        const Shader *shader =
            shared ? assets_require(assets, &SHADER_KIND, RECIPES[i].shader, err) : NULL;
        if (!shader)
            return false;
        buffer_printf(&fresh.sources[i], "%.*s\n%.*s", shared->text.count, shared->text.items,
                      shader->text.count, shader->text.items);
        if (text_equal(fresh.sources[i].data, buffer_text(&programs->sources[i])))
            continue;
        fresh.names[i] = glCreateProgram();
        if (!build(fresh.names[i], RECIPES[i].defines, shared, shader, err))
            return false;
    }
    for (int i = 0; i < PROGRAM_COUNT; i++)
        if (fresh.names[i])
            exchange(programs, &fresh, i);
    return true;
}
