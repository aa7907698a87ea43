#include "game/tools/import/centre_line.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/text.h"
#include "game/sim/course/track.h"
#include "game/tools/import/sheet.h"

enum { MAX_BYTES = 32 << 20, MAX_LINES = 200000, MAX_TITLE_LINES = 100, ABSENT = -1 };

#define ERROR_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZ#/0!?"
#define USUAL_WIDTH_M 12.0
#define SAME_PLACE_M 0.01f
/* A first point further out than this is on a national grid, and becomes the origin. */
#define NEAR_ORIGIN_M 2000.0

typedef enum { X, Y, Z, RIGHT_WIDTH, LEFT_WIDTH, WIDTH, BANK, QUANTITIES } Quantity;

/* Headings are compared by their letters alone, with or without the unit. */
static const struct {
    const char *name, *unit;
    const char *const *headings;
} COLUMNS[QUANTITIES] = {
    [X] = {"x_m", "m", NAMES("x", "east", "easting")},
    [Y] = {"y_m", "m", NAMES("y", "north", "northing")},
    [Z] = {"z_m", "m", NAMES("z", "height", "elevation", "altitude")},
    [RIGHT_WIDTH] = {"w_tr_right_m", "m", NAMES("wtrright", "right", "widthright", "rightwidth")},
    [LEFT_WIDTH] = {"w_tr_left_m", "m", NAMES("wtrleft", "left", "widthleft", "leftwidth")},
    [WIDTH] = {"width_m", "m", NAMES("width", "w", "wtr")},
    [BANK] = {"bank_deg", "deg", NAMES("bank", "banking")},
};

typedef struct {
    const Sheet *sheet;
    int column_of[QUANTITIES];
    int column_count;
    size_t first_line;
    double origin[2];
} Layout;

static bool heading_is(const char *cell, const char *const *headings, const char *unit) {
    char letters[SHEET_MAX_CELL_BYTES] = "";
    for (size_t length = 0; *cell; cell++)
        if (isalnum((unsigned char)*cell))
            letters[length++] = (char)tolower((unsigned char)*cell);
    for (; *headings; headings++) {
        if (!text_starts_with(letters, *headings))
            continue;
        const char *rest = letters + strlen(*headings);
        if (!*rest || text_equal(rest, unit))
            return true;
    }
    return false;
}

static int quantity_named(const char *cell) {
    for (int quantity = 0; quantity < QUANTITIES; quantity++)
        if (heading_is(cell, COLUMNS[quantity].headings, COLUMNS[quantity].unit))
            return quantity;
    return ABSENT;
}

static bool is_header(const SheetRow *row) {
    int named = 0;
    for (int column = 0; column < row->count; column++)
        named += quantity_named(row->cells[column]) != ABSENT;
    return named >= 2;
}

/* A spreadsheet's errors start with the same mark: #REF!, #N/A or ####. */
static bool is_comment(const SheetRow *row) {
    const char *cell = row->cells[0];
    return cell[0] == '#' &&
           (row->count == 1 || cell[1 + strspn(cell + 1, ERROR_LETTERS)] || !cell[1]);
}

static bool check_units(const SheetRow *row, Error *err) {
    for (int column = 0; column < row->count && row->count > 1; column++)
        if (heading_is(row->cells[column], NAMES("lat", "latitude", "xft", "xkm", "xcm", "xmm"),
                       "deg"))
            return error_set(err, "the column \"%s\" is not in metres; convert to x_m and y_m",
                             row->cells[column]);
    return true;
}

