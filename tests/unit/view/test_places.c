/* The land and scenery of every circuit and kart track, judged by their meshes rather than by the
 * plots and probes that placed them. */
#include "tests/support/unit.h"

#include "game/engine/defs/preset.h"
#include "game/view/cameras/camera.h"
#include "game/view/geometry/model_mesh.h"
#include "game/view/geometry/scenery.h"
#include "game/view/geometry/terrain_mesh.h"
#include "tests/support/scene.h"

enum { PLAIN = 10, PLACES };

static const char *const TRACKS[PLACES] = {"bay",     "pines",  "mesa",   "frost",
                                           "harbour", "maple",  "lagoon", "cinder",
                                           "glacier", "garden", "plain"};

static const ExtraFile FILES[] = {
    {"tracks", "plain",
     "{'name': 'Plain', 'points': [{'at': [-200, 0, 0]}, {'at': [0, 0, 0]}, {'at': [200, 0, 0]},"
     "{'at': [330, 90, 8]}, {'at': [220, 260, 20]}, {'at': [0, 170, 9]}, {'at': [-210, 240, -14]},"
     "{'at': [-330, 90, -9]}], 'start': 1}"},
    {0},
};

typedef struct {
    const char *name;
    Course *course;
    Terrain terrain;
    Scenery scenery;
} Place;

static Assets *assets;
static Place places[PLACES];
static Mesh (*meshes)[MAX_LODS];

#define EACH_PLACE for (const Place *place = places; place != places + PLACES; place++)
#define EACH_FIXTURE(of)                                                                           \
    for (const Fixture *fixture = (of)->scenery.items;                                             \
         fixture != (of)->scenery.items + (of)->scenery.count; fixture++)

static Place build_place(const Assets *from, const char *name) {
    const Track *track =
        assets_find(from, &TRACK_KIND, name) ?: assets_find(from, &KART_TRACK_KIND, name);
    Place place = {name, course_survey(track)};
    terrain_build(place.course, &place.terrain);
    scenery_place(&place.terrain, &place.scenery);
    return place;
}

static void free_place(Place *place) {
    free(place->scenery.items);
    terrain_free(&place->terrain);
    course_free(&place->course);
}

static int build_places(void **state __attribute__((unused))) {
    assets = scene_assets(FILES);
    meshes = memory_zeroed(assets->count, sizeof *meshes);
    for (int i = 0; i < PLACES; i++)
        places[i] = build_place(assets, TRACKS[i]);
    return 0;
}

static int free_places(void **state __attribute__((unused))) {
    for (int i = 0; i < PLACES; i++)
        free_place(&places[i]);
    for (size_t i = 0; i < assets->count; i++)
        for (int level = 0; level < MAX_LODS; level++)
            mesh_free(&meshes[i][level]);
    free(meshes);
    assets_free(&assets);
    return 0;
}

static const Mesh *mesh_of(const Model *model, int level) {
    Mesh *mesh = &meshes[model->asset.index][level];
    if (!mesh->vertices.count)
        model_mesh_build(model, level, mesh);
    return mesh;
}

static Vec3 vertex_of(const Fixture *fixture, size_t index) {
    Vec3 local = mesh_of(fixture->model, 0)->vertices.items[index].position;
    return pose_to_world(fixture->pose, vec3_mul(local, fixture->scale));
}

/* Lists every fault, since whoever edits a place wants them all at once. */
static int fault(const Place *place, const Fixture *fixture, const char *what) {
    print_error("%s: %s at [%.0f, %.0f] %s\n", place->name, fixture->model->asset.name,
                fixture->pose.position.x, fixture->pose.position.y, what);
    return 1;
}

