#include "game/app/photo/portraits.h"

#include <stdio.h>
#include <string.h>

#include "common/text.h"
#include "game/engine/defs/coachwork.h"
#include "game/sim/city/people/cabin.h"
#include "game/view/scene/person_figure.h"

static void hold_at(PersonLook *look, int clip, float share) {
    look->animation.layers[persona_clip(look->persona, clip)->layer] =
        (AnimationLayer){{clip, share}};
}

static void hold_action(PersonLook *look, Deed action) {
    hold_at(look, persona_find_clip(look->persona, DEED_ACTIONS[action]), 0);
}

static bool pose_at(PersonLook *look, const char *actions, float share, Error *err) {
    AUTO_FREE char *copy = text_copy(actions);
    char *rest = copy;
    for (const char *action; (action = strsep(&rest, "+"));) {
        int clip = persona_find_clip(look->persona, action);
        if (!clip)
            return error_set(err, "%s has no clip \"%s\"", look->persona->asset.file, action);
        hold_at(look, clip, share);
    }
    return true;
}

static bool add_clip(Subjects *subjects, PersonLook look, const char *actions, int frames,
                     Error *err) {
    for (int frame = 0; frame < frames; frame++) {
        float share = frames > 1 ? (float)frame / (float)(frames - 1) : 0.5f;
        if (!pose_at(&look, actions, share, err))
            return false;
        Subject *subject = GROWING_PUSH(*subjects);
        snprintf(subject->title, sizeof subject->title, "%s %.0f%%", actions, 100 * share);
        figure_add_person(&subject->figure, &look, 0);
    }
    return true;
}

static void add_seated(Subjects *subjects, const Assets *assets, const Car *car, PersonLook look) {
    Subject *subject = subjects_add(subjects, car->title);
    Figure *figure = &subject->figure;
    figure_of_car(assets, car, figure);
    Drawable body = {0};
    for (size_t i = 0; i < figure->parts.count; i++) {
        cabin_show(&figure->parts.items[i], (Vec3){0});
        body = coachwork_of(figure->parts.items[i].model) ? figure->parts.items[i] : body;
    }
    for (SeatName seat = 0; body.model && seat < SEAT_COUNT; seat++) {
        hold_action(&look, seat == SEAT_DRIVER ? DEED_DRIVE : DEED_RIDE);
        if (person_look_seat(&look, &body, seat))
            figure_add_person(figure, &look, 0);
    }
}

static bool add_dressed(Subjects *subjects, const Assets *assets, PersonLook look,
                        const PortraitOptions *options, Error *err) {
    hold_action(&look, DEED_IDLE);
    for (int i = 0; i < options->clips.count; i++)
        if (!add_clip(subjects, look, options->clips.items[i], (int)options->frames, err))
            return false;
    const Car *car =
        options->seated ? assets_require(assets, &CAR_KIND, options->seated, err) : NULL;
    if (car)
        add_seated(subjects, assets, car, look);
    if (!options->seated && options->clips.count == 0) {
        const char *title = options->outfits.count ? look.outfit->title : look.persona->title;
        figure_add_person(&subjects_add(subjects, title)->figure, &look, 0);
    }
    return car || !options->seated;
}

bool portraits_add(Subjects *subjects, const Assets *assets, const Persona *persona,
                   const PortraitOptions *options, Error *err) {
    PersonLook look = {persona, persona->outfits.items[0].target, .previous = POSE_IDENTITY,
                       .pose = POSE_IDENTITY};
    for (int i = 0; i < options->outfits.count; i++) {
        look.outfit = assets_require(assets, &OUTFIT_KIND, options->outfits.items[i], err);
        if (!look.outfit || !add_dressed(subjects, assets, look, options, err))
            return false;
    }
    return options->outfits.count > 0 || add_dressed(subjects, assets, look, options, err);
}
