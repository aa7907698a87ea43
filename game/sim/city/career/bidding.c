#include "game/sim/city/career/bidding.h"

/* More than any purse, and little enough that a pot cannot overflow. */
enum { MOST_STAKE = MAX_MONEY / MAX_BIDDERS };

static int lesser(int a, int b) {
    return a < b ? a : b;
}

int rival_limit(const Rival *rival, int least_stake, float advantage, int defeats) {
    float nerve = rival->confidence * advantage * advantage / (1 + 0.25f * (float)defeats);
    int steps = (int)((float)rival->purse * minf(nerve, 1) / (float)least_stake);
    return (steps ?: 1) * least_stake;
}

Bidding bidding_open(int least_stake, const int *limits, int count) {
    Bidding bidding = {
        .count = count, .turn = 1, .stake = least_stake, .step = least_stake, .challenged = true};
    for (int i = 0; i < count; i++)
        bidding.bidders[i].limit = lesser(limits[i], MOST_STAKE);
    return bidding;
}

static bool is_in(const Bidder *bidder) {
    return bidder->said != SAID_FOLD;
}

static void pass_turn(Bidding *bidding) {
    int from = bidding->turn;
    bidding->turn = BIDDING_CLOSED;
    for (int ahead = bidding->count - 1; ahead > 0; ahead--) {
        int seat = (from + ahead) % bidding->count;
        if (is_in(&bidding->bidders[seat]) && bidding->bidders[seat].bid < bidding->stake)
            bidding->turn = seat;
    }
}

/* Rivals want a race, so they raise no further than everyone at the table can follow. */
static int raise_of(const Bidding *bidding, const Bidder *rival) {
    int raised = bidding->stake + bidding->step;
    bool keen = bidding->challenged && rival->limit >= 2 * raised;
    for (int i = 0; i < bidding->count; i++)
        keen &= !is_in(&bidding->bidders[i]) || bidding->bidders[i].limit >= raised;
    return keen ? raised : bidding->stake;
}

/* Of those who are still in, the first with the highest limit. */
static const Bidder *boldest_rival(const Bidding *bidding) {
    const Bidder *boldest = NULL;
    for (const Bidder *rival = &bidding->bidders[1]; rival != bidding->bidders + bidding->count;
         rival++)
        if (is_in(rival) && (!boldest || rival->limit > boldest->limit))
            boldest = rival;
    return boldest;
}

void bidding_hear_rival(Bidding *bidding) {
    Bidder *rival = &bidding->bidders[bidding->turn];
    if (rival->limit >= bidding->stake) {
        rival->bid = raise_of(bidding, rival);
        rival->said = rival->bid > bidding->stake ? SAID_RAISE : SAID_MATCH;
        bidding->stake = rival->bid;
    } else if (rival == boldest_rival(bidding)) {
        /* Nobody can follow the player's raise, so it is cut to what one of them can. */
        rival->said = SAID_ALL_IN;
        bidding->stake = bidding->bidders[0].bid = rival->bid = rival->limit;
        bidding->challenged = false;
    } else {
        *rival = (Bidder){.said = SAID_FOLD};
    }
    pass_turn(bidding);
}

int bidding_most(const Bidding *bidding) {
    return bidding->raises < MAX_PLAYER_RAISES ? bidding->bidders[0].limit : bidding->stake;
}

bool bidding_hear_player(Bidding *bidding, int stake) {
    if (bidding->turn != 0 || stake < bidding->stake || stake > bidding_most(bidding))
        return false;
    bidding->challenged = stake > bidding->stake;
    bidding->raises += bidding->challenged;
    bidding->bidders[0].said = bidding->challenged ? SAID_RAISE : SAID_MATCH;
    bidding->stake = bidding->bidders[0].bid = stake;
    pass_turn(bidding);
    return true;
}

int bidding_pot(const Bidding *bidding) {
    int pot = 0;
    for (int i = 0; i < bidding->count; i++)
        pot += is_in(&bidding->bidders[i]) ? bidding->stake : 0;
    return pot;
}
