#include "game/app/photo/photo.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/text.h"
#include "game/app/photo/portraits.h"
#include "game/app/photo/town_photo.h"
#include "game/sim/content.h"
#include "game/view/geometry/model_mesh.h"

#define COMMAND "kerbside photo"
#define MOVE_CAUGHT_AT_S 0.2f

enum { LARGEST_SHEET_PX = 8192 };

static const char USAGE[] =
    "Takes pictures of cars, people, models and towns, several to a sheet.\n\n"
    "Usage: kerbside photo [CAR|FILE]... [OPTION]...\n\n"
    "With nothing named, it shows every car.\n";

static const char EXAMPLES[] =
    "  kerbside photo my-car.json --angle 35 --angle 145 --angle 180,20\n"
    "  kerbside photo pip --damage 0.6 --out wreck.png\n"
    "  kerbside photo --driver fen --kart hauler+fish --move swim\n"
    "  kerbside photo --person hero --clip walk+phone --clip tumble --angle 90 --size 200x260\n"
    "  kerbside photo --model lighthouse --size 600x900\n"
    "  kerbside photo --from home --from 0,-600,80,0,15 --hour 10 --hour 22\n";

typedef struct {
    CliWords cars, models, drivers, people, angle_texts, viewpoints, hours;
    PortraitOptions portraits;
    const char *out, *size, *source, *kart, *move, *town, *preset;
    double damage;
    int64_t columns, level;
    Angle angles[CLI_MAX_WORDS];
    int angle_count, width, height;
} PhotoOptions;

static Angle parse_angle(const char *text) {
    char *end;
    Angle angle = {strtof(text, &end), 0};
    bool read = end != text;
    if (read && *end == ',' && end[1])
        angle.tilt_deg = strtof(end + 1, &end);
    if (!read || *end || !(fabsf(angle.turn_deg) <= 360) || !(fabsf(angle.tilt_deg) <= 75))
        cli_usage_error(COMMAND,
                        "--angle is '%s', expected a turn of up to 360 degrees and perhaps a tilt "
                        "of up to 75, such as 145,20",
                        text);
    return angle;
}

static void parse(PhotoOptions *options, int argc, char **argv) {
    *options = (PhotoOptions){.out = "photo.png",
                              .size = "640x360",
                              .town = "kerbside",
                              .preset = "high",
                              .angles = {{35}},
                              .portraits.frames = 8};
    const CliOption table[] = {
        {"model", "NAME|FILE", "any model, without what its sockets ask for",
         .list = &options->models},
        {"driver", "NAME|FILE", "a character in a kart", .list = &options->drivers},
        {"kart", "PART+PART", "replaces the drivers' own parts", .text = &options->kart},
        {"move", "NAME", "one of their animations, such as drift or win", .text = &options->move},
        {"person", "NAME|FILE", "someone from the city", .list = &options->people},
        {"outfit", "NAME", "dresses the people", .list = &options->portraits.outfits},
        {"clip", "ACTION+ACTION", "a row of frames of it, or of several played together",
         .list = &options->portraits.clips},
        {"frames", "N", "of each clip; default: 8", .integer = &options->portraits.frames, .min = 1,
         .max = CLI_MAX_WORDS},
        {"seated", "CAR", "puts the people in its seats", .text = &options->portraits.seated},
        {"angle", "TURN[,TILT]", "0 is the nose, 90 the left side; default: 35",
         .list = &options->angle_texts},
        {"damage", "SHARE", "0 to 1: dents, then loose panels, then lost ones",
         .number = &options->damage, .max = 1},
        {"lod", "LEVEL", "of detail; 0 is the nearest", .integer = &options->level,
         .max = MAX_LODS - 1},
        {"from", "PLACE|X,Y[,HEIGHT[,BEARING[,TILT]]]",
         "shows the town; X,Y alone is a driver's view", .list = &options->viewpoints},
        {"hour", "HOUR", "in the town, from 0 to 24; default: 15", .list = &options->hours},
        {"town", "NAME|FILE", "default: kerbside", .text = &options->town},
        {"preset", "NAME", "that the town is drawn at; default: high", .text = &options->preset},
        {"size", "WxH", "of each picture; default: 640x360", .text = &options->size},
        {"columns", "N", "default: about as many as rows", .integer = &options->columns, .min = 1,
         .max = CLI_MAX_WORDS},
        {"out", "FILE.png", "default: photo.png", 'o', .text = &options->out},
        {"source", "FOLDER", "read cardata/ and game/data/ there, and not the pack",
         .text = &options->source},
        {0},
    };
    options->cars = cli_parse(&(CliDef){COMMAND, USAGE, table, EXAMPLES}, argc, argv);
    options->angle_count = options->angle_texts.count ?: 1;
    if (options->portraits.clips.count > 0 && options->columns == 0)
        options->columns = options->portraits.frames;
    for (int i = 0; i < options->angle_texts.count; i++)
        options->angles[i] = parse_angle(options->angle_texts.items[i]);
    if (options->move && !schema_find(&ANIMATIONS_SCHEMA, options->move))
        cli_usage_error(COMMAND, "--move is '%s', expected a key of `animations`, such as drift",
                        options->move);
    if (!size_parse(options->size, &options->width, &options->height))
        cli_usage_error(COMMAND, "--size is '%s', expected such as 640x360, from 160 up",
                        options->size);
}

