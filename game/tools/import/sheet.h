/* A text file of rows and cells, as a spreadsheet saves it in any country. */
#pragma once

#include "common/buffer.h"
#include "common/error.h"
#include "common/memory.h"

enum { SHEET_MAX_COLUMNS = 64, SHEET_MAX_CELL_BYTES = 64 };

typedef struct {
    GROWING(const char *) lines;
    char separator, decimal_mark;
} Sheet;

/* Cells are unquoted, trimmed and cut to size. Those past the last that holds anything are empty.
 */
typedef struct {
    char cells[SHEET_MAX_COLUMNS][SHEET_MAX_CELL_BYTES];
    int count;
} SheetRow;

/* Works out the encoding, separator and decimal mark. The sheet points into `text`, and changes it.
 */
bool sheet_open(Buffer *text, size_t max_lines, Sheet *sheet, Error *err);
void sheet_close(Sheet *sheet);

void sheet_row(const Sheet *sheet, size_t line, SheetRow *row);
bool sheet_number(const Sheet *sheet, const char *cell, double *number);
int sheet_count_numbers(const Sheet *sheet, const SheetRow *row);
