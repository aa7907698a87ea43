#include "game/app/menus/progress_card.h"

#include "game/app/championship/trophies.h"
#include "game/app/city/save_file.h"
#include "game/app/records.h"
#include "game/sim/city/career/rules.h"
#include "game/sim/city/story/mission.h"
#include "game/sim/content.h"
#include "game/view/hud/shapes.h"
#include "game/view/ui/look.h"

enum { ROW_COUNT = 6 };

#define ROW_HEIGHT 20.0f
#define PADDING 14.0f
#define COUNT_WIDTH 62.0f
#define MEDAL_WIDTH 30.0f

static void count_boards(PlayerProgress *progress, const Assets *assets, const SavedRaces *races,
                         Mode mode) {
    AssetList boards = assets_of_kind(assets, mode_kinds(mode).board);
    for (int i = 0; i < boards.count; i++) {
        const Board *board = (const Board *)boards.items[i];
        const Track *track = board->track.target;
        const SavedRace *best = records_best_on(races, board, NULL);
        MedalTally *tally = mode == MODE_KART    ? &progress->karts
                            : track->town.target ? &progress->streets
                                                 : &progress->circuits;
        tally->won[medal_for(board, best ? best->time_ms : 0)]++;
    }
}

static void count_cups(MedalTally *tally, const Assets *assets, const Trophies *trophies,
                       Mode mode) {
    AssetList cups = assets_of_kind(assets, championship_kind(mode));
    for (int i = 0; i < cups.count; i++) {
        int place = trophy_for(trophies, (const Championship *)cups.items[i]).place;
        tally->won[place >= 1 && place <= MEDAL_GOLD ? MEDAL_GOLD + 1 - place : MEDAL_NONE]++;
    }
}

static void read_career(PlayerProgress *progress, const Assets *assets) {
    AUTO_FREE char *folder = player_path("city");
    AUTO(city_save_free) CitySave *save = save_file_peek(folder);
    AssetList missions = assets_of_kind(assets, &MISSION_KIND);
    progress->mission_count = missions.count;
    if (!save)
        return;
    progress->has_career = true;
    progress->money = city_save_money(save);
    for (int i = 0; i < missions.count; i++)
        progress->missions_passed += city_save_has_flag(save, missions.items[i]->name);
}

PlayerProgress player_progress_read(const Assets *assets) {
    PlayerProgress progress = {0};
    AUTO(records_free) SavedRaces races = records_list(assets);
    AUTO(trophies_free) Trophies trophies = {0};
    trophies_load(&trophies, &(Error){0});
    for (Mode mode = MODE_RACE; mode <= MODE_KART; mode++) {
        count_boards(&progress, assets, &races, mode);
        count_cups(&progress.cups, assets, &trophies, mode);
    }
    read_career(&progress, assets);
    return progress;
}

static void draw_count(Ui *ui, Box *line, int done, int all) {
    ui_label(ui, cut_right(line, COUNT_WIDTH * ui->text_size),
             text_in(UI_NOTE, done && done == all ? TEAL : CREAM, ALIGN_RIGHT), "%d of %d", done,
             all);
}

static void draw_tally(Ui *ui, Box line, const char *name, const MedalTally *tally) {
    int won = tally->won[MEDAL_GOLD] + tally->won[MEDAL_SILVER] + tally->won[MEDAL_BRONZE];
    draw_count(ui, &line, won, won + tally->won[MEDAL_NONE]);
    for (Medal medal = MEDAL_BRONZE; medal <= MEDAL_GOLD; medal++) {
        if (tally->won[medal] == 0)
            continue;
        Box place = cut_right(&line, MEDAL_WIDTH * ui->text_size);
        hud_medal(ui->canvas, (Vec2){place.x + 7, box_middle(place).y}, 8, medal);
        place.x += 18;
        ui_label(ui, place, text_in(UI_NOTE, CREAM, ALIGN_LEFT), "%d", tally->won[medal]);
    }
    ui_label(ui, line, UI_NOTE, "%s", name);
}

static void draw_career(Ui *ui, Box line, const PlayerProgress *progress) {
    draw_count(ui, &line, progress->missions_passed, progress->mission_count);
    ui_pair(ui, line, UI_NOTE, "City story", AMBER,
            progress->has_career ? money_text(progress->money).text : "");
}

void progress_card_draw(Ui *ui, Box area, const PlayerProgress *progress) {
    Box card = cut_top(&area, ROW_COUNT * (ROW_HEIGHT + UI_GAP) - UI_GAP + 2 * PADDING);
    canvas_box(ui->canvas, card, 0, faded(INK, 0.86f));
    card = box_inset(card, PADDING + 4, PADDING);
    ui_label(ui, cut_top(&card, ROW_HEIGHT), UI_HEADING, "Your medals and missions");
    draw_tally(ui, cut_top(&card, ROW_HEIGHT), "Circuits", &progress->circuits);
    draw_tally(ui, cut_top(&card, ROW_HEIGHT), "Street races", &progress->streets);
    draw_tally(ui, cut_top(&card, ROW_HEIGHT), "Karts", &progress->karts);
    draw_tally(ui, cut_top(&card, ROW_HEIGHT), "Cups", &progress->cups);
    draw_career(ui, cut_top(&card, ROW_HEIGHT), progress);
}
