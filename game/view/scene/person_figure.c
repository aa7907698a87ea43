#include "game/view/scene/person_figure.h"

/* A shadow is drawn a little nearer the eye than it lies, and would darken their shoes. */
#define SHADOW_CLEARANCE_M 0.06f

/* With room for raised arms. */
static const Vec3 PERSON_SIZE_M = {0.7f, 0.7f, 1.9f};

void figure_add_person(Figure *figure, const PersonLook *look, int tick) {
    Drawable parts[MAX_PERSON_DRAWABLES];
    int count = person_assemble(look, tick, parts);
    if (figure->parts.count == 0) {
        figure->size_m = PERSON_SIZE_M;
        figure->ground_offset = (Vec3){0, 0, -SHADOW_CLEARANCE_M};
    }
    for (int i = 0; i < count; i++)
        *GROWING_PUSH(figure->parts) = parts[i];
}
