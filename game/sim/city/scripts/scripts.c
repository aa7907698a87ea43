#include "game/sim/city/scripts/scripts.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/text.h"
#include "game/sim/city/scripts/run.h"

/* So that standing at the edge does not start and stop it. */
#define LINGER_M 30.0f
#define SEEN_FROM_M 90.0f

enum { LOOK_AROUND_TICKS = TICKS_PER_SECOND / 2 };

typedef struct {
    const Script *script;
    Vec3 at;
    Run run;
    bool playing;
    bool waits_to_be_unseen; /* it ended, or was out of hours, with a player near */
} Scene;

struct Scripts {
    Scene *scenes;
    int count;
};

Scripts *scripts_new(City *city) {
    AssetList all = assets_of_kind(city->sim.assets, &SCRIPT_KIND);
    Scripts *scripts = memory_zeroed(1, sizeof *scripts);
    scripts->scenes = memory_zeroed(all.count + 1, sizeof(Scene));
    for (int i = 0; i < all.count && city->def.pedestrians > 0; i++) {
        const Script *script = (const Script *)all.items[i];
        /* A player's file hides ours of the same name. */
        bool hidden = assets_find(city->sim.assets, &SCRIPT_KIND, script->asset.name) != script;
        Pose pose;
        if (hidden || !script->ambient || !town_locate(city->town, script->ambient->near, &pose))
            continue;
        troupe_reserve(&script->troupe, city);
        scripts->scenes[scripts->count++] = (Scene){script, pose.position};
    }
    return scripts;
}

void scripts_free(Scripts **handle) {
    if (*handle)
        free((*handle)->scenes);
    memory_release(handle);
}

void scripts_tell(City *city, CityEvent event, const char *name, const char *text) {
    text_store(event.name, sizeof event.name, name);
    text_store(event.text, sizeof event.text, text);
    city_tell(city, &event);
}

static int nearest_player(const City *city, Vec3 position) {
    int nearest = 0;
    float nearest_m = INFINITY;
    for (int number = 0; number < city->def.players; number++) {
        float away_m = vec3_distance(city->players[number].position, position);
        if (city->players[number].present && away_m < nearest_m) {
            nearest = number;
            nearest_m = away_m;
        }
    }
    return nearest;
}

static void stop(Scene *scene) {
    run_end(&scene->run);
    scene->playing = false;
    scene->waits_to_be_unseen = true;
}

static void look_around(City *city, Scene *scene) {
    const Ambience *ambience = scene->script->ambient;
    float away_m = city_distance_to_players_m(city, scene->at);
    bool in_hours = hours_include(ambience->hours, city_hour(city));
    int player = nearest_player(city, scene->at);
    if (scene->playing) {
        if (!in_hours || away_m > ambience->within_m + LINGER_M)
            stop(scene);
        else if (!scene->run.restrains && !scene->run.directs_player)
            scene->run.cast.player = player;
        return;
    }
    if (!in_hours || away_m > ambience->within_m) {
        scene->waits_to_be_unseen = away_m <= ambience->within_m;
    } else if (!scene->waits_to_be_unseen || !city_in_sight(city, scene->at, SEEN_FROM_M)) {
        scene->run = (Run){{city, &scene->script->troupe, player, KEEP_SCRIPT}, .overheard = true};
        cast_gather(&scene->run.cast);
        run_start(&scene->run, &scene->script->chain, 0);
        scene->playing = true;
    }
}

static void play(City *city, Scene *scene) {
    RunState state = run_step(&scene->run);
    if (state == RUN_FAILED)
        scripts_tell(city, (CityEvent){EVENT_SCRIPT_FAILED, scene->run.cast.player},
                     scene->script->asset.name, scene->run.reason);
    if (state != RUN_PLAYING)
        stop(scene);
}

void scripts_system(void *game) {
    City *city = game;
    for (int number = 0; number < city->def.players; number++)
        if (city->players[number].present)
            talk_update(city, number);
    for (int i = 0; i < city->scripts->count; i++) {
        Scene *scene = &city->scripts->scenes[i];
        if (city->sim.tick % LOOK_AROUND_TICKS == i % LOOK_AROUND_TICKS)
            look_around(city, scene);
        if (scene->playing)
            play(city, scene);
    }
}

int scripts_witnesses(const City *city, Entity *people, int most) {
    int count = 0;
    for (int i = 0; i < city->scripts->count; i++) {
        const Scene *scene = &city->scripts->scenes[i];
        const Troupe *troupe = &scene->script->troupe;
        for (int role = 0; scene->playing && role < troupe->roles.count; role++)
            if (troupe->roles.items[role].witness && count < most)
                people[count++] = scene->run.cast.members[role];
    }
    return count;
}
