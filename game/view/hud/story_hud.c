#include "game/view/hud/story_hud.h"

#include <stdio.h>
#include <string.h>

#include "game/view/hud/prompts.h"
#include "game/view/hud/shapes.h"

#define OBJECTIVE_WIDTH 330.0f
#define SUBTITLE_WIDTH 680.0f
/* For the map on one side and the instruments on the other. */
#define BESIDE_SUBTITLES 340.0f
#define CLEAR ((ScreenColor){0})

typedef struct {
    char text[3 * EVENT_TEXT_BYTES];
} Spelled;

static int key_named(const char *text) {
    static const char *const TOKENS[STORY_KEY_COUNT] = {
        "{go}", "{steer}", "{run}", "{door}", "{map}", "{use}", "{taxi}", "{handbrake}"};
    for (int key = 0; key < STORY_KEY_COUNT; key++)
        if (strncmp(text, TOKENS[key], strlen(TOKENS[key])) == 0)
            return key;
    return -1;
}

/* In brackets, with spaces that a line is never broken at. Returns its size. */
static size_t spell_key(const char *name, char *out) {
    char *end = stpcpy(out, "[");
    for (; *name; name++)
        end = *name == ' ' ? stpcpy(end, "\u00a0") : mempcpy(end, name, 1);
    return (size_t)(stpcpy(end, "]") - out);
}

static Spelled spell_keys(const char *text, const StoryKeys *keys) {
    Spelled out = {""};
    size_t size = 0;
    for (; *text && size + 2 * sizeof keys->items[0].name + 3 < sizeof out.text; text++) {
        int key = key_named(text);
        if (key < 0) {
            out.text[size++] = *text;
            continue;
        }
        size += spell_key(keys->items[key].name, out.text + size);
        text += strcspn(text, "}");
    }
    return out;
}

static TextStyle prose(float size, ScreenColor color) {
    return (TextStyle){FACE_TEXT, size, color, ALIGN_LEFT, .prose = true};
}

static void draw_handset(Canvas *canvas, Vec2 middle, float size, ScreenColor body,
                         ScreenColor screen) {
    canvas_box(canvas, (Box){middle.x - 0.3f * size, middle.y - size / 2, 0.6f * size, size}, 0,
               body);
    canvas_box(canvas,
               (Box){middle.x - 0.21f * size, middle.y - 0.4f * size, 0.42f * size, 0.6f * size}, 0,
               screen);
    hud_disc(canvas, (Vec2){middle.x, middle.y + 0.35f * size}, 0.07f * size, screen);
}

static void draw_ringing(Canvas *canvas, Vec2 bottom, const Talk *talk) {
    char text[NAME_BYTES + 16];
    snprintf(text, sizeof text, "%s is calling", talk->caller);
    TextStyle style = hud_figures(24, INK, ALIGN_LEFT);
    float width = canvas_text_width(canvas, style, text) + 96;
    Box box = {bottom.x - width / 2, bottom.y - 52, width, 48};
    Vec2 phone = {box.x + 40 + 2 * sinf((float)talk->phone_ticks * 0.7f), box.y + 24};
    canvas_box(canvas, box, HUD_LEAN, TEAL);
    draw_handset(canvas, phone, 30, INK, CREAM);
    hud_arc(canvas, phone, 19, (Range){55, 125}, 3, INK);
    hud_arc(canvas, phone, 19, (Range){235, 305}, 3, INK);
    canvas_text(canvas, box.x + 74, box.y + 33, style, "%s", text);
}

static void draw_speaker(Canvas *canvas, Vec2 bottom_left, const Talk *talk) {
    bool by_phone = talk->phone == PHONE_AT_EAR && strcmp(talk->speaker, talk->caller) == 0;
    TextStyle style = hud_figures(18, INK, ALIGN_LEFT);
    float inset = by_phone ? 32 : 12;
    Box tab = {bottom_left.x + 2, bottom_left.y - 25,
               inset + canvas_text_width(canvas, style, talk->speaker) + 14, 25};
    canvas_box(canvas, tab, HUD_LEAN, by_phone ? TEAL : AMBER);
    if (by_phone)
        draw_handset(canvas, (Vec2){tab.x + 18, tab.y + 12.5f}, 18, INK, CREAM);
    canvas_text(canvas, tab.x + inset, tab.y + 19, style, "%s", talk->speaker);
}

static void draw_subtitle(Canvas *canvas, Box room, Vec2 bottom, const Talk *talk,
                          const StoryKeys *keys) {
    const float SIZE = 20, PAD = 16;
    Spelled line = spell_keys(talk->text, keys);
    float widest = clampf(room.width - 2 * BESIDE_SUBTITLES, 300, SUBTITLE_WIDTH);
    float width = clampf(canvas_text_width(canvas, prose(SIZE, CREAM), line.text) + 2, 170, widest);
    float height = canvas_paragraph(canvas, (Box){0, 0, width, 0}, prose(SIZE, CLEAR), line.text);
    Box plate = {bottom.x - width / 2 - PAD, bottom.y - height - PAD, width + 2 * PAD,
                 height + PAD};
    canvas_box(canvas, plate, 0, HUD_PLATE);
    canvas_paragraph(canvas, (Box){plate.x + PAD, plate.y + PAD / 2, width, height},
                     prose(SIZE, CREAM), line.text);
    draw_speaker(canvas, (Vec2){plate.x, plate.y}, talk);
}