static void check_under_road(const Place *place, const Course *route) {
    for (int step = 0; step < 3 * route->count; step++) {
        Station at = course_at(route, (float)step * route->spacing_m / 3);
        for (int across = 0; across <= 20; across++) {
            Vec3 road = station_point(
                &at, lerpf(-at.barrier_m[RIGHT], at.barrier_m[LEFT], (float)across / 20));
            float room_m = road.z - terrain_height(&place->terrain, road);
            bool decked = at.bridge && course_station(route, step / 3 + 1)->bridge;
            if (room_m < (decked ? DECK_THICKNESS_M : 0.05f))
                fail_msg("%s: %.2f m under point %.2f", place->name, room_m, at.point);
        }
    }
}

TEST(the_land_stays_under_every_road_and_bridge) {
    EACH_PLACE {
        for (int route = 0; route < course_route_count(place->course); route++)
            check_under_road(place, course_route(place->course, route));
    }
}

/* Adds up the area of a chunk, and the volume under its rim, which a crack would change. */
typedef struct {
    Vec3 middle;
    float half_m;
    double area_m2, rim_m2;
} Survey;

static void survey_facet(void *context, const TerrainNode *const *corners) {
    Survey *survey = context;
    for (int i = 0; i < 3; i++) {
        Vec3 a = vec3_sub(corners[i]->position, survey->middle);
        Vec3 b = vec3_sub(corners[(i + 1) % 3]->position, survey->middle);
        survey->area_m2 += ((double)a.x * b.y - (double)a.y * b.x) / 2;
        if (maxf(fabsf(a.x + b.x), fabsf(a.y + b.y)) > 2 * survey->half_m - 1)
            survey->rim_m2 += (double)hypotf(a.x - b.x, a.y - b.y) * (a.z + b.z) / 2;
    }
}

TEST(chunks_are_whole_and_have_the_same_rim_from_near_and_far) {
    EACH_PLACE {
        const Terrain *terrain = &place->terrain;
        for (size_t i = 0; i < terrain->chunks.count; i++) {
            TerrainChunk chunk = terrain->chunks.items[i];
            Vec3 middle = {(float)chunk.middle.x, (float)chunk.middle.y};
            Survey near = {vec3_step(terrain->origin, middle, terrain->cell_m),
                           (float)chunk.half * terrain->cell_m};
            Survey far = near;
            terrain_visit(terrain, i, TERRAIN_NEAR, survey_facet, &near);
            terrain_visit(terrain, i, TERRAIN_FAR, survey_facet, &far);
            assert_float_equal(near.area_m2 / (4.0 * near.half_m * near.half_m), 1, 1e-3);
            assert_float_equal(far.area_m2 / near.area_m2, 1, 1e-3);
            assert_true(fabs(far.rim_m2 - near.rim_m2) < 0.01);
        }
    }
}

static bool is_in_the_way(const Course *course, Vec3 point) {
    const float CAR_ROOM_M = 3.2f;
    for (int route = 0; route < course_route_count(course); route++) {
        const Course *road = course_route(course, route);
        const Station *station = &road->stations[course_nearest(road, point)];
        Vec3 away = vec3_sub(point, station->center);
        float left_m = vec3_dot(away, station->left), up_m = vec3_dot(away, station->up);
        if (left_m < station->barrier_m[LEFT] && left_m > -station->barrier_m[RIGHT] && up_m > 0 &&
            up_m < (station->rolled ? 2 : 1) * CAR_ROOM_M)
            return true;
    }
    return false;
}

TEST(no_scenery_reaches_over_a_barrier_where_a_car_could_be) {
    int faults = 0;
    EACH_PLACE {
        EACH_FIXTURE(place) {
            const Mesh *mesh = mesh_of(fixture->model, 0);
            Bounds bounds = mesh_bounds(mesh);
            Vec3 furthest =
                vec3_mul(vec3_max(bounds.high, vec3_scale(bounds.low, -1)), fixture->scale);
            if (terrain_spot(&place->terrain, fixture->pose.position).clearance_m >
                hypotf(furthest.x, furthest.y) + 2)
                continue;
            bool blocks = false;
            for (size_t i = 0; i < mesh->vertices.count && !blocks; i += 3)
                blocks = is_in_the_way(place->course, vertex_of(fixture, i));
            faults += blocks ? fault(place, fixture, "is on the road") : 0;
        }
    }
    assert_int_equal(faults, 0);
}

