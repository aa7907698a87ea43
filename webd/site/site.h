/* The website: the templates and assets of www/, which are built into the program. */
#pragma once

#include "webd/http/request.h"

extern const Route ASSET_ROUTES[], HOME_ROUTES[], BOARD_PAGES[], RUN_PAGES[], RELEASE_PAGES[],
    ACCOUNT_PAGES[], OPERATOR_PAGES[];

/* Sets server->site. */
bool site_start(Server *server, Error *err);
void site_stop(Server *server);

/* Whether the product has any. Once it has, no database is read. */
bool site_finds_boards(DbConnection *connection, Product *product);

/* A new model with what every page shows. `section` is the navigation's current item, or NULL.
 * Its `racing` is false for a product that has no boards, whose pages then offer only releases. */
json_t *page_new(Request *request, const char *section, const char *title);
/* Takes over `model`. */
bool page_reply(Request *request, unsigned status, const char *template, json_t *model);
bool page_reply_as(Request *request, const char *type, const char *template, json_t *model);
bool page_reply_refusal(Request *request, unsigned status, const char *message);

/* "?..." with the request's query, but with `name` set to `value`, or left out for NULL.
 * It leads to the first page of a list, unless it is the offset that is set. */
json_t *page_link(const Request *request, const char *name, const char *value);

/* Sets `pager`: {previous, next}, unless there is only the one page. */
void page_add_pager(json_t *model, const Request *request, int64_t offset, int64_t limit,
                    bool more);
/* For a list that was read with one row to spare, which this removes. */
void page_add_list(json_t *model, const Request *request, const char *key, json_t *rows,
                   int64_t offset, int64_t limit);
