/* Saves as bytes, and as files. */
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/file.h"
#include "common/hash.h"
#include "common/text.h"
#include "game/app/city/save_file.h"
#include "game/sim/components/look.h"
#include "tests/unit/career/life.h"

#define SAMPLE SOURCE_DIR "/tests/data/career-format-1.save"

/* As docs/reference/formats.md describes it. */
static void seal(int version, const char *body, Buffer *out) {
    AUTO_FREE char *hashed = text_format("%d\n%s", version, body);
    Sha256 digest = sha256_of(hashed, strlen(hashed));
    char hex[SHA256_HEX_SIZE];
    buffer_printf(out, "kerbside-save %d %s\n%s", version,
                  hex_encode(digest.bytes, sizeof digest.bytes, hex), body);
}

static SaveVerdict verdict_on(const char *bytes, size_t size) {
    Error err;
    AUTO(city_save_free) CitySave *save = NULL;
    return city_save_decode(bytes, size, &save, &err);
}

TEST(a_garaged_car_comes_back_with_its_paint_parts_dents_and_missing_door) {
    AUTO_CITY City *city = life_begin(NULL);
    Entity car = life_take_car(city, 0, life_place("workshop")->stop);
    city_step(city,
              &(CityInput){.request = {REQUEST_REPAINT, "secondary", .at = {0.1f, 0.2f, 0.3f}}});
    const Model *model = car_model(vehicle_car(vehicle_of(city, car)));
    for (int socket = 0; socket < model->sockets.count; socket++)
        life_ask(city, REQUEST_FIT_PART, "nitro_bottles", socket);
    Vehicle *vehicle = vehicle_of(city, car);
    vehicle->damage = (Damage){0.6f, {[PANEL_LEFT] = 0.7f}, {[FLAP_LEFT_DOOR] = {FLAP_TORN_OFF}}};
    float nitro_s = vehicle->physics.nitro_s;
    life_sit(city, car, place_find_mark(life_place("home"), "bay_1")->pose);
    life_stand(city, life_place("home")->door);
    life_ask(city, REQUEST_SLEEP, "", 19);
    career_set_flag(city, "met_mo");

    life_reload(&city);
    assert_int_equal(career_money(city), 2500 - 150 - 1500);
    assert_float_equal(city_hour(city), 19, 0.01);
    assert_true(career_has_flag(city, "met_mo"));
    assert_false(life_career(city)->cars[0].record.out);
    assert_int_equal(town_cars_near(city,
                                    place_find_mark(life_place("home"), "bay_1")->pose.position,
                                    1.5f, &car, 1),
                     1);
    const Look *look = world_state(city->sim.world, car, LOOK);
    assert_true(look->secondary.r == 0.1f && look->secondary.b == 0.3f);
    assert_float_equal(look->morphs[model_find_morph(model, "dent_left")], 0.7f, 0);
    assert_true(look->showing.removed & JOINT_BIT(model_find_joint(model, "left_door")));
    assert_float_equal(vehicle_of(city, car)->damage.health, 0.6f, 0);
    assert_float_equal(vehicle_of(city, car)->physics.nitro_s, nitro_s, 0);
}

TEST(the_player_comes_back_where_they_were_in_whatever_they_drove) {
    AUTO_CITY City *city = life_begin(NULL);
    Pose stop = life_place("observatory")->stop;
    life_sit(
        city,
        town_car_spawn(city, &(TownCarDef){assets_find(life_assets(), &CAR_KIND, "fare"), stop}),
        stop);
    for (int time = 0; time < 2; time++)
        life_reload(&city);
    assert_true(city->players[0].driving);
    assert_string_equal(vehicle_of(city, city->players[0].car)->car.name, "fare");
    assert_true(vec3_distance(city->players[0].position, stop.position) < 1);
    assert_null(life_career(city)->cars[1].car);
}

TEST(what_the_data_no_longer_has_stays_in_the_save) {
    AUTO(buffer_free) Buffer bytes = {0}, again = {0};
    seal(1,
         "{\"career\": {\"cars\": [{\"bay\": 0, \"record\": {\"car\": \"hovercraft\"}}]},"
         " \"weather\": {\"rain\": true}}",
         &bytes);
    AUTO_CITY City *city = life_resume(&bytes);
    assert_says(city_heard(city, EVENT_NOTICE, 0)->text, "no car \"hovercraft\"");
    assert_string_equal(life_career(city)->cars[0].record.car, "button");
    life_reload(&city);
    city_save_encode(city, &again);
    assert_says(again.data, "hovercraft");
    assert_says(again.data, "\"rain\"");
}

TEST(the_first_format_still_opens_whole) {
    Error err;
    AUTO(buffer_free) Buffer bytes = {0}, again = {0};
    assert_succeeds(file_read(AT_FDCWD, SAMPLE, MAX_SAVE_BYTES, &bytes, &err));
    AUTO_CITY City *city = life_resume(&bytes);
    assert_int_equal(career_money(city), 61250);
    assert_int_equal(career_wins(city, "harbour_sprint"), 2);
    assert_true(career_has_flag(city, "met_mo"));
    const CarRecord *pip = &life_career(city)->cars[1].record;
    assert_int_equal(pip->damage.flaps[FLAP_LEFT_DOOR].state, FLAP_TORN_OFF);
    assert_string_equal(pip->parts[0].part, "street_wing");
    city_save_encode(city, &again);
    assert_says(again.data, "jet_engine");
}