static bool read_header(SheetRow *row, Layout *layout, Buffer *notes, Error *err) {
    /* Between spaces, the mark that makes the header a comment is a cell of its own. */
    int first = layout->sheet->separator == ' ' && text_equal(row->cells[0], "#");
    layout->column_count = row->count - first;
    for (int column = first; column < row->count; column++) {
        int quantity = quantity_named(row->cells[column]);
        text_make_printable(row->cells[column]);
        if (quantity != ABSENT && layout->column_of[quantity] != ABSENT)
            return error_set(err, "two columns hold %s", COLUMNS[quantity].name);
        if (quantity != ABSENT)
            layout->column_of[quantity] = column - first;
        else if (row->cells[column][0])
            buffer_printf(notes, "Left out the column \"%s\".\n", row->cells[column]);
    }
    const int *column_of = layout->column_of;
    if (column_of[X] == ABSENT || column_of[Y] == ABSENT)
        return error_set(err, "there is no column %s",
                         COLUMNS[column_of[X] == ABSENT ? X : Y].name);
    if ((column_of[LEFT_WIDTH] == ABSENT) != (column_of[RIGHT_WIDTH] == ABSENT))
        return error_set(err, "expected both w_tr_right_m and w_tr_left_m, or width_m");
    return true;
}

static bool assume_order(const SheetRow *row, Layout *layout, Error *err) {
    static const Quantity ORDER[] = {X, Y, RIGHT_WIDTH, LEFT_WIDTH};
    int first = 0;
    while (!row->cells[first][0])
        first++;
    int count = row->count - first;
    if (count != 2 && count != 4)
        return error_set(err,
                         "%d columns with no names; expected x and y, then perhaps the right and "
                         "left widths, or a header such as x_m,y_m,z_m,width_m",
                         count);
    for (int i = 0; i < count; i++)
        layout->column_of[ORDER[i]] = first + i;
    layout->column_count = row->count;
    return true;
}

static bool find_layout(Layout *layout, Buffer *notes, Error *err) {
    const Sheet *sheet = layout->sheet;
    SheetRow row;
    for (size_t line = 0; line < sheet->lines.count && line < MAX_TITLE_LINES; line++) {
        sheet_row(sheet, line, &row);
        layout->first_line = line + 1;
        if (!check_units(&row, err))
            return error_wrap(err, "line %zu", line + 1);
        if (is_header(&row))
            return read_header(&row, layout, notes, err) || error_wrap(err, "line %zu", line + 1);
    }
    for (size_t line = 0; line < sheet->lines.count; line++) {
        sheet_row(sheet, line, &row);
        layout->first_line = line;
        if (!is_comment(&row) && sheet_count_numbers(sheet, &row) >= 2)
            return assume_order(&row, layout, err) || error_wrap(err, "line %zu", line + 1);
    }
    return error_set(err,
                     "no line holds a point; expected rows of x_m,y_m,w_tr_right_m,w_tr_left_m");
}

static bool read_values(const Layout *layout, SheetRow *row, double *values, Error *err) {
    const Sheet *sheet = layout->sheet;
    double spare;
    if (row->count > layout->column_count &&
        sheet_number(sheet, row->cells[layout->column_count], &spare))
        return error_set(err, "%d values for %d columns%s", row->count, layout->column_count,
                         sheet->separator == ',' ? " (decimal commas need semicolons between)"
                                                 : "");
    for (int quantity = 0; quantity < QUANTITIES; quantity++) {
        if (layout->column_of[quantity] == ABSENT)
            continue;
        char *cell = row->cells[layout->column_of[quantity]];
        if (!cell[0])
            return error_set(err, "%s is missing", COLUMNS[quantity].name);
        text_make_printable(cell);
        if (!sheet_number(sheet, cell, &values[quantity]))
            return error_set(err, "%s is \"%s\", expected a number such as 12%c5",
                             COLUMNS[quantity].name, cell, sheet->decimal_mark);
    }
    if (layout->column_of[LEFT_WIDTH] == ABSENT)
        values[LEFT_WIDTH] = values[RIGHT_WIDTH] = values[WIDTH] / 2;
    return true;
}

