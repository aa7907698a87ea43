#include "game/sim/city/career/head_start.h"

#include "game/sim/city/career/state.h"

void career_begin_ahead(City *city, const HeadStart *start) {
    Career *career = city->career;
    career_unpack(city, NULL);
    career_pay(city, start->money, "Head start");
    for (int i = 0; i < start->won_count; i++)
        career_note_win(city, start->won[i].target);
    int newest = start->car ? garage_free_bay(city) : 0;
    if (start->car)
        career->cars[newest] = (OwnedCar){start->car, car_record_new(start->car)};
    if (!start->on_grid) {
        career_join(city, (Entity){0});
        return;
    }
    CarRecord *record = &career->cars[newest].record;
    record->pose = career->footing = street_race_start(city, start->on_grid);
    record->out = true;
    career_join(city, garage_bring_out(city, newest));
}
