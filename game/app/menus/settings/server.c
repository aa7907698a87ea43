#include "common/text.h"
#include "game/app/menus/settings/tabs.h"

static bool is_an_address(const char *text) {
    const char *host = text_starts_with(text, "https://")  ? text + strlen("https://")
                       : text_starts_with(text, "http://") ? text + strlen("http://")
                                                           : "";
    return *host && *host != '/' && !strpbrk(host, " ?#");
}

void server_tab_finish(App *app, ServerTab *tab) {
    if (!tab->edited)
        return;
    tab->edited = false;
    /* A pasted address often comes with spaces around it. */
    char *address = tab->address + strspn(tab->address, " ");
    while (text_ends_with(address, " "))
        address[strlen(address) - 1] = '\0';
    if (!*address || is_an_address(address)) {
        text_store(app->settings.server, sizeof app->settings.server, address);
        return;
    }
    app->ui.cue = CUE_REFUSE;
    ui_toast(&app->ui, UI_BAD,
             "The server stays as it was: \"%s\" is not an address such as https://host/kerbside.",
             address);
}

void show_server_tab(Form *form, ServerTab *tab) {
    Settings *settings = form->settings;
    if (!tab->edited)
        text_store(tab->address, sizeof tab->address, settings->server);
    UiFieldEvent event =
        ui_field(form->ui, cut_row(&form->area),
                 (UiField){"Server", tab->address, sizeof tab->address, "https://host/kerbside"});
    tab->edited |= event == FIELD_EDITED;
    if (event == FIELD_ENTERED || !(ui_last_is_focused(form->ui) || form->ui->last_dialog))
        server_tab_finish(form->app, tab);
    form_explain(form, "For accounts, records and the scoreboard. Leave it empty for the one that "
                       "the game was installed from.");
    form_toggle(
        form, "Check for updates", &settings->check_updates,
        "Looks in the background as the game starts. Nothing is downloaded until you say so.");
    form_toggle(form, "Allow plain HTTP", &settings->allow_plain_http,
                "Lets your password and token go unencrypted to a server on another machine. Only "
                "for a network that you trust.");

    const char *given = form->app->options->server;
    AUTO_FREE char *server = settings_server(settings, given);
    AUTO_FREE char *line = server
                               ? text_format("Using %s%s", server, given ? ", from --server" : "")
                               : text_copy("There is no server, so the game stays offline.");
    form->area = box_inset(form->area, UI_GAP, UI_GAP);
    ui_status(form->ui, &form->area, UI_PLAIN, line);
}
