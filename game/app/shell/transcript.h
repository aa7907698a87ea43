/* --transcript: what the screen says, as a line of JSON whenever that changes. */
#pragma once

#include <SDL.h>
#include <stdio.h>

#include "common/json.h"
#include "game/view/ui/ui.h"

typedef struct {
    FILE *file;
    Buffer words, last_line;
    int presses_seen, presses_shown;
} Transcript;

bool transcript_open(Transcript *transcript, const char *path, Canvas *canvas, Error *err);
void transcript_close(Transcript *transcript);

/* These do nothing unless it is open. */
void transcript_note_event(Transcript *transcript, const SDL_Event *event);
void transcript_end_frame(Transcript *transcript, const char *screen, const Ui *ui);
