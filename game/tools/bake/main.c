/* kerbside-bake: checks the game's data, bakes it into a pack, documents it, and imports glTF. */
#include <stdlib.h>

#include "common/cli.h"
#include "common/fields/json.h"
#include "common/file.h"
#include "common/text.h"
#include "game/engine/defs/shader.h"
#include "game/sim/content.h"
#include "game/sim/course/course_check.h"
#include "game/tools/bake/gltf_import.h"
#include "game/tools/bake/reference.h"
#include "game/tools/bake/stray_files.h"
#include "game/tools/readable_json.h"

static const char PROGRAM[] = "kerbside-bake";

typedef struct {
    CliWords words;
    const char *source, *output, *name;
    double scale;
    bool car, force, json;
} Options;

static bool pack(const Options *options, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    AUTO(buffer_free) Buffer bytes = {0};
    if (!options->output)
        cli_usage_error(PROGRAM, "pack needs -o FILE");
    if (!content_open(options->source ?: ".", false, &library, err) ||
        !library_load(library, &assets, err))
        return false;
    library_write_pack(library, assets, &bytes);
    if (!file_replace(AT_FDCWD, options->output, bytes.data, bytes.size, 0644, err))
        return false;
    AUTO_JSON json_t *report =
        json_pack("{si si}", "assets", (int)assets->count, "bytes", (int)bytes.size);
    if (options->json)
        json_print(report);
    else
        printf("baked %zu assets into %s (%zu kB)\n", assets->count, options->output,
               bytes.size / 1000);
    return true;
}

static bool check(const Options *options, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    if (!content_open(options->source, true, &library, err) || !library_load(library, &assets, err))
        return false;
    content_warn(library, PROGRAM);
    AUTO_FREE char *folder = player_path("content");
    stray_files_warn(folder, GAME_CATALOG, PROGRAM);
    if (library_problem(library, 0))
        return error_set(err, "some files are broken, the first being %s",
                         library_problem(library, 0));
    for (size_t i = 0; i < assets->count; i++)
        if (assets->items[i]->kind->schema == TRACK_KIND.schema)
            course_warn((const Track *)assets->items[i], PROGRAM);
    int own = 0;
    for (size_t i = 0; i < assets->count; i++)
        own += !assets->items[i]->shipped;
    AUTO_JSON json_t *report = json_pack("{si si}", "assets", (int)assets->count, "own", own);
    if (options->json)
        json_print(report);
    else
        printf("%zu assets are sound; %d of them are from %s\n", assets->count, own, folder);
    return true;
}

static bool show_part(const Library *library, const AssetKind *kind, const char *name, Error *err) {
    const Buffer *text = library_text_of(library, kind, name);
    if (text)
        fputs(buffer_text(text), stdout);
    return text || error_set(err, "there is no \"%s\" in %s/", name, kind->folder);
}

static bool show(const Options *options, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    const AssetKind *kind = catalog_find(GAME_CATALOG, options->words.items[1]);
    if (!kind || kind == &SHADER_KIND)
        return error_set(err, "%s is not a folder of JSON files, such as cardata, tracks or models",
                         options->words.items[1]);
    if (!content_open(options->source, true, &library, err) || !library_load(library, &assets, err))
        return false;
    content_warn(library, PROGRAM);
    if (!kind->schema)
        return show_part(library, kind, options->words.items[2], err);
    const void *asset = assets_require(assets, kind, options->words.items[2], err);
    if (!asset)
        return false;
    AUTO_JSON json_t *json = fields_to_json(kind->schema, asset, false);
    AUTO(buffer_free) Buffer text = {0};
    json_append_readable(&text, json);
    fputs(text.data, stdout);
    return true;
}

static bool reference(const Options *options, Error *err) {
    AUTO(buffer_free) Buffer page = {0};
    reference_write(GAME_CATALOG, &page);
    if (options->output)
        return file_replace(AT_FDCWD, options->output, page.data, page.size, 0644, err);
    fputs(page.data, stdout);
    return true;
}

static bool import(const Options *options, Error *err) {
    AUTO_FREE char *content = player_path("content");
    AUTO_JSON json_t *written = json_array();
    ImportDef def = {options->words.items[1],
                     options->output ?: content,
                     options->name,
                     (float)options->scale,
                     options->car,
                     options->force};
    if (!gltf_import(&def, written, err))
        return error_wrap(err, "importing %s", def.file);
    AUTO_JSON json_t *report = json_pack("{sO}", "written", written);
    if (options->json)
        json_print(report);
    for (size_t i = 0; !options->json && i < json_array_size(written); i++)
        printf("wrote %s\n", json_string_value(json_array_get(written, i)));
    return true;
}

static const struct {
    const char *name;
    bool (*run)(const Options *options, Error *err);
    int argument_count;
} VERBS[] = {
    {"pack", pack},           {"check", check},      {"show", show, 2},
    {"reference", reference}, {"import", import, 1},
};

int main(int argc, char **argv) {
    Options options = {.scale = 1};
    const CliOption table[] = {
        {"source", "FOLDER", "read cardata/ and game/data/ there, and not the pack",
         .text = &options.source},
        {"output", "PATH", "the file; for import, a content folder (default: yours)", 'o',
         .text = &options.output},
        {"name", "NAME", "import: of the model (default: the file's)", .text = &options.name},
        {"scale", "FACTOR", "import: to metres", .number = &options.scale, .min = 0.001,
         .max = 1000},
        {"car", NULL, "import: split off the wheels, and write a car file", .flag = &options.car},
        {"force", NULL, "import: replace files that exist", .flag = &options.force},
        {"json", NULL, "print one JSON object", .flag = &options.json},
        {0},
    };
    options.words = cli_parse(
        &(CliDef){PROGRAM,
                  "Checks, bakes and imports Kerbside's data.\n\n"
                  "Usage: kerbside-bake VERB [OPTION]...\n"
                  "  pack -o FILE        bake the source folder (default: this one) into a pack\n"
                  "  check               load everything, your own content included\n"
                  "  show FOLDER NAME    an asset as JSON, with its parents and parts filled in\n"
                  "  reference           every key of every kind of file, as Markdown\n"
                  "  import FILE         turn a .glb or .gltf file into a model\n",
                  table,
                  "  kerbside-bake check\n"
                  "  kerbside-bake show cardata comet\n"
                  "  kerbside-bake import sedan.glb --car --scale 1.6\n"},
        argc, argv);
    for (size_t i = 0; options.words.count && i < COUNT_OF(VERBS); i++) {
        if (!text_equal(VERBS[i].name, options.words.items[0]))
            continue;
        if (options.words.count != 1 + VERBS[i].argument_count)
            cli_usage_error(PROGRAM, "%s takes %d arguments", VERBS[i].name,
                            VERBS[i].argument_count);
        Error err;
        return VERBS[i].run(&options, &err) ? EXIT_SUCCESS : cli_fail(PROGRAM, options.json, &err);
    }
    cli_usage_error(PROGRAM, "expected a verb: pack, check, show, reference or import");
}
