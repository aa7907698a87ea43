/* Every item, ability, pick-up and hazard: its effect, its warning and its counter. */
#include "common/text.h"
#include "common/unused.h"
#include "game/sim/kart/pickup.h"
#include "tests/support/karting.h"
#include "tests/support/unit.h"

#define TOP_MPS 25.0f

enum { USER, OTHER };

/* Both at full speed, with the other this far ahead of the user and out of any slipstream's reach.
 * They have driven for long enough to leave trails. */
static void line_up(Karting *karting, KartingDef def, float ahead_m, float aside_m) {
    def.karts = 2;
    karting_open(karting, &def);
    karting_place(karting, USER, (Vec2){-400, 0}, TOP_MPS);
    karting_place(karting, OTHER, (Vec2){-400 + ahead_m, aside_m}, TOP_MPS);
    karting_run(karting, fabsf(ahead_m) > 14 ? 3 : 0.1f);
}

#define DUEL(ahead_m, aside_m, ...)                                                                \
    AUTO(karting_close) Karting karting;                                                           \
    line_up(&karting, (KartingDef){__VA_ARGS__}, ahead_m, aside_m);                                \
    Kart *user UNUSED = karting_kart(&karting, USER);                                              \
    Kart *other UNUSED = karting_kart(&karting, OTHER)

static void use_item(Karting *karting, int number, const char *item) {
    karting_give(karting, number, item);
    karting_tap(karting, number, BUTTON_ITEM);
}

static void use_ability(Karting *karting) {
    karting_kart(karting, USER)->ability_charge = 1;
    karting_tap(karting, USER, BUTTON_ABILITY);
}

typedef struct {
    Stun stun;
    int32_t warning;
    float warned_s; /* before the hit */
} Fate;

static Fate await_fate(Karting *karting, int number, float seconds) {
    const Kart *kart = karting_kart(karting, number);
    Fate fate = {0};
    for (int tick = 0; tick < ticks_in(seconds) && !(fate.stun = kart->stun); tick++) {
        fate.warning = kart->threat.kind ?: fate.warning;
        fate.warned_s += kart->threat.kind ? TICK_S : 0;
        karting_run(karting, TICK_S);
    }
    return fate;
}

static const struct {
    const char *item;
    float ahead_m, aside_m;
    Stun stun;
    int32_t warning;
} ATTACKS[] = {
    {"oil", -30, 0, STUN_SLIP, THREAT_TRAP},    {"mine", -30, 0, STUN_TUMBLE, THREAT_TRAP},
    {"shot", 30, 0, STUN_SPIN, THREAT_SHOT},    {"missile", 45, 9, STUN_TUMBLE, THREAT_HOMING},
    {"bomb", 19, 5, STUN_TUMBLE, THREAT_BLAST}, {"horn", 3, 5, STUN_SPIN, THREAT_BLAST},
};

TEST(every_attack_warns_hits_slows_and_then_leaves_immunity) {
    for (size_t i = 0; i < COUNT_OF(ATTACKS); i++) {
        DUEL(ATTACKS[i].ahead_m, ATTACKS[i].aside_m, 0);
        use_item(&karting, USER, ATTACKS[i].item);
        assert_null(user->item.target);
        Fate fate = await_fate(&karting, OTHER, 5);
        if (fate.stun != ATTACKS[i].stun || fate.warning != ATTACKS[i].warning ||
            fate.warned_s < 0.4f)
            fail_msg("%s: stun %d after %g s of warning %d", ATTACKS[i].item, fate.stun,
                     (double)fate.warned_s, fate.warning);
        assert_int_equal(user->tally.hits_dealt, 1);
        while (other->stun)
            karting_run(&karting, TICK_S);
        assert_int_equal(user->tally.hits_taken, 0);
        assert_true(other->speed_mps < 0.6f * TOP_MPS);
        for (int second = 0; second < 2; second++) {
            karting_run(&karting, 1.5f);
            Karter victim = karter_of(karting.race, OTHER);
            kart_attack(&victim, (KartHit){STUN_SPIN, 1}, NOBODY);
            assert_int_equal(other->tally.hits_taken, 1 + second);
        }
    }
}

TEST(a_shield_stops_any_one_attack) {
    for (size_t i = 0; i < COUNT_OF(ATTACKS); i++) {
        DUEL(ATTACKS[i].ahead_m, ATTACKS[i].aside_m, 0);
        use_item(&karting, OTHER, "shield");
        use_item(&karting, USER, ATTACKS[i].item);
        assert_int_equal(await_fate(&karting, OTHER, 4).stun, STUN_NONE);
        assert_true(other->event_ticks[KART_BLOCKED] > 0);
        assert_int_equal(other->charm_ticks[CHARM_SHIELD], 0);
    }
}

