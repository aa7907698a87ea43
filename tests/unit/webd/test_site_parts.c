/* Templates, formats, rate limits, and the geometry behind the run page. */
#include <math.h>

#include "tests/support/unit.h"
#include "webd/http/limits.h"
#include "webd/site/comparison.h"
#include "webd/site/template.h"

static void assert_renders(const char *source, const char *model_text, const char *expected) {
    AUTO(templates_free) Templates *templates = templates_new();
    AUTO_JSON json_t *model = json_loads(model_text, 0, NULL);
    AUTO(buffer_free) Buffer out = {0};
    Error err;
    assert_succeeds(templates_add(templates, "part", "<{{a}}>\n", &err));
    assert_succeeds(templates_add(templates, "page", source, &err));
    templates_render(templates, "page", model, &out);
    assert_string_equal(buffer_text(&out), expected);
}

TEST(templates_loop_branch_include_and_look_outwards) {
    assert_renders("{{#l}}{{>part}}{{/l}}.", "{\"a\": 9, \"l\": [{\"a\": 1}, {}, {\"a\": null}]}",
                   "<1><9><>.");
    assert_renders("{{?l}}some{{/l}}{{^l}}none{{/l}}{{^x}}!{{/x}}", "{\"l\": []}", "none!");
    assert_renders("{{?l}}{{#l}}{{.}}{{o.p}}{{/l}}{{/l}}", "{\"l\": [1, 2], \"o\": {\"p\": \"-\"}}",
                   "1-2-");
}

TEST(every_value_is_escaped_even_after_a_filter) {
    assert_renders("{{a}} {{a|url}} {{a|head}}", "{\"a\": \"<'\\\"&\\u0001\"}",
                   "&#60;&#39;&#34;&#38;&#32; %3C%27%22%26%01 &#60;&#39;&#34;&#38;&#32;");
}

TEST(filters_write_times_counts_and_sizes) {
    assert_renders("{{#n}}{{.|lap}} {{/n}}", "{\"n\": [999, 62005, 3600000]}",
                   "0:00.999 1:02.005 1:00:00.000 ");
    assert_renders("{{#n}}{{.|gap}} {{/n}}", "{\"n\": [-50, 0, 1200]}",
                   "\u22120.050 \u00b10.000 +1.200 ");
    assert_renders("{{n|count}} {{n|bytes}}", "{\"n\": 1234567}", "1,234,567 1.2\u00a0MB");
}

TEST(a_broken_template_is_refused_by_name) {
    AUTO(templates_free) Templates *templates = templates_new();
    Error err;
    assert_fails_with(templates_add(templates, "t", "{{#a}}", &err),
                      "t: the section a is left open");
    assert_fails_with(templates_add(templates, "t", "{{#a}}{{/b}}", &err), "{{/b}} closes no");
    assert_fails_with(templates_add(templates, "t", "{{a|raw}}", &err), "unknown filter");
    assert_fails_with(templates_add(templates, "t", "{{>gone}}", &err), "no template gone");
}

TEST(a_spent_limit_comes_back_one_use_at_a_time) {
    AUTO(limits_free) Limits *limits = limits_new();
    for (int use = 0; use < 60; use++)
        assert_true(limits_take(limits, LIMIT_POST, "a", 1, 1000) == 0);
    assert_true(limits_take(limits, LIMIT_POST, "a", 1, 1001) == 4);
    assert_true(limits_take(limits, LIMIT_POST, "b", 1, 1001) == 0);
    assert_true(limits_take(limits, LIMIT_POST, "a", 1, 1005) == 0);
    assert_true(limits_take(limits, LIMIT_POST, "a", 1, 1005) == 5);
}

enum { CORNERS = 200 };

/* A figure of eight, which crosses itself at a quarter and at three quarters. */
static Point on_eight(double laps) {
    return (Point){300 * cos(2 * M_PI * laps), 150 * sin(4 * M_PI * laps)};
}

static Trace drive_two_laps(const Map *map, int poses_per_lap) {
    json_t *poses = json_array();
    for (int i = 0; i <= 2 * poses_per_lap; i++) {
        Point at = on_eight((double)i / poses_per_lap);
        json_array_append_new(poses, json_pack("[ff iiiii i]", at.x + 3, at.y, 0, 0, 0, 0, 1, 25));
    }
    AUTO_JSON json_t *ghost = json_pack("{si so}", "interval_ms", 100, "poses", poses);
    return trace_from_ghost(ghost, map);
}

TEST(traces_follow_a_track_through_its_crossing_and_over_laps) {
    Point outline[CORNERS];
    for (int i = 0; i < CORNERS; i++)
        outline[i] = on_eight((double)i / CORNERS);
    Map map = {outline, CORNERS};
    AUTO(trace_free) Trace quick = drive_two_laps(&map, 400);
    AUTO(trace_free) Trace slow = drive_two_laps(&map, 500);
    double lap_m = 6.0972 * 300; /* the lemniscate of Gerono */
    assert_float_equal(trace_length_m(&quick), 2 * lap_m, 5);
    for (int quarter = 1; quarter < 8; quarter++) {
        assert_float_equal(trace_at(&quick, lap_m * quarter / 4).time_ms, 10000 * quarter, 100);
        assert_float_equal(trace_at(&slow, lap_m * quarter / 4).time_ms, 12500 * quarter, 100);
    }
    assert_float_equal(trace_top_speed_kmh(&slow), 90, 0.01);
}

TEST(splits_are_compared_by_gate_and_by_sector) {
    AUTO_JSON json_t *run = json_pack("{si s[iiii]}", "laps", 2, "splits", 100, 250, 330, 500);
    AUTO_JSON json_t *rival = json_pack("{s[iiii]}", "splits", 90, 200, 340, 480);
    AUTO_JSON json_t *rows = comparison_of_splits(run, rival);
    const json_t *third = json_array_get(rows, 2);
    assert_int_equal(row_integer(third, "lap"), 2);
    assert_int_equal(row_integer(third, "gate"), 1);
    assert_int_equal(row_integer(third, "sector_ms"), 80);
    assert_int_equal(row_integer(third, "gap_ms"), -10);
    assert_int_equal(row_integer(third, "sector_gap_ms"), -60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(templates_loop_branch_include_and_look_outwards),
        cmocka_unit_test(every_value_is_escaped_even_after_a_filter),
        cmocka_unit_test(filters_write_times_counts_and_sizes),
        cmocka_unit_test(a_broken_template_is_refused_by_name),
        cmocka_unit_test(a_spent_limit_comes_back_one_use_at_a_time),
        cmocka_unit_test(traces_follow_a_track_through_its_crossing_and_over_laps),
        cmocka_unit_test(splits_are_compared_by_gate_and_by_sector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
