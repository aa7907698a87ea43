#include "game/app/menus/kart_cards.h"

#include <ctype.h>

#include "common/text.h"
#include "game/app/menus/cards.h"
#include "game/view/ui/look.h"

#define COLUMN_GAP 18.0f

static const struct {
    const char *title;
    size_t offset;
} FIGURES[KART_FIGURE_COUNT] = {
    {"Speed", offsetof(KartFigures, speed)},
    {"Acceleration", offsetof(KartFigures, acceleration)},
    {"Turning", offsetof(KartFigures, turning)},
    {"Weight", offsetof(KartFigures, weight)},
    {"Grip", offsetof(KartFigures, grip)},
    {"Boost", offsetof(KartFigures, boost)},
    {"Drift", offsetof(KartFigures, drift_charge)},
    {"Slipstream", offsetof(KartFigures, slipstream)},
    {"Tricks", offsetof(KartFigures, trick)},
    {"Recovery", offsetof(KartFigures, recovery)},
    {"Ability", offsetof(KartFigures, ability)},
};

static float figure_in(const KartFigures *figures, int figure) {
    return *(const float *)((const char *)figures + FIGURES[figure].offset);
}

static Range widened(Range range, float value) {
    return (Range){minf(range.min, value), maxf(range.max, value)};
}

static Range range_of(const Choices *choices, int figure) {
    Range whole = {INFINITY, 0};
    for (size_t i = 0; i < choices->cars.count; i++)
        whole =
            widened(whole, figure_in(&character_of(choices->cars.items[i].car)->figures, figure));
    for (int slot = 0; slot < KART_SLOTS; slot++) {
        Range range = {INFINITY, 0};
        for (size_t i = 0; i < choices->parts[slot].count; i++)
            range = widened(range, figure_in(&choices->parts[slot].items[i]->figures, figure));
        whole = (Range){whole.min * range.min, whole.max * range.max};
    }
    return whole;
}

void draw_kart_bars(App *app, Box box, const Choices *choices, KartBars bars) {
    KartBuild build = chosen_kart(app);
    KartFigures figures = character_figures(character_of(chosen_car(app)), &build);
    int rows = (bars.count + bars.columns - 1) / bars.columns;
    box = box_inset(box, -COLUMN_GAP / 2, 0);
    for (int i = 0; i < bars.count; i++) {
        Box line = box_inset(box_column(box, i / rows, bars.columns), COLUMN_GAP / 2, 0);
        line.height /= (float)rows;
        line.y += line.height * (float)(i % rows);
        float value = figure_in(&figures, i), factor = bars.marked ? figure_in(bars.marked, i) : 1;
        Range range = range_of(choices, i);
        float share = range.max > range.min ? (value - range.min) / (range.max - range.min) : 0.5f;
        const char *arrow = factor > 1 ? " \u2191" : factor < 1 ? " \u2193" : "";
        AUTO_FREE char *shown = text_format("%.0f%%", value * 100);
        AUTO_FREE char *name = text_format("%s%s", FIGURES[i].title, arrow);
        ScreenColor color = factor > 1 ? AMBER : factor < 1 ? RED : TEAL;
        draw_bar(&app->ui, &line, name, lerpf(0.15f, 1, share), shown, color);
    }
}

char *kart_facts(const App *app) {
    KartBuild build = character_complete(character_of(chosen_car(app)), chosen_kart(app));
    Buffer facts = {0};
    for (int slot = 0; slot < KART_SLOTS; slot++)
        buffer_printf(&facts, "%s%s", slot ? FACT_SEPARATOR : "", build.parts[slot]->title);
    return facts.data;
}

char *character_story(const Character *character) {
    const Power *ability = character->ability.target;
    return text_format("%s\n%s: %s", character->about, ability->title, ability->about);
}

char *part_story(const KartPart *part) {
    Buffer story = {0};
    buffer_append_text(&story, part->about);
    for (int i = 0; i < part->surfaces.count; i++) {
        const Traction *surface = &part->surfaces.items[i];
        const char *name = surface->material.name;
        buffer_printf(&story, "%s%c%s %.0f%%",
                      i ? FACT_SEPARATOR : "\nSpeed on: ", toupper((unsigned char)name[0]),
                      name + 1, surface->speed * 100);
    }
    return story.data;
}