static int check_footing(const Place *place, const Fixture *fixture) {
    const Mesh *mesh = mesh_of(fixture->model, 0);
    Bounds bounds = mesh_bounds(mesh);
    bool shows = false;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        float local_z = mesh->vertices.items[i].position.z;
        if (local_z > bounds.low.z + 0.01f && local_z < bounds.high.z - 0.01f)
            continue;
        Vec3 point = vertex_of(fixture, i);
        GroundSpot spot = terrain_spot(&place->terrain, point);
        if (local_z > bounds.low.z + 0.01f)
            shows |= point.z > spot.position.z;
        else if (point.z > spot.position.z + 0.1f)
            return fault(place, fixture, "floats");
        else if (spot.deep)
            return fault(place, fixture, "stands in the water");
    }
    return shows ? 0 : fault(place, fixture, "is buried");
}

TEST(scenery_stands_on_dry_ground_and_boats_lie_on_the_water) {
    int faults = 0;
    EACH_PLACE {
        float water_z = place->course->track->land.water_level_m;
        EACH_FIXTURE(place) {
            if (fixture->footing != FOOTING_WATER)
                faults += fixture->start_light ? 0 : check_footing(place, fixture);
            else if (fixture->pose.position.z != water_z ||
                     !terrain_spot(&place->terrain, fixture->pose.position).wet)
                faults += fault(place, fixture, "is aground");
        }
    }
    assert_int_equal(faults, 0);
}

/* A box that a model fills: the middle of whatever it has below head height. */
static Bounds core_of(const Fixture *fixture) {
    const Mesh *mesh = mesh_of(fixture->model, 0);
    Bounds low = {0};
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vec3 point = mesh->vertices.items[i].position;
        if (point.z < 2)
            low = (Bounds){vec3_min(low.low, point), vec3_max(low.high, point)};
    }
    return (Bounds){vec3_mul(vec3_lerp(low.low, low.high, 0.2f), fixture->scale),
                    vec3_mul(vec3_lerp(low.low, low.high, 0.8f), fixture->scale)};
}

static bool reaches_into(const Fixture *a, Bounds core_a, const Fixture *b, Bounds core_b) {
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        Vec3 point = {lerpf(core_a.low.x, core_a.high.x, (float)column / 2),
                      lerpf(core_a.low.y, core_a.high.y, (float)row / 2)};
        point = pose_to_local(b->pose, pose_to_world(a->pose, point));
        if (point.x > core_b.low.x && point.x < core_b.high.x && point.y > core_b.low.y &&
            point.y < core_b.high.y)
            return true;
    }
    return false;
}

TEST(no_scenery_is_inside_other_scenery) {
    int faults = 0;
    EACH_PLACE {
        const Fixture *fixtures = place->scenery.items;
        AUTO_FREE Bounds *cores = memory_zeroed(place->scenery.count, sizeof *cores);
        for (size_t i = 0; i < place->scenery.count; i++)
            cores[i] = core_of(&fixtures[i]);
        for (size_t a = 0; a < place->scenery.count; a++) {
            float reach_m = vec3_length(cores[a].low) + vec3_length(cores[a].high);
            for (size_t b = 0; b < place->scenery.count && !fixtures[a].start_light; b++)
                if (fabsf(fixtures[a].pose.position.x - fixtures[b].pose.position.x) <
                        2 * reach_m &&
                    a != b && !fixtures[b].start_light &&
                    reaches_into(&fixtures[b], cores[b], &fixtures[a], cores[a]))
                    faults += fault(place, &fixtures[b], fixtures[a].model->asset.name);
        }
    }
    assert_int_equal(faults, 0);
}

static int count_of(const Place *place, const char *model) {
    int count = 0;
    EACH_FIXTURE(place)
    count += strcmp(fixture->model->asset.name, model) == 0;
    return count;
}

