#include "game/tools/import/track_import.h"

#include <string.h>
#include <sys/stat.h>

#include "common/fields/json.h"
#include "common/file.h"
#include "common/text.h"
#include "game/sim/course/course_check.h"
#include "game/tools/import/sides.h"
#include "game/tools/import/spline_fit.h"
#include "game/tools/readable_json.h"

#define GOOD_MISS_M 0.5f
/* Enough to round off a right angle. */
#define WORST_MISS_M 6.0f
#define BETWEEN_GATES_M 220.0f

/* A track whose points belong to its fit. */
typedef struct {
    Fit fit;
    Track track;
} Draft;

static void draft_free(Draft *draft) {
    fit_free(&draft->fit);
}

static float rounded(float value, float steps_per_unit) {
    return roundf(value * steps_per_unit) / steps_per_unit + 0.0f;
}

static bool check_draft(const Draft *draft, const CentreLine *path, Error *err) {
    const Fit *fit = &draft->fit;
    if (fit->worst_miss_m > WORST_MISS_M)
        return error_set(err, "line %d: the turn is too sharp for a road to follow",
                         fit->worst_line);
    AUTO(course_free) Course *course = course_survey(&draft->track);
    int fault = course_first_fault(course, err), clash[2];
    if (fault >= 0)
        return error_wrap(err, "line %d", fit_line_at(fit, path, course->stations[fault].point));
    if (course_find_clash(course, clash))
        return error_set(err,
                         "line %d: the road runs into that of line %d, with no room for a bridge",
                         fit_line_at(fit, path, course->stations[clash[1]].point),
                         fit_line_at(fit, path, course->stations[clash[0]].point));
    return fields_check(TRACK_KIND.schema, &draft->track, err) && course_check(&draft->track, err);
}

static void draw_up(const CentreLine *path, float looseness, Draft *draft) {
    Track *track = &draft->track;
    fields_set_defaults(TRACK_KIND.schema, track);
    text_store(track->title, NAME_BYTES, "Imported");
    fit_spline(path, looseness, &draft->fit);
    track->points.items = draft->fit.points;
    track->points.count = draft->fit.count;
    for (int i = 0; i < track->points.count; i++) {
        TrackPoint *point = &track->points.items[i];
        point->at =
            (Vec3){rounded(point->at.x, 10), rounded(point->at.y, 10), rounded(point->at.z, 50)};
        point->width_m = rounded(point->width_m, 10);
        point->bank_deg = rounded(point->bank_deg, 10);
    }
    track->gates = (int32_t)clampf(course_measure(track) / BETWEEN_GATES_M, 4, MAX_GATES);
    track->barrier_look = BARRIER_ARMCO;
    track_lay_sides(track);
}

/* Takes the fewest points that follow the path well. A rough path is followed as closely as a road
 * can be built, which smooths it. */
static bool choose_draft(const CentreLine *path, Draft *best, Error *err) {
    static const float LOOSENESS[] = {2, 1.4f, 1, 0.8f, 0.6f, 0.45f};
    for (size_t i = 0; i < COUNT_OF(LOOSENESS); i++) {
        AUTO(draft_free) Draft draft = {0};
        draw_up(path, LOOSENESS[i], &draft);
        if (!check_draft(&draft, path, err))
            continue;
        /* More points that follow no better are only chasing noise. */
        if (!best->fit.count || draft.fit.worst_miss_m < 0.8f * best->fit.worst_miss_m) {
            Draft worse = *best;
            *best = draft;
            draft = worse;
        }
        if (best->fit.worst_miss_m <= GOOD_MISS_M)
            break;
    }
    return best->fit.count > 0;
}

static void name_after_file(Track *track, const char *path) {
    const char *slash = strrchr(path, '/');
    AUTO_FREE char *name = text_copy(slash ? slash + 1 : path);
    char *ending = strrchr(name, '.');
    if (ending && ending != name)
        *ending = '\0';
    text_store(track->title, NAME_BYTES, name);
    text_make_printable(track->title);
}

static bool save(const Track *track, const char *path, Error *err) {
    AUTO_JSON json_t *json =
        json_pack("{s:i, s:s, s:s}", "version", 1, "name", track->title, "use", "imported_place");
    json_object_update_new(json, fields_to_json(TRACK_KIND.schema, track, false));
    AUTO(buffer_free) Buffer text = {0};
    json_append_readable(&text, json);
    AUTO_FREE char *folder = path_parent(path);
    return folder_create(AT_FDCWD, folder, 0755, err) &&
           file_replace(AT_FDCWD, path, text.data, text.size, 0644, err);
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static json_t *report_of(const Draft *draft, const Buffer *notes) {
    json_t *lines = json_array();
    for (const char *at = buffer_text(notes); *at; at += strcspn(at, "\n") + 1)
        json_array_append_new(lines, json_stringn(at, strcspn(at, "\n")));
    return json_pack("{s:f, s:i, s:f, s:o}", "length_m",
                     round(course_measure(&draft->track) * 10.0) / 10, "points", draft->fit.count,
                     "worst_miss_m", round(draft->fit.worst_miss_m * 100.0) / 100, "notes", lines);
}

bool track_import(const char *csv_path, const char *track_path, json_t **report, Error *err) {
    if (is_same_file(csv_path, track_path))
        return error_set(err, "%s is the file to import; write the track to another", track_path);
    AUTO(buffer_free) Buffer notes = {0};
    AUTO(centre_line_free) CentreLine line = {0};
    if (!centre_line_read(csv_path, &line, &notes, err))
        return false;
    AUTO(centre_line_free) CentreLine path = {0};
    AUTO(draft_free) Draft draft = {0};
    if (!path_trace(&line, &path, err) || !path_raise_bridges(&path, &notes, err) ||
        !choose_draft(&path, &draft, err))
        return error_wrap(err, "%s", csv_path);
    name_after_file(&draft.track, csv_path);
    if (!save(&draft.track, track_path, err))
        return false;
    *report = report_of(&draft, &notes);
    return true;
}

void track_import_print(const json_t *report) {
    printf("A lap of %.0f m in %d points, within %.2f m of the file's road.\n",
           json_number_at(report, "length_m"), (int)json_integer_at(report, "points"),
           json_number_at(report, "worst_miss_m"));
    const json_t *notes = json_object_get(report, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        puts(json_string_value(json_array_get(notes, i)));
}
