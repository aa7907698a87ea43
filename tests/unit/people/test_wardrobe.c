/* Buying outfits, changing, and finding them again after a save. */
#include "common/text.h"
#include "game/sim/city/career/career.h"
#include "tests/unit/people/street.h"

static City *career_city(const CitySave *save) {
    City *city = city_new(&(CityDef){street_assets, street_town, .career = true});
    career_begin(city, save);
    return city;
}

/* Gives the refusal, or "" if there was none. */
static const char *ask_at(City *city, const char *place, const char *outfit) {
    person_place(city, hero_of(city), street_place(place)->door);
    CityInput input = {.request.kind = REQUEST_OUTFIT};
    text_store(input.request.name, sizeof input.request.name, outfit);
    street_play(city, input, 0);
    return city_heard(city, EVENT_DRESSED, 0) ? "" : city_heard(city, EVENT_NOTICE, 0)->text;
}

static const char *worn(const City *city) {
    return person_outfit(city, hero_of(city))->asset.name;
}

TEST(an_outfit_is_paid_for_once_at_the_shop_and_is_there_after_a_save) {
    AUTO(city_free) City *city = career_city(NULL);
    career_fine(city, MAX_MONEY, "");
    career_pay(city, 450, "");
    assert_string_equal(ask_at(city, "home", "sailor"), "That outfit is sold at the outfitter's");
    assert_string_equal(ask_at(city, "outfitter", "dinosaur"), "You cannot afford that outfit yet");
    assert_string_equal(ask_at(city, "outfitter", "police"), "There is no such outfit to be had");
    assert_string_equal(ask_at(city, "outfitter", "cape"), "There is no such outfit to be had");
    assert_string_equal(worn(city), "street");
    assert_string_equal(ask_at(city, "outfitter", "sailor"), "");
    assert_string_equal(ask_at(city, "quarry", "street"),
                        "You can change at home or at the outfitter's");
    assert_int_equal(career_money(city), 50);

    Error err;
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(city_save_free) CitySave *save = NULL;
    city_save_encode(city, &bytes);
    assert_succeeds(city_save_decode(bytes.data, bytes.size, &save, &err) == SAVE_GOOD);
    AUTO(city_free) City *later = career_city(save);
    assert_string_equal(worn(later), "sailor");
    assert_string_equal(ask_at(later, "home", "street"), "");
    assert_string_equal(worn(later), "street");
    assert_string_equal(ask_at(later, "home", "sailor"), "");
    assert_int_equal(career_money(later), 50);
}

TEST(without_a_career_outfits_are_free) {
    AUTO(city_free) City *city = street_city((CityDef){0}, "home");
    assert_string_equal(ask_at(city, "home", "dinosaur"), "");
    assert_string_equal(worn(city), "dinosaur");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outfit_is_paid_for_once_at_the_shop_and_is_there_after_a_save),
        cmocka_unit_test(without_a_career_outfits_are_free),
    };
    return cmocka_run_group_tests(tests, street_open, street_close);
}
