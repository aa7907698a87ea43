#include "game/app/multiplayer/chat.h"

#include "common/text.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/look.h"

#define PLATE_PADDING 10.0f
#define FRESH_S 8.0f
#define WIDTH_OVER_PLAY 340.0f
#define HEIGHT_OVER_PLAY 220.0f

void chat_draw_lines(Ui *ui, Box area, const Lobby *lobby, unsigned first, bool on_plates) {
    float inset = on_plates ? PLATE_PADDING : 0;
    for (unsigned number = lobby->chat_count;
         number > first && lobby->chat_count - number < KEPT_CHAT_LINES; number--) {
        const ChatLine *line = &lobby->chat[(number - 1) % KEPT_CHAT_LINES];
        AUTO_FREE char *text =
            text_format("%s%s%s", line->from, line->from[0] ? ": " : "", line->text);
        TextStyle style = {FACE_TEXT, 16, line->from[0] ? CREAM : UI_MUTED, .prose = true};
        float height = ui_paragraph_height(ui, area.width - 2 * inset, style, text) + inset / 2;
        if (height > area.height)
            return;
        area.height -= height + 2;
        Box plate = {area.x, area.y + area.height + 2, area.width, height};
        float needed = canvas_text_width(ui->canvas, ui_scaled(ui, style), text) + 2 * inset;
        if (on_plates)
            canvas_box(ui->canvas, (Box){plate.x, plate.y, minf(needed, plate.width), height}, 0,
                       HUD_PLATE);
        plate = box_inset(plate, inset, inset / 4);
        ui_paragraph(ui, &plate, style, text);
    }
}

bool chat_show_field(Visit *visit, Box row) {
    char *text = visit->typed_chat;
    if (ui_field(&visit->app->ui, row,
                 (UiField){"Chat", text, sizeof visit->typed_chat, "Say something"}) !=
        FIELD_ENTERED)
        return false;
    if (text[strspn(text, " ")])
        lobby_ask(visit->lobby, "say", json_string(text));
    text[0] = '\0';
    return true;
}

FreshChat fresh_chat_from(const Lobby *lobby) {
    FreshChat chat = {lobby->chat_count, lobby->chat_count};
    for (int i = 0; i < CHAT_LINES_OVER_PLAY; i++)
        chat.ages_s[i] = INFINITY;
    return chat;
}

void fresh_chat_age(FreshChat *chat, const Visit *visit) {
    float *ages_s = chat->ages_s;
    for (; chat->seen < visit->lobby->chat_count; chat->seen++) {
        memmove(ages_s + 1, ages_s, (CHAT_LINES_OVER_PLAY - 1) * sizeof *ages_s);
        ages_s[0] = 0;
    }
    chat->first = visit->lobby->chat_count;
    for (int i = 0; i < CHAT_LINES_OVER_PLAY; i++) {
        ages_s[i] += (float)visit->app->seconds;
        chat->first -= ages_s[i] < FRESH_S;
    }
}

bool fresh_chat_show(const FreshChat *chat, Visit *visit, float above, bool typing) {
    Ui *ui = &visit->app->ui;
    Box frame = ui_frame(ui), lines = {26, ui->canvas->height - above - HEIGHT_OVER_PLAY,
                                       WIDTH_OVER_PLAY, HEIGHT_OVER_PLAY};
    chat_draw_lines(ui, lines, visit->lobby, typing ? 0 : chat->first, true);
    return typing &&
           (chat_show_field(visit, box_centered(cut_bottom(&frame, UI_ROW), 560, UI_ROW)) ||
            ui_back(ui, "Play on"));
}
