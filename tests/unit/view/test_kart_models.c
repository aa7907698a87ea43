#include "tests/support/unit.h"

#include "game/sim/kart/assembly.h"
#include "game/view/geometry/model_mesh.h"
#include "game/view/scene/figure.h"
#include "tests/support/karting.h"

/* In the order in which a kart is assembled. */
enum { CHASSIS, ENGINE, GADGET, RIDER, FIRST_WHEEL };

static const KartingDef WHOLE_KART = {.parts = "racer+zip+road+spoiler"};

static Assets *assets;

typedef struct {
    Drawable parts[MAX_KART_DRAWABLES];
} Seen;

static Seen posed(const Character *character, const KartPart *part, int move) {
    KartPosture posture = {QUAT_IDENTITY};
    if (move >= 0)
        posture.cues[move] = (MoveCue){1, 0.23f};
    KartBuild build = {0};
    if (part)
        build.parts[part->slot] = part;
    Seen seen;
    assert_int_equal(kart_assemble(character, &build, &posture, 0, seen.parts), MAX_KART_DRAWABLES);
    return seen;
}

/* How far the point of the model that moves most does so. */
static float movement_m(const Drawable *still, const Drawable *moved) {
    AUTO(mesh_free) Mesh mesh = {0};
    model_mesh_build(moved->model, 0, &mesh);
    Pose joints[MAX_JOINTS];
    model_pose_joints(moved->model, moved->joints_rad, joints);
    float most_m = 0;
    for (const MeshPart *run = mesh.parts.items; run != mesh.parts.items + mesh.parts.count;
         run++) {
        for (size_t i = 0;
             model_shows(still->model, still->showing, run->joint) && i < run->indices.count; i++) {
            uint32_t index = run->indices.items[i];
            Vec3 rest = mesh.vertices.items[index].position, at = rest;
            for (int m = 0; m < moved->model->morphs.count; m++)
                at = vec3_step(at, mesh.morphs[index].by_morph[m], moved->morphs[m]);
            at = run->joint == NO_JOINT ? at : pose_to_world(joints[run->joint], at);
            most_m = maxf(most_m, vec3_distance(rest, at));
        }
    }
    return most_m;
}

TEST(every_driver_is_seen_to_make_every_move) {
    AssetList characters = assets_of_kind(assets, &CHARACTER_KIND);
    assert_int_equal(characters.count, 8);
    for (int c = 0; c < characters.count; c++) {
        const Character *character = (const Character *)characters.items[c];
        Seen still = posed(character, NULL, -1);
        for (int move = MOVE_STEER; move <= MOVE_WIN; move++)
            if (movement_m(&still.parts[RIDER], &posed(character, NULL, move).parts[RIDER]) < 0.1f)
                fail_msg("%s hardly moves for %s", character->car.asset.name,
                         ANIMATIONS_SCHEMA.fields[move].key);
    }
}

TEST(every_part_has_a_model_of_its_own_and_tyres_move_on_every_surface_with_a_gait) {
    static const int PLACES[KART_SLOTS] = {[SLOT_CHASSIS] = CHASSIS,
                                           [SLOT_ENGINE] = ENGINE,
                                           [SLOT_WHEELS] = FIRST_WHEEL,
                                           [SLOT_GADGET] = GADGET};
    const Character *pico = assets_find(assets, &CHARACTER_KIND, "pico");
    const KartTuning *tuning = ((const EntityType *)pico->car.entity.target)->tuning[KART];
    AssetList parts = assets_of_kind(assets, &KART_PART_KIND);
    for (int p = 0; p < parts.count; p++) {
        const KartPart *part = (const KartPart *)parts.items[p];
        Seen still = posed(pico, part, -1);
        assert_ptr_equal(still.parts[PLACES[part->slot]].model, part->model.target);
        for (int other = 0; other < p; other++)
            assert_ptr_not_equal(part->model.target,
                                 ((const KartPart *)parts.items[other])->model.target);
        for (int s = 0; part->slot == SLOT_WHEELS && s < tuning->surfaces.count; s++) {
            const Ref *surface = &tuning->surfaces.items[s].material;
            int gait = kart_traction(tuning, part, surface->target).gait;
            Seen moved = posed(pico, part, MOVE_FIRST_GAIT + gait);
            float most_m = 0;
            for (int wheel = FIRST_WHEEL; wheel < MAX_KART_DRAWABLES; wheel++)
                most_m = maxf(most_m, movement_m(&still.parts[wheel], &moved.parts[wheel]));
            if (gait != GAIT_ROLL && most_m < 0.01f)
                fail_msg("%s does nothing on %s", part->asset.name, surface->name);
        }
    }
}

static size_t triangles_at(const Figure *figure, float distance_m) {
    size_t count = 0;
    for (const Drawable *part = figure->parts.items;
         part != figure->parts.items + figure->parts.count; part++) {
        AUTO(mesh_free) Mesh mesh = {0};
        model_mesh_build(part->model, model_level_at(part->model, distance_m), &mesh);
        for (size_t p = 0; p < mesh.parts.count; p++)
            if (model_shows(part->model, part->showing, mesh.parts.items[p].joint))
                count += mesh.parts.items[p].indices.count / 3;
    }
    return count;
}

TEST(each_level_of_detail_keeps_to_its_triangles) {
    AssetList characters = assets_of_kind(assets, &CHARACTER_KIND);
    for (int c = 0; c < characters.count; c++) {
        AUTO(figure_free) Figure figure = {0};
        figure_of_car(assets, (const Car *)characters.items[c], &figure);
        assert_in_range(triangles_at(&figure, 5), 1, 3300);
        assert_in_range(triangles_at(&figure, 15), 1, 1400);
        assert_in_range(triangles_at(&figure, 25), 1, 320);
        assert_in_range(triangles_at(&figure, 65), 1, 120);
    }
}