static void wait_until_threat_is_within(Karting *karting, int number, float seconds) {
    const Threat *threat = &karting_kart(karting, number)->threat;
    for (int tick = 0; !threat->kind || threat->in_s > seconds; tick++) {
        assert_true(tick < ticks_in(5));
        karting_run(karting, TICK_S);
    }
}

TEST(a_hop_clears_oil_but_not_a_mine) {
    const char *TRAPS[] = {"oil", "mine"};
    for (int caught = 0; caught < 2; caught++) {
        DUEL(-30, 0, 0);
        use_item(&karting, USER, TRAPS[caught]);
        wait_until_threat_is_within(&karting, OTHER, 0.1f);
        karting_tap(&karting, OTHER, BUTTON_HANDBRAKE);
        assert_int_equal(await_fate(&karting, OTHER, 1).stun != STUN_NONE, caught);
    }
}

TEST(a_swerve_dodges_a_shot) {
    DUEL(30, 0, 0);
    use_item(&karting, USER, "shot");
    wait_until_threat_is_within(&karting, OTHER, 0.7f);
    karting.inputs[OTHER].steer = INPUT_FULL_STEER / 3;
    assert_int_equal(await_fate(&karting, OTHER, 1.3f).stun, STUN_NONE);
}

TEST(a_mine_a_horn_or_a_shot_fired_backwards_stops_a_missile) {
    const char *COUNTERS[] = {"mine", "horn", "shot"};
    for (size_t i = 0; i < COUNT_OF(COUNTERS); i++) {
        DUEL(60, 0, 0);
        use_item(&karting, USER, "missile");
        wait_until_threat_is_within(&karting, OTHER, 0.75f);
        karting.inputs[OTHER].brake = INPUT_FULL_PEDAL;
        use_item(&karting, OTHER, COUNTERS[i]);
        karting.inputs[OTHER].brake = 0;
        assert_int_equal(await_fate(&karting, OTHER, 2).stun, STUN_NONE);
        assert_int_equal(karting_count(&karting, "missile"), 0);
    }
}

TEST(a_bombs_blast_throws_karts_and_breaks_crates) {
    AUTO(karting_close) Karting karting;
    karting_open(&karting, &(KartingDef){.props = "{'entity': 'crate', 'point': 3, 'offset_m': -4}",
                                         .karts = 2});
    karting_place(&karting, USER, (Vec2){-29, 0}, 0);
    karting_place(&karting, OTHER, (Vec2){0, 4}, 0);
    use_item(&karting, OTHER, "shield");
    use_item(&karting, USER, "bomb");
    karting_run(&karting, 2.4f);
    assert_true(karting_position(&karting, OTHER).y > 5.5f);
    assert_int_equal(karting_count(&karting, "crate"), 0);
    assert_int_equal(karting_kart(&karting, USER)->stun, STUN_NONE);
}

TEST(boosts_speed_it_up_even_over_sand_and_a_triple_has_three) {
    DUEL(0, 8, "sand");
    karting_run(&karting, 3);
    use_item(&karting, USER, "boost");
    karting_run(&karting, 1.5f);
    assert_true(user->speed_mps > TOP_MPS && other->speed_mps < 0.6f * TOP_MPS);
    karting_give(&karting, OTHER, "triple_boost");
    for (int use = 0; use < 4; use++) {
        karting_tap(&karting, OTHER, BUTTON_ITEM);
        assert_int_equal(other->boost_ticks > 0, use < 3);
        karting_run(&karting, 2.1f);
    }
}

TEST(crates_favour_defence_in_front_and_speed_at_the_back) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    const EntityType *crate = assets_find(assets, &ENTITY_KIND, "item_crate");
    const PickupTuning *tuning = crate->tuning[PICKUP];
    Random random = {1};
    int boosts[MAX_CARS + 1] = {0}, traps[MAX_CARS + 1] = {0};
    uint64_t seen = 0;
    for (int draw = 0; draw < 200 * MAX_CARS; draw++) {
        int position = 1 + draw % MAX_CARS;
        const Power *item = pickup_draw_item(tuning, position, MAX_CARS, &random);
        boosts[position] += item->boost_s > 0;
        traps[position] += item->launch.backwards;
        seen |= 1ULL << item->asset.index % 64;
    }
    assert_int_equal(__builtin_popcountll(seen), tuning->items.count);
    assert_true(tuning->items.count >= 8);
    assert_true(boosts[1] < 20 && boosts[MAX_CARS] > 100 && traps[1] > 80 && traps[MAX_CARS] == 0);
}

TEST(a_crate_goes_to_the_first_kart_and_comes_back) {
    AUTO(karting_close) Karting karting;
    karting_open(&karting,
                 &(KartingDef){.props = "{'entity': 'item_crate', 'point': 3}", .karts = 3});
    const float BEHIND_M[] = {40, 60, 120};
    for (int number = 0; number < 3; number++)
        karting_place(&karting, number, (Vec2){-BEHIND_M[number], 0}, TOP_MPS);
    karting_run(&karting, 5);
    for (int number = 0; number < 3; number++)
        assert_int_equal(karting_kart(&karting, number)->item.target != NULL, number != 1);
}

