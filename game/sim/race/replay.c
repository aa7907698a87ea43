#include "game/sim/race/replay.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/fields/binary.h"
#include "common/fields/json.h"
#include "common/text.h"
#include "game/sim/content.h"
#include "game/sim/race/packed_file.h"
#include "game/sim/version.h"

static const PackedKind REPLAY_FILE = {"KERBRPLY", "replay", REPLAY_FORMAT_VERSION, 16 << 20};

enum { MAX_EMBEDDED_ASSETS = 256 };

static_assert(sizeof(Input) == 4 && sizeof(GhostPose) == 32, "both are stored as they lie");

static const Field HEADER_FIELDS[] = {
    FIELD(ReplayHeader, simulation_version, FIELD_INT, .min = 1, .max = 1e9, .required = true),
    FIELD(ReplayHeader, track, FIELD_TEXT, .required = true),
    FIELD(ReplayHeader, mode, FIELD_TEXT, .required = true),
    FIELD(ReplayHeader, laps, FIELD_INT, .min = 1, .max = MAX_LAPS, .required = true),
    FIELD(ReplayHeader, seed, FIELD_INT, .max = MAX_SEED, .required = true),
    FIELD(ReplayHeader, cars, FIELD_LIST, .min = 1, .max = MAX_CARS, .required = true,
          .item = ITEM(CarName, FIELD_TEXT, .required = true)),
    FIELD(ReplayHeader, karts, FIELD_LIST, .max = MAX_CARS,
          .item = ITEM(KartBuildText, FIELD_TEXT)),
    FIELD(ReplayHeader, ai, FIELD_ENUM, .fallback = {AI_USUAL}, .names = AI_LEVEL_NAMES),
    FIELD(ReplayHeader, board, FIELD_TEXT),
    FIELD(ReplayHeader, rules, FIELD_TEXT, .required = true),
    FIELD(ReplayHeader, car_hash, FIELD_TEXT, .required = true),
    FIELD(ReplayHeader, bot, FIELD_BOOL, .required = true),
    FIELD(ReplayHeader, time_ms, FIELD_INT, .max = 1e9, .required = true),
    FIELD(ReplayHeader, splits_ms, FIELD_LIST, .max = MAX_LAPS * MAX_GATES,
          .item = ITEM(int32_t, FIELD_INT, .max = 1e9)),
    {0},
};
static const Schema HEADER_SCHEMA = {"replay header", sizeof(ReplayHeader), HEADER_FIELDS};

void replay_free(Replay *replay) {
    json_decref(replay->content);
    free(replay->inputs);
    free(replay->poses);
    arena_free(&replay->arena);
    *replay = (Replay){0};
}

static void record_pose(Replay *replay, const Race *race) {
    *ARRAY_PUSH(replay->poses, replay->pose_count, replay->pose_capacity) =
        (GhostPose){race_car_pose(race, 0), race_car_speed_mps(race, 0)};
}

void replay_record_step(Replay *replay, Race *race, const Input *player) {
    bool recording = !race_racer(race, 0)->finished && race->sim.tick < MAX_RACE_TICKS;
    race_step(race, player);
    if (!recording)
        return;
    replay->header.bot |= !player;
    *ARRAY_PUSH(replay->inputs, replay->input_count, replay->input_capacity) =
        player ? *player : race->ai_input;
    int racing_ticks = race->sim.tick - COUNTDOWN_TICKS;
    bool due = racing_ticks % POSE_INTERVAL_TICKS == 0;
    if (racing_ticks >= 0 && (due || race_racer(race, 0)->finished))
        record_pose(replay, race);
}

static void embed(json_t *content, const Asset *asset);

static bool embed_target(void *content, const Field *field, Ref *ref, const KeyPath *path,
                         Error *err) {
    (void)field, (void)path, (void)err;
    embed(content, ref->target);
    return true;
}

/* A player's car or track goes in the replay, less its looks, so that any copy can re-simulate it.
 */
static void embed(json_t *content, const Asset *asset) {
    json_t *folder = json_object_get(content, asset->kind->folder);
    if (asset->shipped || json_object_get(folder, asset->name))
        return;
    if (!folder)
        json_object_set_new(content, asset->kind->folder, folder = json_object());
    json_object_set_new(folder, asset->name, fields_to_json(asset->kind->schema, asset, true));
    Error unused;
    fields_visit_refs(asset->kind->schema, (void *)asset,
                      &(RefVisitor){embed_target, content, .skip_cosmetic = true}, &unused);
}

