#include "game/app/multiplayer/pages.h"

#include "common/text.h"
#include "game/view/ui/look.h"

#define FORGET_WIDTH 120.0f
#define KNOWN_ROW 34.0f

static void show_known(Visit *visit, Box area) {
    Ui *ui = &visit->app->ui;
    AddressBook *book = &visit->book;
    float height = minf(KNOWN_ROW, area.height / MAX_KNOWN_SERVERS - UI_GAP);
    if (book->count == 0)
        ui_paragraph(ui, &area, UI_NOTE,
                     "Ask whoever is hosting for the address. The servers that you join are kept "
                     "here.");
    for (int i = 0; i < book->count; i++) {
        Box row = cut_top(&area, height), forget = cut_right(&row, FORGET_WIDTH);
        if (ui_button(ui, row, book->servers[i].address))
            visit_connect(visit, book->servers[i].address);
        if (ui_button(ui, forget, "Forget")) {
            address_book_forget(book, i);
            visit_save_book(visit);
        }
    }
}

static void show_joining(ServersPage *page, Visit *visit, Box area) {
    Ui *ui = &visit->app->ui;
    ui_label(ui, cut_top(&area, 30), UI_TITLE, "Join a server");
    bool entered = ui_field(ui, cut_row(&area),
                            (UiField){"Address", page->address, sizeof page->address,
                                      "host, or host:port"}) == FIELD_ENTERED;
    bool pressed = ui_button_as(
        ui, cut_row(&area), (UiButton){"Connect", .primary = true, .disabled = !page->address[0]});
    if ((entered || pressed) && page->address[0])
        visit_connect(visit, page->address);
    show_known(visit, area);
}

static void show_hosting(ServersPage *page, Visit *visit, Box area) {
    Ui *ui = &visit->app->ui;
    ui_label(ui, cut_top(&area, 30), UI_TITLE, "Host your own");
    ui_choice(ui, cut_row(&area), "Open to", &page->for_others, NAMES("This computer", "Anyone"));
    ui_field(ui, cut_row(&area), (UiField){"Port", page->port, sizeof page->port});
    if (ui_button(ui, cut_row(&area), "Host"))
        visit_host(visit, page->port, page->for_others);
    ui_paragraph(
        ui, &area, UI_NOTE,
        page->for_others
            ? "Anyone who can reach this computer can connect, see the games and their "
              "players' names, and join any that has no password. That is your home "
              "network, and the internet too if your router passes the port on, for both "
              "TCP and UDP.\nThe server stops when you leave it."
            : "Only other windows on this computer can connect. Choose Anyone to play with "
              "people on other computers.\nThe server stops when you leave it.");
}

void servers_page_show(ServersPage *page, Visit *visit) {
    App *app = visit->app;
    Ui *ui = &app->ui;
    Box area = ui_page(ui, "Multiplayer"), top = cut_row(&area);
    Box name = cut_left(&top, (area.width - UI_GAP) / 2);
    ui_field(ui, name, (UiField){"Your name", visit->book.name, sizeof visit->book.name, "Player"});
    ui_label(ui, box_inset(top, UI_GAP, 0), text_in(UI_NOTE, CREAM, ALIGN_LEFT),
             "Everyone on the server sees it.");
    show_joining(page, visit, ui_panel(ui, box_column(area, 0, 2)));
    show_hosting(page, visit, ui_panel(ui, box_column(area, 1, 2)));
    if (ui_back(ui, "Back"))
        app_pop(app);
}
