#include "game/app/multiplayer/link_news.h"

#include "game/view/hud/hud.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/look.h"

void link_news_draw(const Visit *visit, const Playhead *playhead) {
    App *app = visit->app;
    Canvas *canvas = &app->canvas;
    HudRoom room = hud_begin(canvas, app->settings.text_size);
    Vec2 middle = box_middle(room.box);
    float foot = room.box.y + room.box.height;
    if (!playhead->replica.header.running)
        hud_banner(canvas, middle, (Banner){"WAITING FOR THE OTHERS", 24, HUD_PLATE, CREAM});
    else if (playhead_is_stalled(playhead))
        hud_banner(canvas, middle, (Banner){"NO WORD FROM THE SERVER", 24, AMBER, INK});
    Box ping = {room.box.x + 8, foot, 70, 20};
    canvas_box(canvas, ping, HUD_LEAN, HUD_PLATE);
    canvas_text(canvas, box_middle(ping).x, ping.y + 15, hud_words(13, CREAM, ALIGN_CENTER),
                "%d ms", visit->lobby->ping_ms);
    hud_end(canvas, &room);
}
