/* A sheet of pictures: each subject from each angle, in reading order. */
#pragma once

#include "game/app/window.h"
#include "game/view/scene/figure.h"

typedef struct {
    char title[NAME_BYTES];
    const Car *car; /* for its icon; NULL for a kart or a bare model */
    Figure figure;
} Subject;

typedef GROWING(Subject) Subjects;

/* With an empty figure. */
Subject *subjects_add(Subjects *subjects, const char *title);

typedef struct {
    float turn_deg, tilt_deg;
} Angle;

typedef struct {
    const Assets *assets;
    const Subject *subjects;
    const Angle *angles;
    int subject_count, angle_count;
    int columns, rows;
    int level; /* of detail */
} PhotoSheet;

/* Fills the window, and saves it. */
bool photo_sheet_save(const PhotoSheet *sheet, const Window *window, const char *path, Error *err);
