#include "game/app/online/ranking.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/text.h"

enum { MOST_ROWS_EVER = 1 << 30 };

#define PAGE_BUTTON_WIDTH 170.0f

void ranking_refresh(App *app, Ranking *ranking) {
    if (!ranking->path || app->online.link == LINK_NO_SERVER)
        return;
    AUTO(buffer_free) Buffer path = {0};
    AUTO_FREE char *limit = text_format("%d", ranking->page_size);
    buffer_append_text(&path, ranking->path);
    api_add_parameter(&path, "limit", limit);
    if (ranking->around_me)
        api_add_parameter(&path, "around", app->online.account.name);
    else
        buffer_printf(&path, "&offset=%" PRId64, ranking->offset);
    ranking->failed = false;
    online_fetch(&app->online, &ranking->task, path.data);
}

void ranking_close(App *app, Ranking *ranking) {
    task_discard(&app->online.bin, &ranking->task);
    json_decref(ranking->page);
    free(ranking->path);
    *ranking = (Ranking){0};
}

static int64_t count_at(const json_t *page, const char *key) {
    int64_t count = json_integer_at(page, key);
    return count < 0 ? 0 : count > MOST_ROWS_EVER ? MOST_ROWS_EVER : count;
}

static void take_page(App *app, Ranking *ranking) {
    const Fetched *fetched = online_fetched(&app->online, ranking->task);
    if (!fetched)
        return;
    const ApiAnswer *answer = &fetched->answer;
    json_decref(ranking->page);
    ranking->page = fetched->succeeded ? json_incref(answer->json) : NULL;
    ranking->failed = !fetched->succeeded;
    ranking->unreachable = answer->status == 0;
    ranking->error = answer->error;
    if (ranking->page)
        ranking->offset = count_at(ranking->page, "offset");
    if (ranking->page && ranking->around_me && !json_integer_at(ranking->page, "around_rank"))
        ui_toast(&app->ui, UI_PLAIN, "You are not on this list yet.");
    ranking->around_me = false;
    task_free(&ranking->task);
}

static void follow(App *app, Ranking *ranking, const char *path, int page_size) {
    if (!ranking->path || !text_equal(ranking->path, path) || page_size != ranking->page_size) {
        ranking_close(app, ranking);
        ranking->path = text_copy(path);
        ranking->page_size = page_size;
        ranking_refresh(app, ranking);
    }
    take_page(app, ranking);
}

static bool show_row(App *app, const RankingDef *def, const json_t *row, Box *area) {
    RankingCell cells[RANKING_MAX_COLUMNS] = {0};
    const char *texts[RANKING_MAX_COLUMNS + 1] = {0};
    const char *player = json_text_at(row, "player", "");
    bool is_me = app->online.account.token[0] && text_equal(player, app->online.account.name);
    snprintf(cells[0], sizeof cells[0], "%" PRId64, json_integer_at(row, "rank"));
    snprintf(cells[1], sizeof cells[1], "%s%s%s", player,
             json_is_true(json_object_get(row, "bot")) ? " (AI)" : "", is_me ? " (you)" : "");
    def->describe(row, cells + 2);
    for (int i = 0; def->columns[i].title; i++) {
        text_make_printable(cells[i]);
        texts[i] = cells[i];
    }
    return ui_table_row(&app->ui, area, def->columns, texts, is_me);
}

static void show_paging(App *app, Ranking *ranking, int rows, Box area) {
    Ui *ui = &app->ui;
    int64_t total = count_at(ranking->page, "total"), first = count_at(ranking->page, "offset");
    bool is_member = app->online.account.token[0];
    int step = ui_button_as(ui, cut_left(&area, PAGE_BUTTON_WIDTH),
                            (UiButton){"Previous page", .disabled = ranking->offset == 0})
                   ? -1
                   : 0;
    step += ui_button_as(
        ui, cut_left(&area, PAGE_BUTTON_WIDTH),
        (UiButton){"Next page", .disabled = ranking->offset + ranking->page_size >= total});
    bool around = ui_button_as(
        ui, cut_right(&area, 1.5f * PAGE_BUTTON_WIDTH),
        (UiButton){"Around me", is_member ? NULL : "log in first", .disabled = !is_member});
    TextStyle style = UI_NOTE;
    style.align = ALIGN_CENTER;
    ui_label(ui, area, style, "%" PRId64 " to %" PRId64 " of %" PRId64, first + 1, first + rows,
             total);
    if (!step && !around)
        return;
    ranking->around_me = around;
    ranking->offset += step * ranking->page_size;
    ranking->offset = ranking->offset < 0 ? 0 : ranking->offset;
    ranking_refresh(app, ranking);
}

static void show_offline(App *app, Ranking *ranking, const RankingDef *def, Box area) {
    Ui *ui = &app->ui;
    bool has_server = app->online.link != LINK_NO_SERVER;
    const char *title = has_server ? "Offline" : "No server";
    const char *text = has_server ? "The server cannot be reached just now."
                                  : "Give a server's address in Settings to compare with others.";
    Box button;
    if (def->show_offline) {
        Box line = cut_bottom(&area, UI_ROW);
        button = cut_right(&line, PAGE_BUTTON_WIDTH);
        ui_label(ui, line, UI_NOTE, "%s. %s These are your own bests.", title, text);
        def->show_offline(app, def->context, area);
    } else {
        button = ui_state(ui, area, STATE_OFFLINE, title, text);
    }
    if (has_server && ui_button(ui, button, "Try again"))
        ranking_refresh(app, ranking);
}

const json_t *ranking_show(App *app, Ranking *ranking, const RankingDef *def, Box area) {
    Ui *ui = &app->ui;
    Box table = area, footer = cut_bottom(&table, UI_ROW);
    follow(app, ranking, def->path, (int)(table.height / UI_TABLE_ROW) - 1);
    const json_t *rows = json_object_get(ranking->page, def->key), *chosen = NULL;
    int count = (int)minf((float)json_array_size(rows), (float)ranking->page_size);
    if (app->online.link == LINK_NO_SERVER || (ranking->failed && ranking->unreachable)) {
        show_offline(app, ranking, def, area);
    } else if (ranking->failed) {
        if (ui_button(ui,
                      ui_state(ui, area, STATE_ERROR, "The server would not show this list",
                               ranking->error.message),
                      "Try again"))
            ranking_refresh(app, ranking);
    } else if (!ranking->page) {
        ui_state(ui, area, STATE_LOADING, "Asking the server", "");
    } else if (count == 0 && ranking->offset == 0) {
        ui_state(ui, area, STATE_EMPTY, def->empty_title, def->empty_text);
    } else {
        ui_table_head(ui, &table, def->columns);
        for (int i = 0; i < count; i++)
            if (show_row(app, def, json_array_get(rows, i), &table))
                chosen = json_array_get(rows, i);
        show_paging(app, ranking, count, footer);
    }
    return chosen;
}
