#include "game/tools/import/sheet.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/encoding.h"
#include "common/text.h"

enum { LINES_TO_JUDGE_BY = 300 };

/* What word processors and spreadsheets put in place of plain characters. */
static const struct {
    const char *fancy;
    char plain;
} STAND_INS[] = {{"\ufeff", ' '}, {"\u00a0", ' '}, {"\u202f", ' '}, {"\u200b", ' '},
                 {"\u2212", '-'}, {"\u2013", '-'}, {"\u2019", '\''}};

static void make_plain(char *text) {
    char *out = text;
    for (; *text; text++, out++) {
        *out = *text;
        for (size_t i = 0; (unsigned char)*out >= 0x80 && i < COUNT_OF(STAND_INS); i++) {
            if (text_starts_with(text, STAND_INS[i].fancy)) {
                text += strlen(STAND_INS[i].fancy) - 1;
                *out = STAND_INS[i].plain;
            }
        }
    }
    *out = '\0';
}

/* Returns where the next cell starts, or NULL after the last. */
static const char *read_cell(const char *at, char separator, char *cell) {
    while (*at == ' ' || (*at == '\t' && separator != '\t'))
        at++;
    size_t length = 0;
    bool quoted = false;
    for (; *at && (quoted || *at != separator); at++) {
        if (*at == '"')
            quoted = !quoted;
        else if (length + 1 < SHEET_MAX_CELL_BYTES && (length || *at != ' '))
            cell[length++] = *at;
    }
    while (length && isspace((unsigned char)cell[length - 1]))
        length--;
    cell[length] = '\0';
    return *at ? at + 1 : NULL;
}

void sheet_row(const Sheet *sheet, size_t line, SheetRow *row) {
    const char *at = sheet->lines.items[line];
    row->count = 0;
    for (int column = 0; column < SHEET_MAX_COLUMNS; column++) {
        row->cells[column][0] = '\0';
        if (at)
            at = read_cell(at, sheet->separator, row->cells[column]);
        if (row->cells[column][0])
            row->count = column + 1;
    }
}

static bool groups_thousands(const Sheet *sheet, const char *at) {
    return *at != sheet->decimal_mark && strchr(".,' ", *at) && strspn(at + 1, "0123456789") == 3;
}

bool sheet_number(const Sheet *sheet, const char *cell, double *number) {
    char plain[SHEET_MAX_CELL_BYTES];
    size_t length = 0;
    bool in_fraction = false;
    const char *at = cell + (cell[0] == '\'' || cell[0] == '=');
    for (; *at && !text_equal(at, "m") && !text_equal(at, " m"); at++) {
        if (length && !in_fraction && groups_thousands(sheet, at))
            continue;
        if (*at != sheet->decimal_mark && !strchr("0123456789+-eE", *at))
            return false;
        in_fraction |= *at == sheet->decimal_mark;
        plain[length++] = *at == sheet->decimal_mark ? '.' : *at;
    }
    plain[length] = '\0';
    char *end;
    *number = strtod(plain, &end);
    return length && !*end && isfinite(*number);
}

int sheet_count_numbers(const Sheet *sheet, const SheetRow *row) {
    int count = 0;
    double number;
    for (int column = 0; column < row->count; column++)
        count += sheet_number(sheet, row->cells[column], &number);
    return count;
}

/* Numbers count for a way of reading the file, and other text against it. With the wrong decimal
 * mark "7,185" is still a number, so a cell whose last mark is the decimal one counts for more. */
static int plausibility(const Sheet *sheet) {
    int score = 0;
    for (size_t line = 0; line < sheet->lines.count && line < LINES_TO_JUDGE_BY; line++) {
        SheetRow row;
        sheet_row(sheet, line, &row);
        for (int column = 0; column < row.count; column++) {
            const char *cell = row.cells[column];
            double number;
            if (sheet_number(sheet, cell, &number))
                score += strchr(cell, sheet->decimal_mark) ? 3 : 2;
            else if (cell[0])
                score -= 2;
        }
    }
    return score;
}

static void choose_marks(Sheet *sheet) {
    Sheet trial = *sheet;
    int best = 0;
    for (const char *separator = ",;\t| "; *separator; separator++) {
        for (const char *mark = ".,"; *mark; mark++) {
            trial.separator = *separator;
            trial.decimal_mark = *mark;
            int score = plausibility(&trial);
            if (!sheet->separator || score > best) {
                best = score;
                *sheet = trial;
            }
        }
    }
}

bool sheet_open(Buffer *text, size_t max_lines, Sheet *sheet, Error *err) {
    if (!encoding_make_utf8(text, err))
        return false;
    if (!text->size)
        return error_set(err, "it is empty");
    if (memchr(text->data, '\0', text->size))
        return error_set(err, "it is not plain text; save it as CSV");
    make_plain(text->data);
    for (char *at = text->data; *at;) {
        if (sheet->lines.count == max_lines)
            return error_set(err, "it has more than %zu lines", max_lines);
        *GROWING_PUSH(sheet->lines) = at;
        char *end = at + strcspn(at, "\r\n");
        at = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
    }
    choose_marks(sheet);
    return true;
}

void sheet_close(Sheet *sheet) {
    free(sheet->lines.items);
    *sheet = (Sheet){0};
}
