/* The career's data: prices and fees, parts for cars, kinds of cargo and street races. */
#pragma once

#include "game/sim/car/car.h"
#include "game/sim/components/components.h"

enum { MAX_RIVALS = 3, MAX_MONEY = 999999999, HINT_BYTES = 128, MAX_CARGO_PIECES = 8 };

typedef struct {
    char name[NAME_BYTES];
} Word;

extern const Field WORD_ITEM;

typedef struct {
    char title[NAME_BYTES];
    Color color;
} PaintPot;

typedef struct {
    Asset asset;
    int32_t money;
    Ref car, truck;
    float resale, wreck_resale, part_resale, repair;
    int32_t repaint_fee, tow_fee;
    float lent_truck_pay, whole_load_bonus;
    LIST(PaintPot) paints;
} CareerRules;

typedef struct {
    Asset asset;
    char title[NAME_BYTES], about[HINT_BYTES];
    int32_t cost;
    LIST(Word) sockets;
    Ref entity, model;
    float downforce, drag, nitro_push, nitro_s;
} CarPart;

typedef struct CargoKind {
    Asset asset;
    char title[NAME_BYTES];
    Ref entity;
    int32_t layers, pay, pay_per_km;
    LIST(Word) from;
} CargoKind;

typedef struct {
    char name[NAME_BYTES];
    Ref car;
    int32_t level, purse;
    float confidence;
} Rival;

/* Something that must have happened before a race opens. */
typedef struct {
    char flag[NAME_BYTES], hint[HINT_BYTES];
} RaceCondition;

typedef struct StreetRace {
    Asset asset;
    char title[NAME_BYTES];
    Ref track;
    int32_t laps, opens, closes, wins;
    LIST(RaceCondition) needs;
    int32_t stake, prize;
    LIST(Rival) rivals;
} StreetRace;

extern const AssetKind CAREER_KIND, CAR_PART_KIND, CARGO_KIND, STREET_RACE_KIND;

/* careers/usual.json, or NULL if the data has none. */
const CareerRules *career_rules(const Assets *assets);

/* False for one of ours that a player's file of the same name hides. */
static inline bool asset_is_in_use(const Assets *assets, const Asset *asset) {
    return assets_find(assets, asset->kind, asset->name) == asset;
}

typedef struct {
    char text[24];
} MoneyText;

/* Such as "$12,500". */
MoneyText money_text(int amount);
