#include "tests/unit/career/life.h"

#include "common/text.h"
#include "game/sim/city/career/state.h"
#include "game/sim/city/people/people.h"
#include "tests/support/scene.h"

static Assets *assets;
static Town *town;
static CitySnapshot snapshot;

void life_open(void) {
    assets = scene_assets(NULL);
    town = town_new(assets_find(assets, &TOWN_KIND, "kerbside"));
}

void life_close(void) {
    city_snapshot_free(&snapshot);
    town_free(&town);
    assets_free(&assets);
}

const Assets *life_assets(void) {
    return assets;
}

const Place *life_place(const char *name) {
    const Place *place = town_find_place(town, name);
    assert_non_null(place);
    return place;
}

static City *begin(const CitySave *save, bool police) {
    City *city =
        city_new(&(CityDef){assets, town, .seed = 1, .hour = 10, .career = true, .police = police});
    career_begin(city, save);
    city_step(city, &(CityInput){0});
    return city;
}

City *life_begin(const CitySave *save) {
    return begin(save, false);
}

City *life_begin_policed(void) {
    return begin(NULL, true);
}

City *life_resume(const Buffer *bytes) {
    Error err;
    AUTO(city_save_free) CitySave *save = NULL;
    assert_succeeds(city_save_decode(bytes->data, bytes->size, &save, &err) == SAVE_GOOD);
    return life_begin(save);
}

void life_reload(City **city) {
    AUTO(buffer_free) Buffer bytes = {0};
    city_save_encode(*city, &bytes);
    city_free(city);
    *city = life_resume(&bytes);
}

void life_drive(City *city, Input input, float seconds) {
    for (int tick = 0; (float)tick * TICK_S < seconds; tick++)
        city_step(city, &(CityInput){input});
}

void life_wait(City *city, float seconds) {
    life_drive(city, (Input){.buttons = BUTTON_HANDBRAKE}, seconds);
}

const char *life_ask(City *city, RequestKind kind, const char *name, int amount) {
    CityInput input = {.request = {kind, .amount = amount}};
    text_store(input.request.name, NAME_BYTES, name);
    city_step(city, &input);
    const CityEvent *notice = city_heard(city, EVENT_NOTICE, CAREER_PLAYER);
    return notice ? notice->text : "";
}

const CityStatus *life_status(const City *city) {
    city_snapshot_begin(&snapshot);
    city_snapshot_take(&snapshot, city, CAREER_PLAYER);
    return &snapshot.status;
}

const CareerStatus *life_career(const City *city) {
    return &life_status(city)->career;
}

void life_sit(City *city, Entity car, Pose pose) {
    town_car_place(city, car, pose);
    Entity person = city->players[CAREER_PLAYER].person;
    if (!entity_equal(person_seat(city, person).car, car))
        assert_true(person_place_in_seat(city, person, (CarSeat){car, SEAT_DRIVER}));
    life_wait(city, 0.3f);
}

Entity life_take_car(City *city, int number, Pose pose) {
    Entity car = garage_bring_out(city, number);
    life_sit(city, car, pose);
    return car;
}

void life_stand(City *city, Pose pose) {
    person_place(city, city->players[CAREER_PLAYER].person, pose);
    life_wait(city, 0.3f);
}