json_t *replay_content_for(const RaceSetup *setup) {
    json_t *content = json_object();
    embed(content, &setup->track->asset);
    for (int i = 0; i < setup->car_count; i++)
        embed(content, &setup->cars[i]->asset);
    for (int slot = 0; slot < KART_SLOTS; slot++)
        if (setup->karts[0].parts[slot])
            embed(content, &setup->karts[0].parts[slot]->asset);
    return content;
}

bool replay_add_content(const Replay *replay, Library *library, Error *err) {
    int count = 0;
    const char *folder, *name;
    json_t *assets, *definition;
    json_object_foreach (replay->content, folder, assets) {
        const AssetKind *kind = catalog_find(GAME_CATALOG, folder);
        /* Only physical kinds are ever embedded, and painting a texture can take long. */
        if (!kind || !kind->schema || kind->raw_suffix)
            return error_set(err, "a replay cannot bring %s", folder);
        json_object_foreach (assets, name, definition) {
            if (++count > MAX_EMBEDDED_ASSETS)
                return error_set(err, "it brings more than %d files", MAX_EMBEDDED_ASSETS);
            AUTO(buffer_free) Buffer text = {0};
            json_append(&text, definition);
            library_add_text(library, kind, name, buffer_text(&text));
        }
    }
    return true;
}

bool replay_setup(const ReplayHeader *header, const Assets *assets, RaceSetup *setup, Error *err) {
    int mode = name_index(MODE_NAMES, header->mode);
    if (mode < 0)
        return error_set(err, "this version has no mode \"%s\"", header->mode);
    *setup = (RaceSetup){.mode = mode,
                         .laps = header->laps,
                         .seed = header->seed,
                         .car_count = header->cars.count,
                         .ai = header->ai};
    if (!(setup->track = assets_find(assets, mode_kinds(mode).track, header->track)))
        return error_set(err, "this version has no track \"%s\"", header->track);
    for (int i = 0; i < header->cars.count; i++)
        if (!(setup->cars[i] = setup_find_car(assets, mode, header->cars.items[i].name, i)))
            return error_set(err, "this version has no car \"%s\"", header->cars.items[i].name);
    for (int i = 0; mode == MODE_KART && i < header->karts.count && i < setup->car_count; i++)
        if (!kart_build_parse(assets, header->karts.items[i].text, i > 0, &setup->karts[i], err))
            return false;
    return true;
}

bool replay_is_of_this_simulation(const ReplayHeader *header, Error *why) {
    return header->simulation_version == SIMULATION_VERSION ||
           error_set(why, "its simulation is version %d, and this one is version %d",
                     header->simulation_version, SIMULATION_VERSION);
}

bool replay_is_current(const ReplayHeader *header, const RaceSetup *setup, Error *why) {
    if (!replay_is_of_this_simulation(header, why))
        return false;
    if (!text_equal(setup_rules(setup).hex, header->rules.hex))
        return error_set(why, "the track \"%s\" or its rivals have changed", header->track);
    if (!text_equal(car_hash(setup->cars[0]).hex, header->car_hash.hex))
        return error_set(why, "the car \"%s\" has been retuned", header->cars.items[0].name);
    return true;
}