static Seen look_at(const Karting *karting) {
    AUTO(snapshot_free) Snapshot snapshot = {0};
    kart_add_drawables(&snapshot, &karting->race->sim, karting->race->cars[0]);
    assert_int_equal(snapshot.drawables.count, MAX_KART_DRAWABLES);
    Seen seen;
    memcpy(seen.parts, snapshot.drawables.items, sizeof seen.parts);
    return seen;
}

/* The least and most of what was seen. */
typedef struct {
    Range squash;
    float least_up, least_ahead; /* of the drawn chassis, along the body's own axes */
    float largest_step_rad;
} Watched;

static Watched watch(Karting *karting, float seconds) {
    Watched watched = {.least_up = 1, .least_ahead = 1};
    Quat last = look_at(karting).parts[CHASSIS].pose.rotation;
    for (int tick = 0; tick < ticks_in(seconds); tick++) {
        karting_run(karting, TICK_S);
        Drawable chassis = look_at(karting).parts[CHASSIS];
        float squash = chassis.morphs[model_find_morph(chassis.model, "squash")];
        Quat turn =
            quat_mul(quat_inverse(race_car_pose(karting->race, 0).rotation), chassis.pose.rotation);
        float step_rad =
            2 * acosf(minf(fabsf(quat_mul(quat_inverse(last), chassis.pose.rotation).w), 1));
        watched = (Watched){{minf(watched.squash.min, squash), maxf(watched.squash.max, squash)},
                            minf(watched.least_up, quat_rotate(turn, VEC3_UP).z),
                            minf(watched.least_ahead, quat_rotate(turn, (Vec3){0, 1, 0}).y),
                            maxf(watched.largest_step_rad, step_rad)};
        last = chassis.pose.rotation;
    }
    return watched;
}

TEST(a_kart_stretches_into_a_leap_flips_over_and_squashes_as_it_lands) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &WHOLE_KART);
    karting_place(&karting, 0, (Vec2){0}, 15);
    karting_run(&karting, 1);
    Karter karter = karter_of(karting.race, 0);
    kart_leap(&karter, 10);
    assert_true(watch(&karting, 0.25f).squash.min < -0.3f);
    karting_tap(&karting, 0, BUTTON_HANDBRAKE);
    Watched flight = watch(&karting, 1.8f);
    assert_true(flight.least_up < -0.95f && flight.squash.max > 0.6f);
    assert_true(flight.largest_step_rad < 0.25f);
    Watched after = watch(&karting, 0.1f);
    assert_true(after.least_up > 0.98f && after.squash.max == 0);
}

TEST(a_spin_twirls_the_kart_right_round_and_leaves_it_facing_ahead) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &WHOLE_KART);
    karting_place(&karting, 0, (Vec2){0}, 20);
    karting_run(&karting, 0.5f);
    Karter karter = karter_of(karting.race, 0);
    kart_stun(&karter, (KartHit){STUN_SPIN, 1});
    Watched spin = watch(&karting, 0.5f);
    Drawable rider = look_at(&karting).parts[RIDER];
    assert_true(spin.least_ahead < -0.95f && spin.largest_step_rad < 0.3f);
    assert_true(model_shows(rider.model, rider.showing, model_find_joint(rider.model, "eyelids")));
    assert_true(watch(&karting, 0.6f).largest_step_rad < 0.3f);
    assert_true(watch(&karting, 0.1f).least_ahead > 0.99f);
}

TEST(a_drift_turns_the_nose_inwards_and_eases_in_and_out) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &WHOLE_KART);
    karting_place(&karting, 0, (Vec2){0, -8}, 22);
    karting_run(&karting, 0.3f);
    karting.inputs[0] = (Input){INPUT_FULL_STEER, INPUT_FULL_PEDAL, .buttons = BUTTON_HANDBRAKE};
    assert_true(watch(&karting, 0.8f).largest_step_rad < 0.06f);
    assert_int_equal(karting_kart(&karting, 0)->drift, 1);
    Vec3 nose = quat_rotate(look_at(&karting).parts[CHASSIS].pose.rotation, VEC3_FORWARD);
    assert_true(vec3_dot(nose, quat_rotate(race_car_pose(karting.race, 0).rotation, VEC3_LEFT)) >
                0.2f);
    karting.inputs[0] = (Input){0};
    assert_true(watch(&karting, 0.3f).largest_step_rad < 0.06f);
}

TEST(wheels_that_are_swapped_in_a_race_are_seen_at_once) {
    AUTO(karting_close) Karting karting = {0};
    karting_open(&karting, &WHOLE_KART);
    kart_fit_part(karting_kart(&karting, 0), assets_find(karting.assets, &KART_PART_KIND, "fish"));
    Seen seen = look_at(&karting);
    for (int wheel = FIRST_WHEEL; wheel < MAX_KART_DRAWABLES; wheel++)
        assert_string_equal(seen.parts[wheel].model->asset.name, "fish_tyre");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_driver_is_seen_to_make_every_move),
        cmocka_unit_test(
            every_part_has_a_model_of_its_own_and_tyres_move_on_every_surface_with_a_gait),
        cmocka_unit_test(each_level_of_detail_keeps_to_its_triangles),
        cmocka_unit_test(a_kart_stretches_into_a_leap_flips_over_and_squashes_as_it_lands),
        cmocka_unit_test(a_spin_twirls_the_kart_right_round_and_leaves_it_facing_ahead),
        cmocka_unit_test(a_drift_turns_the_nose_inwards_and_eases_in_and_out),
        cmocka_unit_test(wheels_that_are_swapped_in_a_race_are_seen_at_once),
    };
    assets = scene_assets(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    assets_free(&assets);
    return failures;
}
