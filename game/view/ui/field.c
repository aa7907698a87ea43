#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "game/view/ui/editing.h"
#include "game/view/ui/look.h"

#define BULLET "\u2022"
#define BLINK_S 1.1

/* The text up to `end`, as it may be seen. */
static void append_shown(Buffer *shown, const UiField *field, size_t end) {
    if (!field->secret)
        buffer_append(shown, field->text, end);
    for (size_t at = 0; field->secret && at < end; at = letter_end(field->text, at))
        buffer_append_text(shown, BULLET);
}

static bool apply(Ui *ui, const UiField *field, const UiInput *input) {
    UiEditing *editing = &ui->editing;
    UiAction action = input->action;
    if (action == UI_COPY || action == UI_CUT) {
        if (field->secret || !editing->all_selected)
            return false;
        free(ui->copied);
        ui->copied = text_copy(field->text);
        if (action == UI_COPY)
            return false;
        action = UI_ERASE_BEHIND;
    }
    Line line = {field->text, field->capacity, editing->caret, editing->all_selected};
    LineOutcome outcome = line_edit(&line, action, input->text);
    editing->caret = line.caret;
    editing->all_selected = line.all_selected;
    ui->focus_age_s = minf(ui->focus_age_s, 0.2f); /* keeps the caret lit */
    if (outcome == LINE_FULL) {
        ui->cue = CUE_REFUSE;
        ui_toast(ui, UI_BAD, "That is too long for %s.", field->label);
    }
    return outcome == LINE_CHANGED;
}

static bool is_for_text(const UiInput *input) {
    bool sideways = input->action == UI_LEFT || input->action == UI_RIGHT;
    return input->action >= UI_TYPE || input->action == UI_SPACE || (sideways && !input->from_pad);
}

static UiFieldEvent take_input(Ui *ui, const UiField *field) {
    bool edited = false;
    for (; is_for_text(&ui->input); ui_take_more_text(ui))
        edited |= apply(ui, field, &ui->input);
    bool from_pad = ui->input.from_pad;
    if (!ui_take(ui, UI_ACCEPT))
        return edited ? FIELD_EDITED : FIELD_UNTOUCHED;
    ui_acted(ui, CUE_ACCEPT);
    if (!from_pad)
        return FIELD_ENTERED;
    ui->editing.keyboard_shown = true;
    text_store(ui->editing.label, sizeof ui->editing.label, field->label);
    return FIELD_UNTOUCHED;
}

static UiFieldEvent take_keyed(Ui *ui, const UiField *field) {
    UiInput keyed = ui->editing.keyed;
    AUTO_FREE char *text = keyed.text;
    ui->editing.keyed = (UiInput){0};
    if (keyed.action == UI_ACCEPT)
        return FIELD_ENTERED;
    return keyed.action && apply(ui, field, &keyed) ? FIELD_EDITED : FIELD_UNTOUCHED;
}

/* Shows the part around the caret. With `caret` negative there is none. */
static void draw_text(Ui *ui, Box box, const char *shown, long caret) {
    TextStyle style = ui_scaled(ui, UI_BODY);
    AUTO_FREE char *head = text_format("%.*s", caret > 0 ? (int)caret : 0, shown);
    size_t start = 0;
    while (head[start] && canvas_text_width(ui->canvas, style, head + start) > box.width)
        start = letter_end(head, start);
    float caret_x = canvas_text_width(ui->canvas, style, head + start);
    size_t length = canvas_text_fitting(ui->canvas, style, shown + start, box.width);
    Box mark = box_centered(box, box.width, style.size * 1.2f);
    if (caret >= 0 && ui->editing.all_selected)
        canvas_box(ui->canvas, (Box){mark.x, mark.y, caret_x, mark.height}, 0, faded(TEAL, 0.5f));
    canvas_text(ui->canvas, box.x, box_middle(box).y + style.size * 0.36f, style, "%.*s",
                (int)length, shown + start);
    if (caret >= 0 && fmod(ui->focus_age_s, BLINK_S) < BLINK_S * 0.6)
        canvas_box(ui->canvas, (Box){mark.x + caret_x, mark.y, 2, mark.height}, 0, AMBER);
}

UiFieldEvent ui_field(Ui *ui, Box box, UiField field) {
    AUTO(buffer_free) Buffer shown = {0}, before_caret = {0};
    append_shown(&shown, &field, strlen(field.text));
    UiTouch touch = ui_touch(ui, box, field.label, buffer_text(&shown));
    UiEditing *editing = &ui->editing;
    ui->has_field = true;
    if (touch.focused && editing->field != touch.id)
        *editing = (UiEditing){touch.id, .caret = SIZE_MAX};
    bool keyed_in = (editing->keyboard_shown || editing->keyed.action) &&
                    text_equal(editing->label, field.label);
    UiFieldEvent event = FIELD_UNTOUCHED;
    if (touch.focused || keyed_in) {
        editing->caret = strnlen(field.text, editing->caret);
        event = keyed_in ? take_keyed(ui, &field) : take_input(ui, &field);
        buffer_truncate(&shown, 0);
        append_shown(&shown, &field, strlen(field.text));
        append_shown(&before_caret, &field, editing->caret);
        text_store(editing->shown, sizeof editing->shown, buffer_text(&shown));
        ui_hint(ui, "Ctrl V", "A", ui->on_pad ? "Type" : "Paste");
    } else if (editing->field == touch.id && touch.id) {
        editing->field = 0;
    }

    ScreenColor ink = ui_plate(ui, box, touch, SLATE);
    Box inside = {box.x + UI_PADDING, box.y, box.width - UI_PADDING - 8, box.height};
    ui_label(ui, cut_left(&inside, minf(inside.width * 0.34f, 220)),
             text_in(UI_BODY, ink, ALIGN_LEFT), "%s", field.label);
    canvas_box(ui->canvas, box_inset(inside, 0, 5), UI_LEAN, INK);
    inside = box_inset(inside, 14, 0);
    if (!field.text[0] && field.placeholder)
        ui_label(ui, inside, text_in(UI_BODY, faded(UI_MUTED, 0.6f), ALIGN_LEFT), "%s",
                 field.placeholder);
    draw_text(ui, inside, buffer_text(&shown), touch.focused ? (long)before_caret.size : -1);
    return event;
}
