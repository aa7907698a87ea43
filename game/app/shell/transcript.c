#include "game/app/shell/transcript.h"

#include "common/text.h"

enum { TRANSCRIPT_FORMAT_VERSION = 1 };

bool transcript_open(Transcript *transcript, const char *path, Canvas *canvas, Error *err) {
    if (!(transcript->file = fopen(path, "we")))
        return error_set(err, "writing %s: %m", path);
    canvas->words = &transcript->words;
    return true;
}

void transcript_close(Transcript *transcript) {
    if (transcript->file)
        fclose(transcript->file);
    buffer_free(&transcript->words);
    buffer_free(&transcript->last_line);
}

void transcript_note_event(Transcript *transcript, const SDL_Event *event) {
    SDL_Scancode key = event->key.keysym.scancode;
    bool modifier = key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI;
    transcript->presses_seen += (event->type == SDL_KEYDOWN && !event->key.repeat && !modifier) ||
                                event->type == SDL_MOUSEBUTTONUP ||
                                event->type == SDL_CONTROLLERBUTTONDOWN;
}

static json_t *printable(const char *text, size_t length) {
    AUTO_FREE char *copy = text_format("%.*s", (int)length, text);
    text_make_printable(copy);
    return json_string(copy);
}

static json_t *lines_of(const char *text) {
    json_t *lines = json_array();
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        json_array_append_new(lines, printable(text, (size_t)(end - text)));
    return lines;
}

static json_t *widget_to_json(const UiWidget *widget, const Ui *ui) {
    float scale = ui->canvas->pixels_per_unit;
    Box box = widget->box;
    return json_pack("{so so sb s[iiii]}", "label", printable(widget->label, strlen(widget->label)),
                     "value", printable(widget->value, strlen(widget->value)), "focused",
                     widget->id == ui->focus.id, "box", (int)(box.x * scale), (int)(box.y * scale),
                     (int)(box.width * scale), (int)(box.height * scale));
}

void transcript_end_frame(Transcript *transcript, const char *screen, const Ui *ui) {
    if (!transcript->file)
        return;
    if (ui->idle)
        transcript->presses_shown = transcript->presses_seen;
    json_t *widgets = json_array(), *focus = NULL;
    for (size_t i = 0; i < ui->widgets.count; i++) {
        json_t *widget = widget_to_json(&ui->widgets.items[i], ui);
        json_array_append_new(widgets, widget);
        if (ui->widgets.items[i].id == ui->focus.id)
            focus = json_object_get(widget, "label");
    }
    AUTO_JSON json_t *json =
        json_pack("{si ss so sO? so si}", "version", TRANSCRIPT_FORMAT_VERSION, "screen", screen,
                  "text", lines_of(buffer_text(&transcript->words)), "focus", focus, "widgets",
                  widgets, "presses", transcript->presses_shown);
    buffer_truncate(&transcript->words, 0);
    AUTO(buffer_free) Buffer line = {0};
    json_append(&line, json);
    if (text_equal(line.data, buffer_text(&transcript->last_line)))
        return;
    fprintf(transcript->file, "%s\n", line.data);
    fflush(transcript->file);
    buffer_truncate(&transcript->last_line, 0);
    buffer_append_text(&transcript->last_line, line.data);
}
