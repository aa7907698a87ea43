#include "tests/support/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "game/sim/content.h"
#include "game/sim/race/board.h"

static void require(bool succeeded, const Error *err) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", err->message);
        abort();
    }
}

Assets *scene_assets(const ExtraFile *files) {
    Error err;
    AUTO(library_close) Library *library = NULL;
    require(library_open(&(LibraryDef){GAME_CATALOG, DATA_PACK}, &library, &err), &err);
    for (; files && files->name; files++) {
        AUTO_FREE char *json = text_copy(files->json);
        for (char *quote = json; (quote = strchr(quote, '\''));)
            *quote = '"';
        library_add_text(library, catalog_find(GAME_CATALOG, files->folder), files->name, json);
    }
    Assets *assets = NULL;
    require(library_load(library, &assets, &err), &err);
    return assets;
}

RaceDef scene_race_def(const Scene *scene) {
    return (RaceDef){scene->assets, scene->course, &scene->setup, scene->jobs};
}

void scene_open(Scene *scene, const SceneDef *def) {
    scene->assets = scene_assets(def->files);
    RaceWish wish = {assets_find(scene->assets, &TRACK_KIND, def->track ?: "bay"),
                     assets_find(scene->assets, &CAR_KIND, def->car ?: "comet"),
                     def->cars > 1 ? MODE_RACE : MODE_TRIAL, .car_count = def->cars, .ai = -1};
    scene->setup = setup_from_wish(scene->assets, &wish);
    scene->course = course_new(wish.track);
    scene->jobs = jobs_start(def->threads ?: 1);
    RaceDef race = scene_race_def(scene);
    scene->race = race_new(&race);
}

void scene_close(Scene *scene) {
    race_free(&scene->race);
    jobs_stop(&scene->jobs);
    course_free(&scene->course);
    assets_free(&scene->assets);
}

void scene_drive(Scene *scene, Input input, float seconds) {
    for (int tick = 0; tick < (int)(seconds * TICKS_PER_SECOND); tick++)
        race_step(scene->race, &input);
}

const Table *scene_table(const Scene *scene, const char *type) {
    const Table *table = world_tables(scene->race->sim.world);
    while (!text_equal(table->type->asset.name, type))
        table++;
    return table;
}

const Effect *running_effect(Race *race, const char *name) {
    AUTO(snapshot_free) Snapshot snapshot = {0};
    snapshot_take(&snapshot, race, false);
    for (size_t i = 0; i < snapshot.running.count; i++)
        if (text_equal(snapshot.running.items[i].effect->asset.name, name))
            return snapshot.running.items[i].effect;
    return NULL;
}
