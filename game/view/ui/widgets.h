/* The interface's parts. Call each one every frame that it is to be seen: it draws itself, and
 * returns what the player did to it. A widget is known by its label. The first has the focus, and
 * arrows, a stick, Tab or the mouse move it. Text follows the player's text size, and shrinks and
 * is then cut short where it would not fit. */
#pragma once

#include "game/view/ui/layout.h"
#include "game/view/ui/ui.h"

/* Ends with NULL, as NAMES() makes them. */
typedef const char *const *UiNames;

/* Pages (page.c) */

/* Dims the scene, draws the title and the key hints, and returns the room between them: 804 to
 * 1160 units wide, and at least 540 high. */
Box ui_page(Ui *ui, const char *title);
/* The same, with the middle of the scene left in full light. */
Box ui_clear_page(Ui *ui, const char *title);
/* The same, with no shade at all. */
Box ui_bare_page(Ui *ui, const char *title);
/* A hint at the foot of the screen, after those of the focused widget. */
void ui_hint(Ui *ui, const char *key, const char *pad_control, const char *does);
/* Whether Esc or B was pressed, or their hint, which says `does`, was clicked. Call it last. */
bool ui_back(Ui *ui, const char *does);

/* Returns the room inside it. */
Box ui_panel(Ui *ui, Box box);
Box ui_panel_inside(Box box);

/* Text (text.c) */

#define UI_MUTED ((ScreenColor){0xb4, 0xb6, 0xcc, 255})
#define UI_TITLE ((TextStyle){FACE_DISPLAY, 30, CREAM, .prose = true})
#define UI_HEADING ((TextStyle){FACE_DISPLAY, 19, AMBER, .prose = true})
#define UI_BODY ((TextStyle){FACE_TEXT, 18, CREAM, .prose = true})
#define UI_NOTE ((TextStyle){FACE_TEXT, 15, UI_MUTED, .prose = true})

/* One line, in the middle of the box's height. Returns its width. */
float ui_label(Ui *ui, Box box, TextStyle style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* A name at the left and a figure at the right, which shrink together. */
void ui_pair(Ui *ui, Box box, TextStyle style, const char *name, ScreenColor color,
             const char *figure);
/* Wraps the text, with \n for a new line, at the top of `area`, and cuts that much off. */
void ui_paragraph(Ui *ui, Box *area, TextStyle style, const char *text);
float ui_paragraph_height(Ui *ui, float width, TextStyle style, const char *text);

/* Controls (controls.c). Those with a value return whether it changed. */

typedef struct {
    const char *label;
    const char *detail; /* smaller, at the right */
    bool primary;       /* the thing to do on this page */
    bool dangerous;
    bool disabled; /* it can have the focus, and refuses */
} UiButton;

bool ui_button(Ui *ui, Box box, const char *label);
bool ui_button_as(Ui *ui, Box box, UiButton button);
bool ui_toggle(Ui *ui, Box box, const char *label, bool *on);
bool ui_choice(Ui *ui, Box box, const char *label, int32_t *index, UiNames names);
/* A choice whose caller keeps the value. Returns -1, 0 or 1. */
int ui_stepper(Ui *ui, Box box, const char *label, const char *shown);
/* The same, with a page of all the choices behind it. Returns whether to open that. */
bool ui_browser(Ui *ui, Box box, const char *label, const char *shown, int *step);

typedef struct {
    float min, max, step;
    bool plain_number; /* and not a percentage */
} UiSlider;

bool ui_slider(Ui *ui, Box box, const char *label, float *value, UiSlider slider);
/* Page Up, Page Down and a pad's shoulders turn them wherever the focus is. */
bool ui_tabs(Ui *ui, Box box, int32_t *index, UiNames names);

/* Text fields (field.c). A pad gets a keyboard on the screen. */

typedef struct {
    const char *label;
    char *text; /* UTF-8, edited in place */
    size_t capacity;
    const char *placeholder;
    bool secret;
} UiField;

typedef enum { FIELD_UNTOUCHED, FIELD_EDITED, FIELD_ENTERED } UiFieldEvent;

UiFieldEvent ui_field(Ui *ui, Box box, UiField field);

/* Tables and scrolling (lists.c) */

#define UI_TABLE_ROW 32.0f

typedef struct {
    const char *title; /* NULL ends the columns */
    float share;       /* of the width, relative to the others */
    Align align;
} UiColumn;

/* Both cut their line off the top of `area`. A row is known by its cells, and returns whether it
 * was chosen. `marked` picks out the player's own. */
void ui_table_head(Ui *ui, Box *area, const UiColumn *columns);
bool ui_table_row(Ui *ui, Box *area, const UiColumn *columns, UiNames cells, bool marked);

/* {0} is at the top. */
typedef struct {
    float offset, content_height;
    Box window;
    bool held; /* by its bar, with the mouse */
} UiScroll;

/* Returns an endless area to cut rows from; give what is left of it to ui_scroll_end. It follows
 * the focus and the wheel. */
Box ui_scroll_begin(Ui *ui, UiScroll *scroll, Box window);
void ui_scroll_end(Ui *ui, UiScroll *scroll, Box rest);
/* A panel that takes the focus, for up and down to scroll. A line that starts with "# " is a
 * heading. */
void ui_scrolling_text(Ui *ui, Box box, const char *label, UiScroll *scroll, const char *text);

/* Telling the player (notices.c) */

/* Takes one UI_ROW. `share` goes from 0 to 1. */
void ui_progress(Ui *ui, Box box, float share, const char *stage);
/* A line with a sign that matches its tone, cut off the top of `area`. It wraps. */
void ui_status(Ui *ui, Box *area, UiTone tone, const char *text);

typedef enum { STATE_EMPTY, STATE_LOADING, STATE_ERROR, STATE_OFFLINE, STATE_DONE } UiState;

/* Fills `area` in place of its content. Returns a place for a button beneath the words. */
Box ui_state(Ui *ui, Box area, UiState state, const char *title, const char *text);

/* Stays for as long as it takes to read, across screens. */
void ui_toast(Ui *ui, UiTone tone, const char *format, ...) __attribute__((format(printf, 3, 4)));

enum { DIALOG_OPEN = -1 };

/* Call it after the page's widgets, which it puts out of reach. Returns the button that was chosen,
 * or DIALOG_OPEN. The first has the focus, and Esc chooses it, so make it the harmless one. */
int ui_dialog(Ui *ui, const char *title, const char *text, UiNames buttons);
/* The same in two steps, with `height` of room for widgets in between. `buttons` may be NULL. */
Box ui_dialog_begin(Ui *ui, const char *title, const char *text, float height);
int ui_dialog_end(Ui *ui, UiNames buttons);
