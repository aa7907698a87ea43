#include "game/engine/ecs/systems.h"

#include <assert.h>
#include <string.h>

enum { DEFAULT_ROWS_PER_TASK = 512, MAX_TASKS = 256 };

typedef struct {
    int system;
    const Table *table;
    int first, count;
} Task;

typedef struct {
    const System *systems;
    World *world;
    Jobs *jobs;
    SystemTimes *times;
    Task tasks[MAX_TASKS];
    int task_count;
    float load; /* in full tasks */
} Stage;

/* Filled in place and copied whole: this runs for every table of every system in every tick. */
static void find_rows(Rows *rows, World *world, const Table *table, int first, int count) {
    const WorldDef *def = world_def(world);
    rows->world = world;
    rows->game = def->game;
    rows->type = table->type;
    rows->count = count;
    rows->entities = table->entities + first;
    memcpy(rows->columns, table->columns, sizeof rows->columns);
    for (int c = 0; first > 0 && c < def->component_count; c++)
        if (table->columns[c])
            rows->columns[c] = (char *)table->columns[c] + first * def->components[c].state->size;
}

static bool matches(const Table *table, ComponentSet needs) {
    return (table->components & needs) == needs;
}

void world_visit(World *world, ComponentSet needs, void (*visit)(const Rows *rows)) {
    for (Table *const *table = world_occupied_tables(world); *table; table++) {
        if (matches(*table, needs)) {
            Rows rows;
            find_rows(&rows, world, *table, 0, (*table)->count);
            visit(&rows);
        }
    }
}

static double start_timing(const SystemTimes *times) {
    return times ? times->now_s() : 0;
}

static void stop_timing(SystemTimes *times, int system, double start_s) {
    if (times)
        times->spent_ns[system] += (int64_t)((times->now_s() - start_s) * 1e9);
}

static void run_task(void *context, int index) {
    const Stage *stage = context;
    const Task *task = &stage->tasks[index];
    double start_s = start_timing(stage->times);
    Rows rows;
    find_rows(&rows, stage->world, task->table, task->first, task->count);
    stage->systems[task->system].each(&rows);
    stop_timing(stage->times, task->system, start_s);
}

static void run_tasks(Stage *stage) {
    /* Waking another thread costs more than a task or two. */
    jobs_run(stage->load >= 2 ? stage->jobs : NULL, run_task, stage, stage->task_count);
    stage->task_count = 0;
    stage->load = 0;
}

static void queue_tasks(Stage *stage, int index) {
    const System *system = &stage->systems[index];
    int full_task = system->rows_per_task ?: DEFAULT_ROWS_PER_TASK;
    for (Table *const *next = world_occupied_tables(stage->world); *next; next++) {
        const Table *table = *next;
        if (!matches(table, system->needs))
            continue;
        for (int first = 0; first < table->count; first += full_task) {
            if (stage->task_count == MAX_TASKS)
                run_tasks(stage);
            int count = table->count - first < full_task ? table->count - first : full_task;
            stage->tasks[stage->task_count++] = (Task){index, table, first, count};
            stage->load += (float)count / (float)full_task;
        }
    }
}

/* Queues systems from `first` for as long as they are independent, and returns the next one. */
static int queue_group(Stage *stage, int first) {
    ComponentSet read = 0, written = 0;
    int index = first;
    for (; stage->systems[index].each; index++) {
        const System *system = &stage->systems[index];
        if (system->writes & (read | written) || system->reads & written)
            break;
        read |= system->reads;
        written |= system->writes;
        queue_tasks(stage, index);
    }
    return index;
}

void systems_run(const System *systems, World *world, Jobs *jobs, SystemTimes *times) {
    Stage stage; /* no initializer, which would clear all the tasks on every tick */
    stage.systems = systems;
    stage.world = world;
    stage.jobs = jobs;
    stage.times = times;
    stage.task_count = 0;
    stage.load = 0;
    for (int index = 0; systems[index].name;) {
        assert(index < MAX_SYSTEMS);
        if (systems[index].alone) {
            double start_s = start_timing(times);
            systems[index].alone(world_def(world)->game);
            stop_timing(times, index++, start_s);
        } else {
            index = queue_group(&stage, index);
            run_tasks(&stage);
        }
        world_flush(world);
    }
}
