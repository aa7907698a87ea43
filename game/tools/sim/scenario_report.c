#include "game/tools/sim/scenario_report.h"

#include <stdio.h>

#include "common/text.h"
#include "game/sim/city/career/save.h"
#include "game/sim/city/scenario/trial.h"
#include "game/sim/city/story/story.h"
#include "game/tools/sim/race_notes.h"

/* From the start of a stage or a race, so that other seeds save at other moments. */
#define RELOAD_AFTER_S ((Range){0.2f, 12})

typedef struct {
    Random random;
    size_t events_seen;
    int due_tick; /* 0 if none is */
    json_t *done;
} Reloads;

static json_t *seconds_json(int ticks) {
    return json_real(round(100.0 * ticks / TICKS_PER_SECOND) / 100);
}

static bool is_first_of_its_kind(const Trial *trial, size_t index) {
    const CityEvent *event = &trial->events.items[index].event;
    for (const NotedEvent *earlier = trial->events.items; earlier < trial->events.items + index;
         earlier++)
        if (earlier->event.kind == event->kind && text_equal(earlier->event.name, event->name))
            return false;
    return true;
}

/* A stage that was over before its turn came has the reload at the start of the next. */
static bool reload_is_due(Reloads *reloads, const Trial *trial) {
    bool due = reloads->due_tick && trial->ticks >= reloads->due_tick;
    if (due)
        reloads->due_tick = 0;
    for (; reloads->events_seen < trial->events.count; reloads->events_seen++) {
        CityEventKind kind = trial->events.items[reloads->events_seen].event.kind;
        if ((kind != EVENT_OBJECTIVE && kind != EVENT_RACE_STARTED) ||
            !is_first_of_its_kind(trial, reloads->events_seen))
            continue;
        due |= reloads->due_tick != 0;
        float after_s = random_in(&reloads->random, RELOAD_AFTER_S);
        reloads->due_tick = trial->ticks + (int)(after_s * TICKS_PER_SECOND);
    }
    return due && trial->state == TRIAL_PLAYING;
}

static void reload(City **city, Trial *trial, Reloads *reloads) {
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(city_save_free) CitySave *save = NULL;
    const Stage *stage = story_stage(*city);
    json_array_append_new(reloads->done,
                          json_pack("{s:o, s:s}", "time_s", seconds_json(trial->ticks), "stage",
                                    stage ? stage->name : ""));
    city_save_encode(*city, &bytes);
    if (city_save_decode(bytes.data, bytes.size, &save, &trial->reason) != SAVE_GOOD) {
        trial->state = TRIAL_FAILED;
        return;
    }
    CityDef def = (*city)->def;
    city_free(city);
    *city = city_new(&def);
    career_begin(*city, save);
    trial_resume(trial, *city);
    if (story_stage(*city) == stage)
        return;
    error_format(&trial->reason, "loading did not go on from the stage that was saved");
    trial->state = TRIAL_FAILED;
}

static json_t *event_json(const NotedEvent *noted) {
    const CityEvent *event = &noted->event;
    json_t *json = json_pack("{s:o, s:s}", "time_s", seconds_json(noted->tick), "event",
                             EVENT_NAMES[event->kind]);
    if (event->name[0])
        json_object_set_new(json, "name", json_string(event->name));
    if (event->text[0])
        json_object_set_new(json, "text", json_string(event->text));
    if (event->amount != 0)
        json_object_set_new(json, "amount", json_real(round(100.0 * event->amount) / 100));
    return json;
}

json_t *scenario_report(const ScenarioRunDef *def, bool *passed) {
    AUTO(town_free) Town *town = town_new(def->scenario->town.target);
    CityDef city_def = scenario_city_def(def->scenario, def->assets, town, def->seed);
    city_def.jobs = def->jobs;
    city_def.unseen = true;
    AUTO(city_free) City *city = city_new(&city_def);
    AUTO(trial_end) Trial trial = {0};
    Reloads reloads = {{(uint64_t)def->seed}, .done = json_array()};
    RaceNotes notes = {json_array()};
    trial_begin(&trial, def->scenario, city);
    while (trial.state == TRIAL_PLAYING) {
        trial_step(&trial, city);
        race_notes_take(&notes, city);
        if (def->reload && reload_is_due(&reloads, &trial))
            reload(&city, &trial, &reloads);
    }
    json_t *events = json_array();
    for (size_t i = 0; i < trial.events.count; i++)
        json_array_append_new(events, event_json(&trial.events.items[i]));
    *passed = trial.state == TRIAL_PASSED;
    Vec3 at = trial.last_position;
    return json_pack("{s:s, s:i, s:b, s:s?, s:i, s:s, s:f, s:[fff], s:o, s:o, s:o}", "scenario",
                     def->scenario->asset.name, "seed", def->seed, "passed", *passed, "reason",
                     *passed ? NULL : trial.reason.message, "ticks", trial.ticks, "state_hash",
                     city_state_hash(city).hex, "longest_stride_m", trial.longest_stride_m,
                     "position", at.x, at.y, at.z, "reloads", reloads.done, "races", notes.races,
                     "events", events);
}

void scenario_print(const json_t *report) {
    size_t index;
    const json_t *event;
    json_array_foreach (json_object_get(report, "events"), index, event) {
        printf("%7.1f s  %-17s %s", json_number_at(event, "time_s"),
               json_text_at(event, "event", ""), json_text_at(event, "name", ""));
        if (json_object_get(event, "amount"))
            printf(" (%g)", json_number_at(event, "amount"));
        printf("  %s\n", json_text_at(event, "text", ""));
    }
    race_notes_print(json_object_get(report, "races"));
    const json_t *at = json_object_get(report, "position");
    printf("%s, seed %.0f, played by AI for %.0f s with %zu reloads, to [%.0f, %.0f]: %s%s\n",
           json_text_at(report, "scenario", ""), json_number_at(report, "seed"),
           json_number_at(report, "ticks") / TICKS_PER_SECOND,
           json_array_size(json_object_get(report, "reloads")),
           json_number_value(json_array_get(at, 0)), json_number_value(json_array_get(at, 1)),
           json_is_true(json_object_get(report, "passed")) ? "passed" : "failed: ",
           json_text_at(report, "reason", ""));
}
