#include "game/sim/city/people/wardrobe.h"

#include "common/text.h"
#include "common/unused.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/people/crowd.h"

/* From the door, or from where a car stops. */
#define CHANGING_REACH_M 30.0f

const Persona *player_persona(const Assets *assets) {
    return assets_find(assets, &PERSONA_KIND, "hero");
}

WardrobeStatus wardrobe_status(const City *city, int player) {
    return (WardrobeStatus){person_outfit(city, city->players[player].person),
                            city->crowd->wardrobe, !city->career || player != CAREER_PLAYER};
}

bool wardrobe_owns(const WardrobeStatus *status, const Outfit *outfit) {
    for (int i = 0; i < status->bought.count; i++)
        if (text_equal(status->bought.names[i], outfit->asset.name))
            return true;
    return outfit->for_sale && (outfit->cost == 0 || status->all_free);
}

static bool is_at(const City *city, int player, PlaceKind kind) {
    Vec3 position = city->players[player].position;
    for (const Place *place = city->town->places;
         place != city->town->places + city->town->place_count; place++)
        if (place->kind == kind &&
            (level_within(position, place->door.position, CHANGING_REACH_M) ||
             level_within(position, place->stop.position, CHANGING_REACH_M)))
            return true;
    return false;
}

/* NULL once it is theirs, and otherwise why not. */
static const char *buy(City *city, int player, const Outfit *outfit) {
    Wardrobe *wardrobe = &city->crowd->wardrobe;
    if (!is_at(city, player, PLACE_OUTFITTER))
        return "That outfit is sold at the outfitter's";
    if (wardrobe->count == MAX_OWNED_OUTFITS)
        return "Your wardrobe is full";
    if (!career_charge(city, outfit->cost, outfit->title))
        return "You cannot afford that outfit yet";
    text_store(wardrobe->names[wardrobe->count++], NAME_BYTES, outfit->asset.name);
    return NULL;
}

void wardrobe_take_request(City *city, int player) {
    const Player *self = &city->players[player];
    char name[NAME_BYTES] = {0};
    /* It may have come over the network with no end to it. */
    for (int i = 0; i < NAME_BYTES - 1; i++)
        name[i] = self->input.request.name[i];
    const Outfit *outfit = assets_find(city->sim.assets, &OUTFIT_KIND, name);
    WardrobeStatus status = wardrobe_status(city, player);
    bool owned = outfit && wardrobe_owns(&status, outfit);
    const char *refusal = NULL;
    if (!outfit || !(owned || outfit->for_sale))
        refusal = "There is no such outfit to be had";
    else if (!owned)
        refusal = buy(city, player, outfit);
    else if (!is_at(city, player, PLACE_HOME) && !is_at(city, player, PLACE_OUTFITTER))
        refusal = "You can change at home or at the outfitter's";
    if (refusal) {
        city_notify(city, player, "%s", refusal);
        return;
    }
    person_dress(city, self->person, outfit);
    CityEvent event = {EVENT_DRESSED, player, self->person, self->position,
                       owned ? 0 : (float)outfit->cost};
    text_store(event.name, sizeof event.name, name);
    city_tell(city, &event);
    if (!status.all_free)
        career_ask_for_save(city);
}

typedef struct {
    char text[NAME_BYTES];
} OutfitName;

typedef struct {
    char worn[NAME_BYTES];
    LIST(OutfitName) bought;
} SavedWardrobe;

static const Field SAVED_FIELDS[] = {
    FIELD(SavedWardrobe, worn, FIELD_TEXT),
    FIELD(SavedWardrobe, bought, FIELD_LIST, .max = MAX_OWNED_OUTFITS,
          .item = ITEM(OutfitName, FIELD_TEXT)),
    {0},
};
static const Schema SAVED_SCHEMA = {"wardrobe", sizeof(SavedWardrobe), SAVED_FIELDS};

static bool collect(const City *city, void *value, Arena *arena UNUSED) {
    SavedWardrobe *saved = value;
    const Outfit *worn = person_outfit(city, city->players[CAREER_PLAYER].person);
    text_store(saved->worn, sizeof saved->worn, worn ? worn->asset.name : "");
    saved->bought.items = (OutfitName *)city->crowd->wardrobe.names;
    saved->bought.count = city->crowd->wardrobe.count;
    return true;
}

static void restore(City *city, const void *value) {
    const SavedWardrobe *saved = value;
    Wardrobe *wardrobe = &city->crowd->wardrobe;
    for (wardrobe->count = 0; wardrobe->count < saved->bought.count; wardrobe->count++)
        text_store(wardrobe->names[wardrobe->count], NAME_BYTES,
                   saved->bought.items[wardrobe->count].text);
    person_dress(city, city->players[CAREER_PLAYER].person,
                 assets_find(city->sim.assets, &OUTFIT_KIND, saved->worn));
}

const SaveSection WARDROBE_SAVE = {"wardrobe", &SAVED_SCHEMA, collect, restore};