static void draw_condition(Canvas *canvas, Box row, float condition) {
    canvas_box(canvas, row, 0, HUD_PLATE);
    float label = canvas_text(canvas, row.x + 12, row.y + 17, hud_words(14, HUD_DIM, ALIGN_LEFT),
                              "Paintwork");
    Box bar = {row.x + label + 24, row.y + 7, row.width - label - 38, 11};
    canvas_box(canvas, bar, HUD_LEAN, HUD_UNLIT);
    bar.width *= condition;
    canvas_box(canvas, bar, HUD_LEAN, condition > 0.5f ? TEAL : RED);
}

static void draw_objective(Canvas *canvas, Vec2 top, const StoryStatus *story,
                           const StoryKeys *keys) {
    const float SIZE = 17, PAD = 12, TEXT_WIDTH = OBJECTIVE_WIDTH - 2 * PAD;
    Spelled objective = spell_keys(story->objective, keys);
    float height =
        canvas_paragraph(canvas, (Box){0, 0, TEXT_WIDTH, 0}, prose(SIZE, CLEAR), objective.text);
    Box plate = {top.x, top.y, OBJECTIVE_WIDTH, height + 36};
    canvas_box(canvas, plate, 0, HUD_PLATE);
    canvas_box(canvas, (Box){plate.x, plate.y, 4, plate.height}, 0, AMBER);
    hud_fitted_text(canvas, (Vec2){plate.x + PAD, plate.y + 21}, hud_figures(16, AMBER, ALIGN_LEFT),
                    TEXT_WIDTH - 56, story->title);
    canvas_paragraph(canvas, (Box){plate.x + PAD, plate.y + 28, TEXT_WIDTH, height},
                     prose(SIZE, CREAM), objective.text);
    int left_s = (int)ceilf(story->seconds_left);
    if (story->timed)
        canvas_text(canvas, plate.x + plate.width - PAD, plate.y + 22,
                    hud_figures(19, left_s <= 20 ? RED : CREAM, ALIGN_RIGHT), "%d:%02d",
                    left_s / 60, left_s % 60);
    if (story->fragile)
        draw_condition(canvas, (Box){plate.x, plate.y + plate.height + 2, plate.width, 25},
                       story->condition);
}

static float draw_notice(Canvas *canvas, Vec2 top, Banner banner) {
    return hud_banner(canvas, top, banner).height + 3;
}

static void draw_passed(Canvas *canvas, Vec2 top, const StoryStatus *story) {
    char reward[NAME_BYTES + 32];
    top.y += draw_notice(canvas, top, (Banner){"MISSION PASSED", 46, TEAL, INK});
    top.y += draw_notice(canvas, top, (Banner){story->passed, 24, HUD_PLATE, CREAM});
    snprintf(reward, sizeof reward, "+%s", money_text(story->reward_money).text);
    if (story->reward_money)
        top.y += draw_notice(canvas, top, (Banner){reward, 22, AMBER, INK});
    snprintf(reward, sizeof reward, "A %s for your garage", story->reward_car);
    if (story->reward_car[0])
        draw_notice(canvas, top, (Banner){reward, 22, AMBER, INK});
}

static void draw_failed(Canvas *canvas, Vec2 top, const CityStatus *status, const StoryKeys *keys) {
    HudKey retry = keys->items[STORY_KEY_USE];
    retry.does = "Try again";
    top.y += draw_notice(canvas, top, (Banner){"MISSION FAILED", 46, RED, CREAM});
    top.y += draw_notice(canvas, top, (Banner){status->story.objective, 21, HUD_PLATE, CREAM});
    prompts_draw_advice(canvas, top, "", &retry);
}

void story_hud_draw(Canvas *canvas, Box room, const CityStatus *status, const StoryKeys *keys) {
    const StoryStatus *story = &status->story;
    Vec2 news = {room.x + room.width / 2, room.y + 150};
    Vec2 bottom = {news.x, room.y + room.height - 26};
    if (story->phase == STORY_PLAYING && story->objective[0])
        draw_objective(canvas, (Vec2){room.x, room.y}, story, keys);
    if (story->passed[0])
        draw_passed(canvas, news, story);
    else if (story->phase == STORY_FAILED && !status->police.arrested)
        draw_failed(canvas, news, status, keys);
    if (status->talk.text[0])
        draw_subtitle(canvas, room, bottom, &status->talk, keys);
    else if (status->talk.phone == PHONE_RINGING)
        draw_ringing(canvas, bottom, &status->talk);
}
