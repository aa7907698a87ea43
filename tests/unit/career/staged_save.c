/* For tests/e2e/test_career.py: prints a save in which the player has that much money, and sits in
 * their car at that place or at that street race's start. */
#include <stdio.h>

#include "common/text.h"
#include "tests/unit/career/life.h"

int main(int argc, char **argv) {
    int64_t money;
    if (argc != 3 || !text_to_integer(argv[2], &money)) {
        fprintf(stderr, "usage: staged_save PLACE|RACE MONEY\n");
        return 2;
    }
    life_open();
    City *city = life_begin(NULL);
    const StreetRace *race = assets_find(life_assets(), &STREET_RACE_KIND, argv[1]);
    life_take_car(city, 0, race ? street_race_start(city, race) : life_place(argv[1])->stop);
    career_fine(city, MAX_MONEY, "");
    career_pay(city, (int)money, "");
    AUTO(buffer_free) Buffer bytes = {0};
    city_save_encode(city, &bytes);
    fputs(bytes.data, stdout);
    city_free(&city);
    life_close();
    return 0;
}