/* As if it had been hit harder on the left and at the front. */
static Damage staged_damage(float share) {
    static const float DENTS[PANEL_COUNT] = {
        [PANEL_FRONT] = 0.9f,     [PANEL_REAR] = 0.7f, [PANEL_LEFT] = 1,
        [PANEL_RIGHT] = 0.4f,     [PANEL_ROOF] = 0.6f, [PANEL_FRONT_LEFT] = 1,
        [PANEL_REAR_LEFT] = 0.8f,
    };
    Damage damage = {.health = 1 - share};
    for (int panel = 0; panel < PANEL_COUNT; panel++)
        damage.dents[panel] = share * DENTS[panel];
    for (int flap = 0; share >= 0.4f && flap < FLAP_COUNT; flap++) {
        bool lost = share >= 0.8f && (flap == FLAP_LEFT_DOOR || flap == FLAP_BONNET);
        damage.flaps[flap] = (Flap){lost ? FLAP_TORN_OFF : FLAP_LOOSE, share * FLAP_WIDEST_RAD};
    }
    return damage;
}

static void subjects_free(Subjects *subjects) {
    for (size_t i = 0; i < subjects->count; i++)
        figure_free(&subjects->items[i].figure);
    free(subjects->items);
}

static void add_car(Subjects *subjects, const Assets *assets, const Car *car, double share) {
    Subject *subject = subjects_add(subjects, car->title);
    subject->car = car;
    Damage damage = staged_damage((float)share);
    figure_of_damaged_car(assets, car, &damage, &subject->figure);
}

static bool add_kart(Subjects *subjects, const Assets *assets, const Character *character,
                     const PhotoOptions *options, Error *err) {
    KartBuild build = {0};
    if (options->kart && !kart_build_parse(assets, options->kart, false, &build, err))
        return false;
    KartPosture posture = {QUAT_IDENTITY};
    if (options->move)
        posture.cues[schema_find(&ANIMATIONS_SCHEMA, options->move) - ANIMATIONS_SCHEMA.fields] =
            (MoveCue){1, MOVE_CAUGHT_AT_S};
    Subject *subject = subjects_add(subjects, character->car.title);
    figure_of_kart(character, &build, &posture, &subject->figure);
    return true;
}

static void add_model(Subjects *subjects, const Model *model) {
    AUTO(mesh_free) Mesh mesh = {0};
    model_mesh_build(model, 0, &mesh);
    Bounds bounds = mesh_bounds(&mesh);
    Vec3 center = vec3_lerp(bounds.low, bounds.high, 0.5f);
    Subject *subject = subjects_add(subjects, model->asset.name);
    subject->figure = (Figure){.ground_offset = {center.x, center.y, bounds.low.z},
                               .size_m = vec3_sub(bounds.high, bounds.low)};
    *GROWING_PUSH(subject->figure.parts) = (Drawable){model,
                                                      POSE_IDENTITY,
                                                      POSE_IDENTITY,
                                                      .scale = VEC3_ONE,
                                                      .main = {0.8f, 0.1f, 0.05f, 1},
                                                      .secondary = {1, 0.9f, 0.75f, 1}};
}

/* The cars come first, then the karts, the people and the models. */
typedef struct {
    struct {
        const AssetKind *kind;
        char name[NAME_BYTES];
    } items[4 * CLI_MAX_WORDS];
    int count;
} Wanted;

static bool want(Wanted *wanted, Library *library, const AssetKind *kind, const CliWords *given,
                 Error *err) {
    for (int i = 0; i < given->count; i++) {
        wanted->items[wanted->count].kind = kind;
        if (!content_name_or_file(library, kind, given->items[i],
                                  wanted->items[wanted->count++].name, err))
            return false;
    }
    return true;
}