TEST(every_landmark_and_row_finds_room) {
    int faults = 0;
    EACH_PLACE {
        const Land *land = &place->course->track->land;
        assert_true(land->landmarks.count >= 3 || place == &places[PLAIN]);
        for (int i = 0; i < land->landmarks.count; i++) {
            const Landmark *landmark = &land->landmarks.items[i];
            Fixture wanted = {landmark->model.target, {{landmark->at.x, landmark->at.y}}};
            bool found = false;
            EACH_FIXTURE(place)
            found |= fixture->pose.position.x == landmark->at.x &&
                     fixture->pose.position.y == landmark->at.y;
            faults += found ? 0 : fault(place, &wanted, "is missing");
        }
        for (int i = 0; i < land->rows.count; i++)
            if (count_of(place, land->rows.items[i].model.name) == 0)
                faults += fault(place, &(Fixture){land->rows.items[i].model.target}, "has no row");
    }
    assert_int_equal(faults, 0);
}

TEST(even_a_track_of_nothing_but_points_has_a_gantry_stands_pits_and_trees) {
    EACH_PLACE {
        assert_int_equal(count_of(place, "gantry"), 1);
        bool for_karts = place->course->track->asset.kind == &KART_TRACK_KIND;
        if (count_of(place, "grandstand") < 2 || (!for_karts && count_of(place, "pits") < 1))
            fail_msg("%s lacks its stands or its pits", place->name);
    }
    assert_true(count_of(&places[PLAIN], "maple") > 100);
}

