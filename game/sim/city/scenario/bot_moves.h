/* How the bot gets about, on foot and at the wheel. Each move gives one tick's input. */
#pragma once

#include "game/sim/city/career/career.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/scenario/bot.h"

/* A car that is nearer than this is worth running to. */
#define HAILED_FROM_M 25.0f

static inline const Player *bot_self(const City *city) {
    return &city->players[CAREER_PLAYER];
}

/* INFINITY if it is gone. */
float bot_distance_to_m(const City *city, Entity entity);
/* By the police. */
bool bot_is_watched(const City *city);

CityInput bot_stand(Bot *bot, const City *city);
CityInput bot_walk_to(Bot *bot, const City *city, Vec3 goal);
CityInput bot_drive_to(Bot *bot, const City *city, Vec3 goal, float radius_m, bool hurry);
/* On foot if it is near or they have no car. */
CityInput bot_travel_to(Bot *bot, const City *city, const Goal *goal, bool hurry);

CityInput bot_get_out(Bot *bot, const City *city);
CityInput bot_get_into(Bot *bot, const City *city, CarSeat seat);
/* Into the nearest such car. Sets `finished` once they sit in it. */
CityInput bot_get_in(Bot *bot, const City *city, WhoseCar whose, bool *finished);
/* Runs at the nearest such car until it has to stop. */
CityInput bot_take_from_traffic(Bot *bot, const City *city, WhoseCar whose);

CityInput bot_ram(Bot *bot, const City *city, WhoseCar whose);
CityInput bot_swerve(Bot *bot, const City *city);
/* `towards` names a place, or is empty. */
CityInput bot_flee(Bot *bot, const City *city, const char *towards);