static bool gather(const Assets *assets, const Wanted *wanted, const PhotoOptions *options,
                   Subjects *subjects, Error *err) {
    AssetList cars = assets_of_kind(assets, &CAR_KIND);
    for (int i = 0; wanted->count == 0 && i < cars.count; i++)
        add_car(subjects, assets, (const Car *)cars.items[i], options->damage);
    for (int i = 0; i < wanted->count; i++) {
        const void *asset =
            assets_require(assets, wanted->items[i].kind, wanted->items[i].name, err);
        if (!asset)
            return false;
        if (wanted->items[i].kind == &MODEL_KIND)
            add_model(subjects, asset);
        else if (wanted->items[i].kind == &CAR_KIND)
            add_car(subjects, assets, asset, options->damage);
        else if (wanted->items[i].kind == &PERSONA_KIND
                     ? !portraits_add(subjects, assets, asset, &options->portraits, err)
                     : !add_kart(subjects, assets, asset, options, err))
            return false;
    }
    return true;
}

/* Unless told otherwise, it keeps each subject's pictures in one row. */
static bool lay_out(PhotoSheet *sheet, const PhotoOptions *options, Settings *settings,
                    Error *err) {
    int count = sheet->subject_count * sheet->angle_count;
    int abreast = (int)maxf(1, roundf(sqrtf((float)count) / (float)sheet->angle_count));
    sheet->columns = options->columns ? (int)options->columns : abreast * sheet->angle_count;
    sheet->rows = (count + sheet->columns - 1) / sheet->columns;
    int width = sheet->columns * options->width, height = sheet->rows * options->height;
    if (width > LARGEST_SHEET_PX || height > LARGEST_SHEET_PX)
        return error_set(err,
                         "the sheet would be %dx%d, expected at most %d each way; lower --size",
                         width, height, LARGEST_SHEET_PX);
    snprintf(settings->resolution, sizeof settings->resolution, "%dx%d", width, height);
    return true;
}

static bool take(const PhotoOptions *options, Error *err) {
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    AUTO(subjects_free) Subjects subjects = {0};
    Wanted wanted = {0};
    if (!content_open(options->source, true, &library, err) ||
        !want(&wanted, library, &CAR_KIND, &options->cars, err) ||
        !want(&wanted, library, &CHARACTER_KIND, &options->drivers, err) ||
        !want(&wanted, library, &PERSONA_KIND, &options->people, err) ||
        !want(&wanted, library, &MODEL_KIND, &options->models, err) ||
        !library_load(library, &assets, err))
        return false;
    content_warn(library, COMMAND);
    if (!gather(assets, &wanted, options, &subjects, err))
        return false;
    PhotoSheet sheet = {assets,
                        subjects.items,
                        options->angles,
                        (int)subjects.count,
                        options->angle_count,
                        .level = (int)options->level};
    Settings settings = {0};
    AUTO(window_close) Window window = {0};
    return lay_out(&sheet, options, &settings, err) && window_open(&window, &settings, err) &&
           photo_sheet_save(&sheet, &window, options->out, err);
}

static float parse_hour(const char *text) {
    char *end;
    float hour = strtof(text, &end);
    if (end == text || *end || !(hour >= 0 && hour <= 24))
        cli_usage_error(COMMAND, "--hour is '%s', expected 0 to 24, such as 19.5", text);
    return hour;
}

static bool take_town(const PhotoOptions *options, Error *err) {
    TownSheet sheet = {.preset = options->preset,
                       .hours = {15},
                       .viewpoint_count = options->viewpoints.count,
                       .hour_count = options->hours.count ?: 1,
                       .width = options->width,
                       .height = options->height};
    for (int i = 0; i < options->hours.count; i++)
        sheet.hours[i] = parse_hour(options->hours.items[i]);
    AUTO(library_close) Library *library = NULL;
    AUTO(assets_free) Assets *assets = NULL;
    char name[NAME_BYTES];
    if (!content_open(options->source, true, &library, err) ||
        !content_name_or_file(library, &TOWN_KIND, options->town, name, err) ||
        !library_load(library, &assets, err))
        return false;
    content_warn(library, COMMAND);
    const TownPlan *plan = assets_require(assets, &TOWN_KIND, name, err);
    if (!plan)
        return false;
    AUTO(town_free) Town *town = town_new(plan);
    sheet.assets = assets;
    sheet.town = town;
    for (int i = 0; i < sheet.viewpoint_count; i++)
        if (!viewpoint_parse(town, options->viewpoints.items[i], &sheet.viewpoints[i], err))
            return false;
    PhotoSheet layout = {.subject_count = sheet.viewpoint_count, .angle_count = sheet.hour_count};
    Settings settings = {0};
    AUTO(window_close) Window window = {0};
    if (!lay_out(&layout, options, &settings, err) || !window_open(&window, &settings, err))
        return false;
    sheet.columns = layout.columns;
    return town_sheet_save(&sheet, &window, options->out, err);
}

int photo_command(int argc, char **argv) {
    PhotoOptions options;
    parse(&options, argc, argv);
    Error err;
    if (!(options.viewpoints.count ? take_town : take)(&options, &err))
        return cli_fail(COMMAND, false, &err);
    printf("Saved %s\n", options.out);
    return EXIT_SUCCESS;
}