TEST(the_start_lights_come_on_one_a_second_and_then_turn_green) {
    static const struct {
        int time_ms, red, green;
    } MOMENTS[] = {{-3000, 1, 0}, {-2001, 1, 0}, {-2000, 2, 0},
                   {-1, 3, 0},    {0, 0, 3},     {9000, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(MOMENTS); i++) {
        int red = 0, green = 0;
        EACH_FIXTURE(&places[0]) {
            Color paint = fixture_paint(fixture, MOMENTS[i].time_ms);
            red += fixture->start_light && paint.r > 0.5f;
            green += fixture->start_light && paint.g > 0.5f;
        }
        assert_int_equal(red, MOMENTS[i].red);
        assert_int_equal(green, MOMENTS[i].green);
    }
}

static int triangles_of(const Mesh *mesh) {
    size_t corners = 0;
    for (size_t i = 0; i < mesh->parts.count; i++)
        corners += mesh->parts.items[i].indices.count;
    return (int)corners / 3;
}

/* With every chunk at its finest, which is the most that they can cost. */
static int triangles_in_view(const Place *place, const Mesh *chunks, const Camera *camera,
                             float detail) {
    int count = 0;
    for (size_t i = 0; i < place->terrain.chunks.count; i++) {
        Bounds bounds = mesh_bounds(&chunks[i]);
        Vec3 middle = vec3_lerp(bounds.low, bounds.high, 0.5f);
        if (camera_sees(camera, middle, vec3_distance(middle, bounds.low)))
            count += triangles_of(&chunks[i]);
    }
    EACH_FIXTURE(place) {
        Vec3 at = fixture->pose.position;
        float far_m = vec3_distance(at, camera->pose.position) / (detail * fixture->reach);
        if (far_m < fixture->model->visible_m && camera_sees(camera, at, 10))
            count += triangles_of(mesh_of(fixture->model, model_level_at(fixture->model, far_m)));
    }
    return count;
}

TEST(a_lap_at_the_lowest_preset_keeps_to_its_share_of_triangles) {
    enum { VIEWS = 24, MEAN_TRIANGLES = 7000, MOST_TRIANGLES = 11000 };
    const Preset *lowest = assets_find(assets, &PRESET_KIND, "lowest");
    EACH_PLACE {
        AUTO_FREE Mesh *chunks = memory_zeroed(place->terrain.chunks.count, sizeof *chunks);
        for (size_t i = 0; i < place->terrain.chunks.count; i++)
            terrain_mesh_build(&place->terrain, i, TERRAIN_NEAR, &chunks[i]);
        int total = 0;
        for (int view = 0; view < VIEWS; view++) {
            Station at = course_at(place->course, place->course->length_m * (float)view / VIEWS);
            Vec3 eye = vec3_step(at.center, VEC3_UP, 2.5f);
            Camera camera = {0};
            camera_aim(&camera, eye, vec3_add(eye, at.forward), VEC3_UP, 58 * DEGREES, 16.0f / 9);
            int count = triangles_in_view(place, chunks, &camera, lowest->detail);
            assert_in_range(count, 1, MOST_TRIANGLES);
            total += count;
        }
        assert_in_range(total / VIEWS, 1, MEAN_TRIANGLES);
        for (size_t i = 0; i < place->terrain.chunks.count; i++)
            mesh_free(&chunks[i]);
    }
}

TEST(land_at_the_limits_of_every_key_stays_finite_and_under_the_road) {
    static const ExtraFile WILD[] = {
        {"tracks", "vast",
         "{'name': 'Vast', 'points': [{'at': [-3900, -3900, 0]}, {'at': [3900, -3900, 900]},"
         "{'at': [3900, 3900, 0]}, {'at': [-3900, 3900, -900]}], 'land': {'form': 'dunes',"
         "'hills_m': 1000, 'peaks_m': 2000, 'strata': ['#c2603e'], 'seed': 1000000000}}"},
        {"tracks", "drowned",
         "{'name': 'Drowned', 'points': [{'at': [-45, -45, 0]}, {'at': [45, -45, 0]},"
         "{'at': [45, 45, 0]}, {'at': [-45, 45, 0]}], 'land': {'water_level_m': 8000, 'quays': "
         "true,"
         "'sea_from_m': 1, 'banks_m': 100, 'hill_size_m': 40, 'kit': '',"
         "'features': [{'shape': 'plateau', 'along': [[0, 0], [0, 0]], 'height_m': 1000}],"
         "'landmarks': [{'model': 'horn', 'at': [12000, 12000], 'scale': 100}],"
         "'rows': [{'model': 'bush', 'side': 'over', 'step_m': 1, 'points': [900, 901]}]}}"},
        {0},
    };
    AUTO(assets_free) Assets *wild = scene_assets(WILD);
    for (const ExtraFile *file = WILD; file->name; file++) {
        Place place = build_place(wild, file->name);
        check_under_road(&place, place.course);
        for (size_t i = 0; i < place.terrain.chunks.count; i++) {
            AUTO(mesh_free) Mesh mesh = {0};
            terrain_mesh_build(&place.terrain, i, TERRAIN_NEAR, &mesh);
            for (size_t v = 0; v < mesh.vertices.count; v++)
                assert_true(isfinite(vec3_length(mesh.vertices.items[v].position)));
        }
        free_place(&place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_land_stays_under_every_road_and_bridge),
        cmocka_unit_test(chunks_are_whole_and_have_the_same_rim_from_near_and_far),
        cmocka_unit_test(no_scenery_reaches_over_a_barrier_where_a_car_could_be),
        cmocka_unit_test(scenery_stands_on_dry_ground_and_boats_lie_on_the_water),
        cmocka_unit_test(no_scenery_is_inside_other_scenery),
        cmocka_unit_test(every_landmark_and_row_finds_room),
        cmocka_unit_test(even_a_track_of_nothing_but_points_has_a_gantry_stands_pits_and_trees),
        cmocka_unit_test(a_lap_at_the_lowest_preset_keeps_to_its_share_of_triangles),
        cmocka_unit_test(land_at_the_limits_of_every_key_stays_finite_and_under_the_road),
        cmocka_unit_test(the_start_lights_come_on_one_a_second_and_then_turn_green),
    };
    return cmocka_run_group_tests(tests, build_places, free_places);
}
