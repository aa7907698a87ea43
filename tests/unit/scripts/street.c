#include "tests/unit/scripts/street.h"

#include "common/text.h"
#include "game/sim/city/career/save.h"
#include "tests/support/unit.h"

static void build(Street *street, const ExtraFile *files, CityDef def) {
    def.assets = street->assets = scene_assets(files);
    def.town = street->town = town_new(assets_find(street->assets, &TOWN_KIND, "kerbside"));
    street->city = city_new(&def);
}

static void demolish(Street *street) {
    city_free(&street->city);
    town_free(&street->town);
    assets_free(&street->assets);
}

void street_open(Street *street, const ExtraFile *files, CityDef def) {
    *street = (Street){0};
    def.hour = 9;
    build(street, files, def);
    if (def.career)
        career_begin(street->city, NULL);
}

void street_close(Street *street) {
    demolish(street);
    free(street->events.items);
}

void street_reload(Street *street, const ExtraFile *files) {
    Error err;
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(city_save_free) CitySave *save = NULL;
    city_save_encode(street->city, &bytes);
    assert_succeeds(city_save_decode(bytes.data, bytes.size, &save, &err) == SAVE_GOOD);
    CityDef def = street->city->def;
    demolish(street);
    build(street, files, def);
    career_begin(street->city, save);
}

Pose street_spot(const Street *street, const char *spot) {
    Pose pose;
    assert_true(town_locate(street->city->town, spot, &pose));
    return pose;
}

static void tick(Street *street) {
    city_step(street->city, street->inputs);
    for (int player = 0; player < MAX_PLAYERS; player++)
        street->inputs[player].request = (CityRequest){0};
    for (int i = 0; i < street->city->heard.count; i++)
        *GROWING_PUSH(street->events) = street->city->heard.items[i];
}

void street_step(Street *street, float seconds) {
    for (int ticks = (int)(seconds * TICKS_PER_SECOND); ticks > 0; ticks--)
        tick(street);
}

void street_press(Street *street, int player, uint8_t key) {
    street->inputs[player].keys = key;
    tick(street);
    street->inputs[player].keys = 0;
    tick(street);
}

CityEvent street_await(Street *street, CityEventKind kind, int player, float seconds) {
    for (int ticks = (int)(seconds * TICKS_PER_SECOND); ticks > 0; ticks--) {
        tick(street);
        const CityEvent *event = city_heard(street->city, kind, player);
        if (event)
            return *event;
    }
    fail_msg("player %d had no %s in %g s", player, EVENT_NAMES[kind], (double)seconds);
    abort();
}

int street_count(const Street *street, CityEventKind kind, const char *words) {
    int count = 0;
    for (size_t i = 0; i < street->events.count; i++) {
        const CityEvent *event = &street->events.items[i];
        count += event->kind == kind &&
                 (!words || text_equal(event->name, words) || text_equal(event->text, words));
    }
    return count;
}

void street_assert_in_control(Street *street, int player) {
    const Player *self = &street->city->players[player];
    street_step(street, 1);
    /* One of two opposite ways is clear of any wall. */
    float moved_m = 0;
    for (int way = -1; way <= 1; way += 2) {
        Vec3 before = self->position;
        street->inputs[player] = (CityInput){.walk_x = (int8_t)(way * INPUT_FULL_STEER)};
        street_step(street, 1);
        moved_m += fabsf(self->position.x - before.x);
    }
    street->inputs[player] = (CityInput){0};
    assert_true(moved_m > 1);
    assert_true(person_is_free(street->city, self->person));
}