void replay_finish(Replay *replay, const Race *race) {
    const RaceSetup *setup = &race->setup;
    const Racer *player = race_racer(race, 0);
    const Board *board = board_of(race->sim.assets, setup);
    int split_count = player->finished ? race->gate_count : player->gates_passed;
    ReplayHeader *header = &replay->header;
    *header = (ReplayHeader){
        .simulation_version = SIMULATION_VERSION,
        .laps = setup->laps,
        .seed = setup->seed,
        .ai = (int32_t)setup->ai,
        .cars = {arena_zeroed(&replay->arena, setup->car_count, sizeof(CarName)), setup->car_count},
        .board = board ? board_name(board) : (BoardName){""},
        .rules = setup_rules(setup),
        .car_hash = car_hash(setup->cars[0]),
        .bot = header->bot,
        .time_ms = player->finished ? player->gate_ms : 0,
        .splits_ms = {arena_copy(&replay->arena, race->splits_ms, split_count * sizeof(int32_t)),
                      split_count},
    };
    text_store(header->track, sizeof header->track, setup->track->asset.name);
    text_store(header->mode, sizeof header->mode, MODE_NAMES[setup->mode]);
    json_decref(replay->content);
    replay->content = replay_content_for(setup);
    for (int i = 0; i < setup->car_count; i++)
        text_store(header->cars.items[i].name, NAME_BYTES, setup->cars[i]->asset.name);
    if (setup->mode != MODE_KART)
        return;
    header->karts.count = setup->car_count;
    header->karts.items = arena_zeroed(&replay->arena, setup->car_count, sizeof(KartBuildText));
    for (int i = 0; i < setup->car_count; i++)
        header->karts.items[i] = kart_build_text(&setup->karts[i]);
}

void replay_encode(const Replay *replay, Buffer *out) {
    AUTO_JSON json_t *header = fields_to_json(&HEADER_SCHEMA, &replay->header, false);
    if (json_object_size(replay->content))
        json_object_set(header, "content", replay->content);
    AUTO(buffer_free) Buffer text = {0};
    AUTO(buffer_free) Buffer body = {0};
    json_append(&text, header);
    packed_file_add_section(&body, text.data, text.size);
    packed_file_add_section(&body, replay->inputs, replay->input_count * sizeof(Input));
    packed_file_add_section(&body, replay->poses, replay->pose_count * sizeof(GhostPose));
    packed_file_encode(&REPLAY_FILE, &body, out);
}

static bool read_header(Reader text, Replay *replay, Error *err) {
    AUTO_JSON json_t *json = NULL;
    JsonLoader loader = {&replay->arena, .allow_unknown_keys = true};
    if (!json_parse((const char *)text.bytes, text.left, &json, err) ||
        !fields_from_json(&HEADER_SCHEMA, json, &replay->header, &loader, err))
        return error_wrap(err, "its header");
    replay->content = json_incref(json_object_get(json, "content"));
    return true;
}

bool replay_decode(const Buffer *bytes, Replay *replay, bool *newer, Error *err) {
    AUTO(buffer_free) Buffer body = {0};
    *newer = false;
    if (!packed_file_decode(&REPLAY_FILE, bytes, &body, newer, err))
        return false;
    Reader reader = {(const uint8_t *)body.data, body.size};
    Reader text = reader_take(&reader, reader_u32(&reader));
    Reader inputs = reader_take(&reader, reader_u32(&reader));
    Reader poses = reader_take(&reader, reader_u32(&reader));
    if (reader.overrun || inputs.left % sizeof(Input) || poses.left % sizeof(GhostPose))
        return error_set(err, "its sections do not add up");
    replay->input_count = replay->input_capacity = inputs.left / sizeof(Input);
    replay->pose_count = replay->pose_capacity = poses.left / sizeof(GhostPose);
    replay->inputs = memory_copy(inputs.bytes, inputs.left);
    replay->poses = memory_copy(poses.bytes, poses.left);
    return read_header(text, replay, err);
}

static double rounded(float value, double steps) {
    return floor(value * steps + 0.5) / steps;
}

json_t *replay_ghost_json(const Replay *replay) {
    json_t *poses = json_array();
    for (size_t i = 0; i < replay->pose_count; i++) {
        Vec3 at = replay->poses[i].pose.position;
        Quat q = replay->poses[i].pose.rotation;
        json_array_append_new(poses,
                              json_pack("[ffffffff]", rounded(at.x, 100), rounded(at.y, 100),
                                        rounded(at.z, 100), rounded(q.x, 1e4), rounded(q.y, 1e4),
                                        rounded(q.z, 1e4), rounded(q.w, 1e4),
                                        rounded(replay->poses[i].speed_mps, 100)));
    }
    const ReplayHeader *header = &replay->header;
    const char *kart = header->karts.count > 0 ? header->karts.items[0].text : NULL;
    return json_pack("{ss si si ss* so}", "format", "kerbside-ghost", "version", 1, "interval_ms",
                     POSE_INTERVAL_TICKS * 1000 / TICKS_PER_SECOND, "kart", kart, "poses", poses);
}
