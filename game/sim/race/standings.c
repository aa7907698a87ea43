#include "game/sim/race/standings.h"

#include <stdlib.h>

#include "common/memory.h"
#include "game/sim/race/race.h"

#define MARK_SPACING_M 10.0f
/* For gaps that no marks cover: on the grid, and after a race was carried to reloaded data. */
#define USUAL_SPEED_MPS 30.0f

struct Timesheet {
    int marks;
    int32_t *passed_ms; /* by car, then by mark; 0 until then */
    float progress_m[MAX_CARS];
    int order[MAX_CARS];
};

Timesheet *timesheet_new(const RaceSetup *setup, const Course *course) {
    Timesheet *sheet = memory_zeroed(1, sizeof *sheet);
    sheet->marks = (int)((float)setup->laps * course->length_m / MARK_SPACING_M) + 2;
    sheet->passed_ms = memory_zeroed((size_t)sheet->marks * setup->car_count, sizeof(int32_t));
    for (int number = 0; number < MAX_CARS; number++) {
        sheet->progress_m[number] = INFINITY;
        sheet->order[number] = number;
    }
    return sheet;
}

void timesheet_free(Timesheet **sheet) {
    if (*sheet)
        free((*sheet)->passed_ms);
    memory_release(sheet);
}

static int mark_before(float progress_m) {
    return (int)floorf(progress_m / MARK_SPACING_M);
}

static int32_t *passed_ms(const Timesheet *sheet, int number, int mark) {
    return &sheet->passed_ms[(size_t)number * sheet->marks + mark];
}

static void note_progress(Timesheet *sheet, int number, float progress_m, int now_ms) {
    int mark = mark_before(progress_m);
    if (mark >= 0 && sheet->progress_m[number] < (float)mark * MARK_SPACING_M)
        *passed_ms(sheet, number, mark) = now_ms;
    sheet->progress_m[number] = progress_m;
}

static int gap_ms(const Timesheet *sheet, const Racer *ahead, const Racer *behind, int now_ms) {
    if (ahead == behind || now_ms <= 0)
        return 0;
    if (behind->finished)
        return behind->gate_ms - ahead->gate_ms;
    float here_m = sheet->progress_m[behind->number], there_m = sheet->progress_m[ahead->number];
    int mark = mark_before(here_m);
    int32_t from_ms = mark < 0 ? 0 : *passed_ms(sheet, ahead->number, mark);
    if (from_ms == 0)
        return (int)(1000 * (there_m - here_m) / USUAL_SPEED_MPS);
    float from_m = (float)mark * MARK_SPACING_M, to_m = minf(from_m + MARK_SPACING_M, there_m);
    int32_t to_ms = mark_before(there_m) > mark ? *passed_ms(sheet, ahead->number, mark + 1)
                    : ahead->finished           ? ahead->gate_ms
                                                : now_ms;
    float share = to_m > from_m ? (here_m - from_m) / (to_m - from_m) : 1;
    return (int)maxf(0, (float)(now_ms - from_ms) - share * (float)(to_ms - from_ms));
}

static bool leads(const Timesheet *sheet, const Racer *a, const Racer *b) {
    if (a->finished != b->finished)
        return a->finished;
    if (a->finished)
        return a->gate_ms < b->gate_ms;
    return sheet->progress_m[a->number] > sheet->progress_m[b->number];
}

void standings_system(void *game) {
    Race *race = game;
    Timesheet *sheet = race->timesheet;
    int count = race->setup.car_count, now_ms = race_time_ms(race), *order = sheet->order;
    Racer *racers[MAX_CARS];
    for (int number = 0; number < count; number++) {
        racers[number] = race_racer(race, number);
        note_progress(sheet, number, racer_progress_m(racers[number], race), now_ms);
    }
    /* The order hardly changes in a tick, and of two cars that are level the one that led stays. */
    for (int i = 1; i < count; i++) {
        int number = order[i], place = i;
        for (; place > 0 && leads(sheet, racers[number], racers[order[place - 1]]); place--)
            order[place] = order[place - 1];
        order[place] = number;
    }
    for (int place = 0; place < count; place++) {
        Racer *racer = racers[order[place]];
        racer->position = place + 1;
        racer->gap_leader_ms = gap_ms(sheet, racers[order[0]], racer, now_ms);
        racer->gap_ahead_ms = place ? gap_ms(sheet, racers[order[place - 1]], racer, now_ms) : 0;
        racer->laps_behind = (int)((sheet->progress_m[order[0]] - sheet->progress_m[order[place]]) /
                                   race->course->length_m);
    }
}
