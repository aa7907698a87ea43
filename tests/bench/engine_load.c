/* engine_load entities|particles THREADS: prints the milliseconds that one update takes. */
#include <stdio.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/text.h"
#include "common/unused.h"
#include "game/view/effects/particles.h"
#include "tests/support/scene.h"

enum { ENTITIES = 100000, PARTICLES = 20000, WARM_UP = 30, UPDATES = 400 };

static const ExtraFile FILES[] = {
    {"entities", "mote",
     "{'pool': 100000, 'components': {'lifetime': {'seconds': 3600}, "
     "'motion': {'velocity_mps': [0, -3, 0], 'turn_degps': 20}}}"},
    {"effects", "haze",
     "{'particles': [{'use': 'smoke', 'shape': 'sphere', 'radius_m': 30, 'life_s': 60}]}"},
    {0},
};

typedef void Update(Scene *scene, Particles *particles);

static double time_updates(Update *update, Scene *scene, Particles *particles) {
    for (int i = 0; i < WARM_UP; i++)
        update(scene, particles);
    double start_s = clock_seconds();
    for (int i = 0; i < UPDATES; i++)
        update(scene, particles);
    return (clock_seconds() - start_s) * 1000 / UPDATES;
}

/* A whole tick of a real race, with the entities in it. */
static void step_race(Scene *scene, Particles *particles UNUSED) {
    race_step(scene->race, NULL);
}

/* From far enough back that every particle becomes a quad. */
static void move_particles(Scene *scene, Particles *particles) {
    particles_update(particles, 1.0f / 60, (Pose){{0, 100, 0}, QUAT_IDENTITY}, scene->jobs);
}

int main(int argc, char **argv) {
    int64_t threads;
    if (argc != 3 || !text_to_integer(argv[2], &threads))
        return 2;
    AUTO(scene_close) Scene scene = {0};
    AUTO_FREE Particles *particles = memory_zeroed(1, sizeof *particles);
    scene_open(&scene, &(SceneDef){FILES, .threads = (int)threads});
    if (text_equal(argv[1], "entities")) {
        for (int i = 0; i < ENTITIES; i++)
            world_spawn(scene.race->sim.world,
                        &(Spawn){scene_table(&scene, "mote")->type, POSE_IDENTITY});
        world_flush(scene.race->sim.world);
        printf("%f\n", time_updates(step_race, &scene, NULL));
        return scene_table(&scene, "mote")->count == ENTITIES ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    const Effect *haze = assets_find(scene.assets, &EFFECT_KIND, "haze");
    particles_emit(particles, haze->particles.items, PARTICLES, (Vec3){0}, POSE_IDENTITY,
                   (Vec3){0});
    printf("%f\n", time_updates(move_particles, &scene, particles));
    return particles_count(particles) == PARTICLES ? EXIT_SUCCESS : EXIT_FAILURE;
}
