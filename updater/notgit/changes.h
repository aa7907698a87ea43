/* Showing a draft's changes to the publisher. */
#pragma once

#include "updater/notgit/command.h"
#include "updater/notgit/publish.h"

/* Adds the lists of paths and the sizes to the result. */
void changes_report(Command *command, const Draft *draft);

/* One line for each change, up to `limit` of them. */
void changes_print_list(const Command *command, const Draft *draft, size_t limit);

/* The counts, and what players download. */
void changes_print_totals(const Command *command, const Draft *draft);

/* Warns if most of the release would go, as when a build has failed and left its folder bare. */
void changes_warn_of_loss(Command *command, const Draft *draft, bool is_published);

/* Asks a publisher who is at a terminal before a release with no files goes out. */
bool changes_confirm_emptying(const Command *command, const Draft *draft, Error *err);

/* Each change with its sizes and how it travels, and for text files the lines that differ. */
void changes_show_details(Command *command, const Draft *draft);