TEST(pick_ups_swap_wheels_and_pads_boost) {
    DUEL(0, 8, "sand",
         "{'entity': 'wheels_crab', 'point': 1.5}, {'entity': 'boost_pad', 'point': 2}");
    karting_run(&karting, 5);
    assert_string_equal(user->parts[SLOT_WHEELS].name, "crab");
    assert_true(user->speed_mps > TOP_MPS && other->speed_mps < 0.6f * TOP_MPS);
    assert_int_equal(user->event_ticks[KART_BOOSTED], 0);
    karting_run(&karting, 2);
    assert_true(user->speed_mps > TOP_MPS + 7);
}

TEST(a_switch_sets_off_its_hazard_on_whoever_follows) {
    const struct {
        const char *name;
        Stun stun;
    } HAZARDS[] = {{"rockfall", STUN_SPIN}, {"gate", STUN_CRASH}, {"geyser", STUN_TUMBLE}};
    for (size_t i = 0; i < 3 * COUNT_OF(HAZARDS); i++) {
        const char *name = HAZARDS[i / 3].name;
        bool switched = i % 3 != 1, in_its_lane = i % 3 != 2;
        AUTO_FREE char *props = text_format(
            "{'entity': '%s_switch', 'point': 2, 'offset_m': %d}, {'entity': '%s', 'point': 2.02}",
            name, switched ? 0 : -10, name);
        DUEL(-40, in_its_lane ? 0 : 9, .props = props);
        Fate fate = await_fate(&karting, OTHER, 6);
        assert_int_equal(fate.stun, switched && in_its_lane ? HAZARDS[i / 3].stun : STUN_NONE);
        assert_true(!fate.stun || (fate.warning == THREAT_HAZARD && fate.warned_s > 1));
        assert_int_equal(user->tally.hits_taken, 0);
    }
}

TEST(an_ability_must_recharge_and_a_battery_hurries_it) {
    DUEL(0, 8, .parts = "battery");
    karting.inputs[USER].throttle = karting.inputs[OTHER].throttle = 0;
    karting_run(&karting, kart_character(user)->recharge_s * 0.8f);
    for (int number = 0; number < 4; number++)
        karting_tap(&karting, number % 2, BUTTON_ABILITY);
    assert_int_equal(user->tally.abilities_used, 1);
    assert_int_equal(other->tally.abilities_used, 0);
}

TEST(picos_snowballs_reach_a_kart_off_to_one_side) {
    DUEL(16, 4, .character = "pico");
    use_ability(&karting);
    assert_int_equal(karting_count(&karting, "snowball"), 3);
    Fate fate = await_fate(&karting, OTHER, 2);
    assert_true(fate.stun == STUN_SLIP && fate.warned_s > 0.4f);
}

TEST(fen_steals_an_item_unless_it_is_shielded) {
    for (int shielded = 0; shielded < 2; shielded++) {
        DUEL(30, 0, .character = "fen");
        if (shielded)
            use_item(&karting, OTHER, "shield");
        karting_give(&karting, OTHER, "bomb");
        use_ability(&karting);
        Fate fate = await_fate(&karting, OTHER, 1);
        assert_true(shielded || (fate.warning == THREAT_THEFT && fate.warned_s > 0.7f));
        assert_string_equal(user->item.name, shielded ? "" : "bomb");
        assert_string_equal(other->item.name, shielded ? "bomb" : "");
    }
}

TEST(an_item_that_is_used_during_the_warning_is_not_stolen) {
    DUEL(30, 0, .character = "fen");
    karting_give(&karting, OTHER, "boost");
    use_ability(&karting);
    karting_run(&karting, 0.5f);
    karting_tap(&karting, OTHER, BUTTON_ITEM);
    karting_run(&karting, 0.5f);
    assert_true(other->boost_ticks > 0 && !user->item.target);
}

TEST(brock_spins_a_kart_that_he_runs_into) {
    DUEL(6, 0, .character = "brock");
    use_ability(&karting);
    Fate fate = await_fate(&karting, OTHER, 3);
    assert_true(fate.stun == STUN_SPIN && fate.warning == THREAT_RAM && fate.warned_s > 0.35f);
}

TEST(lumi_passes_through_a_mine_and_a_kart) {
    DUEL(30, 0, .character = "lumi");
    use_item(&karting, OTHER, "mine");
    karting.inputs[OTHER] = (Input){.brake = INPUT_FULL_PEDAL};
    use_ability(&karting);
    karting_run(&karting, 2.5f);
    assert_true(karting_position(&karting, USER).x > karting_position(&karting, OTHER).x + 10);
    assert_true(user->speed_mps > TOP_MPS && user->tally.hits_taken == 0);
}

