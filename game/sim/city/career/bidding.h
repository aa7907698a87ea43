/* The bidding before a street race. Everyone who races puts in the same stake. Rivals bid in turn
 * and then the player, until all have matched the stake or dropped out. It needs no city. */
#pragma once

#include "game/sim/city/career/rules.h"

/* The player is bidder 0, and speaks last. */
enum { MAX_BIDDERS = MAX_RIVALS + 1, BIDDING_CLOSED = -1, MAX_PLAYER_RAISES = 3 };

typedef enum { SAID_NOTHING, SAID_MATCH, SAID_RAISE, SAID_ALL_IN, SAID_FOLD } BidWord;

typedef struct {
    int32_t limit; /* the most that they would stake */
    int32_t bid;
    int32_t said; /* a BidWord */
} Bidder;

typedef struct {
    Bidder bidders[MAX_BIDDERS];
    int32_t count, turn;
    int32_t stake, step;
    int32_t raises;     /* of the player's */
    int32_t challenged; /* rivals may raise, as they may at first and after the player has */
} Bidding;

/* `advantage` is the rival's pace over the player's, and `defeats` how often the player has won. */
int rival_limit(const Rival *rival, int least_stake, float advantage, int defeats);

/* `limits` has one for each bidder, none under the least stake. */
Bidding bidding_open(int least_stake, const int *limits, int count);
/* The rival whose turn it is speaks. */
void bidding_hear_rival(Bidding *bidding);
/* The most that the player may bid now. */
int bidding_most(const Bidding *bidding);
/* False, and changes nothing, out of turn or for a stake that they may not bid. */
bool bidding_hear_player(Bidding *bidding, int stake);
/* As it would be if all who are still in matched the stake. */
int bidding_pot(const Bidding *bidding);