TEST(any_changed_byte_or_cut_is_damage) {
    AUTO_CITY City *city = life_begin(NULL);
    AUTO(buffer_free) Buffer bytes = {0}, newer = {0}, absurd = {0};
    city_save_encode(city, &bytes);
    for (size_t i = 0; i < bytes.size; i++) {
        assert_int_equal(verdict_on(bytes.data, i), SAVE_DAMAGED);
        bytes.data[i] ^= 2;
        assert_int_equal(verdict_on(bytes.data, bytes.size), SAVE_DAMAGED);
        bytes.data[i] ^= 2;
    }
    assert_int_equal(verdict_on(bytes.data, bytes.size), SAVE_GOOD);
    seal(SAVE_FORMAT_VERSION + 1, "anything", &newer);
    assert_int_equal(verdict_on(newer.data, newer.size), SAVE_TOO_NEW);
    seal(1, "{\"career\": {\"money\": -5}}", &absurd);
    assert_int_equal(verdict_on(absurd.data, absurd.size), SAVE_DAMAGED);
}

typedef struct {
    char path[64];
    SaveFile *file;
    CitySave *save;
    Error news;
} Folder;

static Folder folder_make(void) {
    Folder folder = {"/tmp/kerbside-save-XXXXXX"};
    assert_non_null(mkdtemp(folder.path));
    return folder;
}

static bool reopen(Folder *folder, Error *err) {
    save_file_close(&folder->file);
    city_save_free(&folder->save);
    folder->news = (Error){0};
    return save_file_open(folder->path, &folder->file, &folder->save, &folder->news, err);
}

/* It fails if there is any file but these. */
static void folder_remove(Folder *folder) {
    const char *const FILES[] = {"career", "previous", "damaged-1", "damaged-2", "damaged-3"};
    save_file_close(&folder->file);
    city_save_free(&folder->save);
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        AUTO_FREE char *path = text_format("%s/%s.save", folder->path, FILES[i]);
        unlink(path);
    }
    assert_int_equal(rmdir(folder->path), 0);
}

static void put(const Folder *folder, const char *name, const char *text) {
    Error err;
    AUTO_FREE char *path = text_format("%s/%s", folder->path, name);
    assert_succeeds(file_replace(AT_FDCWD, path, text, strlen(text), 0644, &err));
}

static void assert_holds(const Folder *folder, const char *name, const char *text) {
    Error err;
    AUTO_FREE char *path = text_format("%s/%s", folder->path, name);
    AUTO(buffer_free) Buffer bytes = {0};
    assert_succeeds(file_read(AT_FDCWD, path, MAX_SAVE_BYTES, &bytes, &err));
    assert_says(buffer_text(&bytes), text);
}

static bool pay_and_save(const Folder *folder, City *city, int amount) {
    career_pay(city, amount, "Luck");
    save_file_keep_up(folder->file, city);
    return save_file_wait(folder->file, &(Error){0});
}

TEST(a_damaged_file_is_kept_and_the_one_before_it_is_used) {
    Error err;
    Folder folder = folder_make();
    AUTO_CITY City *city = life_begin(NULL);
    assert_succeeds(reopen(&folder, &err));
    assert_null(folder.save);
    pay_and_save(&folder, city, 1);
    pay_and_save(&folder, city, 1);
    put(&folder, "career.save", "first harm");
    put(&folder, ".staged-1", "left by a killed game");
    assert_succeeds(reopen(&folder, &err));
    assert_says(folder.news.message, "kept as damaged-1.save. You go on from the save before it");
    AUTO_CITY City *older = life_begin(folder.save);
    assert_int_equal(career_money(older), 2501);

    put(&folder, "career.save", "second harm");
    put(&folder, "previous.save", "");
    assert_succeeds(reopen(&folder, &err));
    assert_says(folder.news.message, "This is a new game");
    pay_and_save(&folder, city, 1);
    assert_holds(&folder, "damaged-1.save", "first harm");
    assert_holds(&folder, "damaged-2.save", "second harm");
    folder_remove(&folder);
}

TEST(a_newer_save_and_a_second_game_are_refused) {
    Error err;
    Folder folder = folder_make(), second = folder;
    assert_succeeds(reopen(&folder, &err));
    assert_fails_with(reopen(&second, &err), "open in another Kerbside");
    AUTO(buffer_free) Buffer newer = {0};
    seal(SAVE_FORMAT_VERSION + 1, "{}", &newer);
    put(&folder, "career.save", newer.data);
    assert_fails_with(reopen(&folder, &err), "from a newer Kerbside");
    assert_holds(&folder, "career.save", newer.data);
    folder_remove(&folder);
}

TEST(a_write_that_finds_no_room_is_told_and_spoils_nothing) {
    Error err;
    Folder folder = folder_make();
    AUTO_CITY City *city = life_begin(NULL);
    assert_succeeds(reopen(&folder, &err));
    assert_true(pay_and_save(&folder, city, 1));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    bool written = pay_and_save(&folder, city, 1);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_true(save_file_take_news(folder.file, &err));
    assert_says(err.message, "cannot be saved");
    assert_holds(&folder, "career.save", "\"money\":2501");

    life_wait(city, 20.1f);
    assert_true(pay_and_save(&folder, city, 0));
    assert_holds(&folder, "career.save", "\"money\":2502");
    folder_remove(&folder);
}

int test_saving(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_garaged_car_comes_back_with_its_paint_parts_dents_and_missing_door),
        cmocka_unit_test(the_player_comes_back_where_they_were_in_whatever_they_drove),
        cmocka_unit_test(what_the_data_no_longer_has_stays_in_the_save),
        cmocka_unit_test(the_first_format_still_opens_whole),
        cmocka_unit_test(any_changed_byte_or_cut_is_damage),
        cmocka_unit_test(a_damaged_file_is_kept_and_the_one_before_it_is_used),
        cmocka_unit_test(a_newer_save_and_a_second_game_are_refused),
        cmocka_unit_test(a_write_that_finds_no_room_is_told_and_spoils_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
