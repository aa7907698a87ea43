/* The running daemon: its options and its parts. */
#pragma once

#include "db/db.h"
#include "webd/options.h"
#include "webd/priority.h"
#include "webd/products.h"

struct Request;

typedef struct Server {
    Options options;
    int64_t started_ms;
    Cores cores;
    int data_dir; /* options.data, open and locked */
    Db *db;
    Products *products;
    struct Releases *releases; /* belongs to webd/releases/ */
    struct Site *site;
    /* Set with the site: answers a browser's refused request with a page. */
    bool (*reply_refusal_page)(struct Request *request, unsigned status, const char *message);
    struct Verification *verification;
    struct Http *http;
    struct AdminSocket *admin;
} Server;

/* Starts every part in turn. Call server_stop() whether or not it succeeds. */
bool server_start(Server *server, Error *err);
void server_stop(Server *server);

/* Creates the folder if need be. It is ours until `fd` is closed. */
bool data_folder_lock(const char *path, int *fd, Error *err);