static bool check_values(const double *values, Error *err) {
    for (int quantity = X; quantity <= Z; quantity++)
        if (fabs(values[quantity]) > TRACK_REACH_M)
            return error_set(err, "%s is %g m from the origin, expected at most %d",
                             COLUMNS[quantity].name, fabs(values[quantity]), TRACK_REACH_M);
    double width_m = values[LEFT_WIDTH] + values[RIGHT_WIDTH];
    if (values[LEFT_WIDTH] < 0 || values[RIGHT_WIDTH] < 0)
        return error_set(err, "a width is negative");
    if (width_m < NARROWEST_ROAD_M || width_m > WIDEST_ROAD_M)
        return error_set(err, "the road is %g m wide, expected %d to %d", width_m, NARROWEST_ROAD_M,
                         WIDEST_ROAD_M);
    return fabs(values[BANK]) <= STEEPEST_BANK_DEG ||
           error_set(err, "bank_deg is %g, expected -%d to %d", values[BANK], STEEPEST_BANK_DEG,
                     STEEPEST_BANK_DEG);
}

static bool add_point(Layout *layout, SheetRow *row, int number, CentreLine *line, Error *err) {
    double values[QUANTITIES] = {[WIDTH] = USUAL_WIDTH_M};
    if (!read_values(layout, row, values, err))
        return false;
    if (!line->count && (fabs(values[X]) > NEAR_ORIGIN_M || fabs(values[Y]) > NEAR_ORIGIN_M))
        memcpy(layout->origin, values, sizeof layout->origin);
    values[X] -= layout->origin[X];
    values[Y] -= layout->origin[Y];
    if (!check_values(values, err))
        return false;
    LinePoint point = {{(float)values[X], (float)values[Y], (float)values[Z]},
                       (float)values[LEFT_WIDTH],
                       (float)values[RIGHT_WIDTH],
                       (float)values[BANK],
                       number};
    if (!line->count || vec3_distance(point.at, centre_line_point(line, -1)->at) > SAME_PLACE_M)
        *GROWING_PUSH(*line) = point;
    return true;
}

static bool is_passed_over(const SheetRow *row) {
    return !row->count || is_comment(row) || is_header(row);
}

/* Rows of words may stand above and below the points, but among them they are a mistake. */
static bool read_points(Layout *layout, CentreLine *line, Error *err) {
    const Sheet *sheet = layout->sheet;
    SheetRow row;
    size_t end = sheet->lines.count;
    for (; end > layout->first_line; end--) {
        sheet_row(sheet, end - 1, &row);
        double x;
        if (sheet_count_numbers(sheet, &row) >= 2 ||
            sheet_number(sheet, row.cells[layout->column_of[X]], &x))
            break;
    }
    for (size_t i = layout->first_line; i < end; i++) {
        sheet_row(sheet, i, &row);
        if (is_passed_over(&row) || (!line->count && !sheet_count_numbers(sheet, &row)))
            continue;
        if (!add_point(layout, &row, (int)i + 1, line, err))
            return error_wrap(err, "line %zu", i + 1);
    }
    if (line->count > 1 &&
        vec3_distance(line->items[0].at, centre_line_point(line, -1)->at) <= SAME_PLACE_M)
        line->count--;
    return line->count >= 4 ||
           error_set(err, "line %zu: the file ends after %zu points, and a circuit needs 4",
                     sheet->lines.count, line->count);
}

bool centre_line_read(const char *path, CentreLine *line, Buffer *notes, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    if (!file_read(AT_FDCWD, path, MAX_BYTES, &text, err))
        return false;
    AUTO(sheet_close) Sheet sheet = {0};
    Layout layout = {&sheet};
    for (int quantity = 0; quantity < QUANTITIES; quantity++)
        layout.column_of[quantity] = ABSENT;
    if (!sheet_open(&text, MAX_LINES, &sheet, err) || !find_layout(&layout, notes, err) ||
        !read_points(&layout, line, err))
        return error_wrap(err, "%s", path);
    if (layout.column_of[WIDTH] == ABSENT && layout.column_of[LEFT_WIDTH] == ABSENT)
        buffer_printf(notes, "The file gives no widths, so the road is %g m wide.\n",
                      USUAL_WIDTH_M);
    return true;
}

void centre_line_free(CentreLine *line) {
    free(line->items);
    *line = (CentreLine){0};
}