TEST(tok_is_towed_only_by_a_kart_ahead) {
    for (int ahead = 0; ahead < 2; ahead++) {
        DUEL(ahead ? 40 : -40, 6, .character = "tok");
        use_ability(&karting);
        karting_run(&karting, 1);
        assert_int_equal(user->speed_mps > TOP_MPS + 5, ahead);
    }
}

TEST(juno_leaps_over_a_mine_with_time_for_a_trick) {
    DUEL(30, 0, .character = "juno");
    use_item(&karting, OTHER, "mine");
    wait_until_threat_is_within(&karting, USER, 0.5f);
    use_ability(&karting);
    karting_run(&karting, 0.2f);
    karting_tap(&karting, USER, BUTTON_HANDBRAKE);
    karting_run(&karting, 1.2f);
    assert_true(user->tally.tricks == 1 && user->tally.hits_taken == 0);
}

TEST(mabel_crosses_water_on_any_tyres_while_her_ability_lasts) {
    AUTO(karting_close) Karting karting;
    karting_open(&karting, &(KartingDef){"water", .character = "mabel"});
    karting_place(&karting, USER, (Vec2){-400, 0}, TOP_MPS);
    use_ability(&karting);
    assert_int_equal(await_fate(&karting, USER, 5).stun, STUN_NONE);
    assert_true(karting_kart(&karting, USER)->speed_mps > 0.95f * TOP_MPS);
    assert_int_equal(await_fate(&karting, USER, 10).stun, STUN_SINK);
}

TEST(ziggy_jets_away_and_leaves_ink) {
    DUEL(-30, 0, .character = "ziggy");
    use_ability(&karting);
    karting_run(&karting, 0.5f);
    assert_true(user->speed_mps > TOP_MPS + 5);
    assert_int_equal(await_fate(&karting, OTHER, 2).stun, STUN_SLIP);
}

TEST(ranked_rules_cover_every_part_of_ours_and_builds_are_checked) {
    AUTO(assets_free) Assets *assets = scene_assets(NULL);
    const EntityType *kart = assets_find(assets, &ENTITY_KIND, "kart");
    assert_int_equal(((const KartTuning *)kart->tuning[KART])->parts.count,
                     assets_of_kind(assets, &KART_PART_KIND).count);
    KartBuild build;
    Error err;
    assert_succeeds(kart_build_parse(assets, "fish+hauler", false, &build, &err));
    assert_string_equal(kart_build_text(&build).text, "hauler+fish");
    assert_fails_with(kart_build_parse(assets, "fish+crab", false, &build, &err),
                      "both for the slot");
    assert_fails_with(kart_build_parse(assets, "fsh", false, &build, &err),
                      "did you mean \"fish\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_attack_warns_hits_slows_and_then_leaves_immunity),
        cmocka_unit_test(a_shield_stops_any_one_attack),
        cmocka_unit_test(a_hop_clears_oil_but_not_a_mine),
        cmocka_unit_test(a_swerve_dodges_a_shot),
        cmocka_unit_test(a_mine_a_horn_or_a_shot_fired_backwards_stops_a_missile),
        cmocka_unit_test(a_bombs_blast_throws_karts_and_breaks_crates),
        cmocka_unit_test(boosts_speed_it_up_even_over_sand_and_a_triple_has_three),
        cmocka_unit_test(crates_favour_defence_in_front_and_speed_at_the_back),
        cmocka_unit_test(a_crate_goes_to_the_first_kart_and_comes_back),
        cmocka_unit_test(pick_ups_swap_wheels_and_pads_boost),
        cmocka_unit_test(a_switch_sets_off_its_hazard_on_whoever_follows),
        cmocka_unit_test(an_ability_must_recharge_and_a_battery_hurries_it),
        cmocka_unit_test(picos_snowballs_reach_a_kart_off_to_one_side),
        cmocka_unit_test(fen_steals_an_item_unless_it_is_shielded),
        cmocka_unit_test(an_item_that_is_used_during_the_warning_is_not_stolen),
        cmocka_unit_test(brock_spins_a_kart_that_he_runs_into),
        cmocka_unit_test(lumi_passes_through_a_mine_and_a_kart),
        cmocka_unit_test(tok_is_towed_only_by_a_kart_ahead),
        cmocka_unit_test(juno_leaps_over_a_mine_with_time_for_a_trick),
        cmocka_unit_test(mabel_crosses_water_on_any_tyres_while_her_ability_lasts),
        cmocka_unit_test(ziggy_jets_away_and_leaves_ink),
        cmocka_unit_test(ranked_rules_cover_every_part_of_ours_and_builds_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
