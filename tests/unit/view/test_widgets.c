/* The parts of the widgets that need no window: editing a line, and moving the focus. */
#include "tests/support/unit.h"

#include "common/text.h"
#include "game/engine/random.h"
#include "game/view/ui/editing.h"
#include "game/view/ui/focus.h"

#define FAMILY "\U0001f468\u200d\U0001f469\u200d\U0001f467"

TEST(typing_is_composed_and_loses_control_characters) {
    char text[32] = "";
    Line line = {text, sizeof text};
    assert_int_equal(line_edit(&line, UI_TYPE, "Zoe\u0308\r\n\xff\t!"), LINE_CHANGED);
    assert_string_equal(text, "Zo\u00eb!");
    assert_int_equal(line_edit(&line, UI_TYPE, "\n"), LINE_UNCHANGED);
}

TEST(a_letter_of_several_code_points_is_passed_and_erased_whole) {
    char text[32] = "a" FAMILY "b";
    Line line = {text, sizeof text, strlen(text)};
    line_edit(&line, UI_LEFT, NULL);
    line_edit(&line, UI_ERASE_BEHIND, NULL);
    assert_string_equal(text, "ab");
    assert_int_equal(line.caret, 1);
}

TEST(a_paste_that_does_not_fit_changes_nothing) {
    char text[5] = "ab";
    Line line = {text, sizeof text, 2};
    assert_int_equal(line_edit(&line, UI_TYPE, "c\u00e9"), LINE_FULL);
    assert_string_equal(text, "ab");
    line_edit(&line, UI_SELECT_ALL, NULL);
    assert_int_equal(line_edit(&line, UI_TYPE, "cd\u00e9"), LINE_CHANGED);
    assert_string_equal(text, "cd\u00e9");
}

TEST(any_editing_leaves_whole_characters) {
    static const UiAction ACTIONS[] = {UI_TYPE,   UI_TYPE,         UI_TYPE,        UI_LEFT,
                                       UI_RIGHT,  UI_ERASE_BEHIND, UI_ERASE_AHEAD, UI_TO_START,
                                       UI_TO_END, UI_SELECT_ALL};
    static const char *const TYPED[] = {"a",    "\u00e9",  "\u0301", "\u65e5\u672c",
                                        FAMILY, "\xe6\x97"};
    Random random = {7};
    char text[40] = "", printable[sizeof text];
    Line line = {text, sizeof text};
    for (int i = 0; i < 5000; i++) {
        UiAction action = ACTIONS[random_next(&random) % COUNT_OF(ACTIONS)];
        line_edit(&line, action, TYPED[random_next(&random) % COUNT_OF(TYPED)]);
        assert_true(text_store(printable, sizeof printable, text));
        text_make_printable(printable);
        assert_string_equal(printable, text);
        assert_in_range(line.caret, 0, strlen(text));
        assert_int_not_equal(text[line.caret] & 0xc0, 0x80);
    }
}

TEST(arrows_follow_the_layout_and_finish_a_scrolling_list_before_leaving_it) {
    enum { TABS, FIRST_LEFT, FIRST_RIGHT, SECOND_LEFT, SECOND_RIGHT, OUT_OF_SIGHT, FOOTER, COUNT };
    const int list = 0;
    const UiWidget widgets[COUNT] = {
        [TABS] = {.box = {0, 0, 400, 40}},
        [FIRST_LEFT] = {.box = {0, 50, 190, 40}, &list},
        [FIRST_RIGHT] = {.box = {200, 50, 190, 40}, &list},
        [SECOND_LEFT] = {.box = {0, 100, 190, 40}, &list},
        [SECOND_RIGHT] = {.box = {200, 100, 190, 40}, &list},
        [OUT_OF_SIGHT] = {.box = {0, 160, 400, 40}, &list, true},
        [FOOTER] = {.box = {0, 150, 400, 40}},
    };
    static const int MOVES[][3] = {
        {TABS, UI_DOWN, FIRST_LEFT},
        {FIRST_LEFT, UI_RIGHT, FIRST_RIGHT},
        {FIRST_RIGHT, UI_RIGHT, FIRST_RIGHT},
        {FIRST_RIGHT, UI_DOWN, SECOND_RIGHT},
        {SECOND_RIGHT, UI_DOWN, OUT_OF_SIGHT},
        {FIRST_RIGHT, UI_UP, TABS},
        {FOOTER, UI_DOWN, TABS},
        {FOOTER, UI_UP, SECOND_LEFT},
        {TABS, UI_PREVIOUS, FOOTER},
    };
    for (size_t i = 0; i < COUNT_OF(MOVES); i++) {
        const UiWidget *to =
            focus_step((FocusMap){widgets, COUNT}, &widgets[MOVES[i][0]], MOVES[i][1]);
        assert_int_equal(to - widgets, MOVES[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typing_is_composed_and_loses_control_characters),
        cmocka_unit_test(a_letter_of_several_code_points_is_passed_and_erased_whole),
        cmocka_unit_test(a_paste_that_does_not_fit_changes_nothing),
        cmocka_unit_test(any_editing_leaves_whole_characters),
        cmocka_unit_test(arrows_follow_the_layout_and_finish_a_scrolling_list_before_leaving_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
