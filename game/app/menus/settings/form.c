#include "game/app/menus/settings/tabs.h"

void form_explain(Form *form, const char *about) {
    if (ui_last_is_focused(form->ui))
        form->about = about;
}

void form_toggle(Form *form, const char *label, bool *on, const char *about) {
    ui_toggle(form->ui, cut_row(&form->area), label, on);
    form_explain(form, about);
}

void form_choice(Form *form, const char *label, int32_t *index, UiNames names, const char *about) {
    ui_choice(form->ui, cut_row(&form->area), label, index, names);
    form_explain(form, about);
}

void form_slider(Form *form, const char *label, float *value, UiSlider slider, const char *about) {
    ui_slider(form->ui, cut_row(&form->area), label, value, slider);
    form_explain(form, about);
}
