/* The outfits that players own and change into. Without a career, all that are for sale are free.
 */
#pragma once

#include "game/sim/city/career/save.h"
#include "game/sim/city/people/people.h"

enum { MAX_OWNED_OUTFITS = 64 };

/* Those that the career's player has paid for. They are names, since an outfit's file may go. */
typedef struct {
    char names[MAX_OWNED_OUTFITS][NAME_BYTES];
    int32_t count;
} Wardrobe;

/* What the screen for it is told. */
typedef struct {
    const Outfit *worn;
    Wardrobe bought;
    bool all_free;
} WardrobeStatus;

extern const SaveSection WARDROBE_SAVE;

WardrobeStatus wardrobe_status(const City *city, int player);
bool wardrobe_owns(const WardrobeStatus *status, const Outfit *outfit);

/* Carries out the player's REQUEST_OUTFIT, or tells them why not. */
void wardrobe_take_request(City *city, int player);

/* Who every player is. */
const Persona *player_persona(const Assets *assets);
