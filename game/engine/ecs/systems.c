#include "game/engine/ecs/systems.h"

#include <assert.h>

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

static Rows rows_of(World *world, const Table *table, int first, int count) {
    const WorldDef *def = world_def(world);
    Rows rows = {world, def->game, table->type, count, table->entities + first};
    for (int c = 0; c < def->component_count; c++)
        if (table->columns[c])
            rows.columns[c] = (char *)table->columns[c] + first * def->components[c].state->size;
    return rows;
}

static bool matches(const Table *table, ComponentSet needs) {
    return table->count > 0 && (table->components & needs) == needs;
}

void world_visit(World *world, ComponentSet needs, void (*visit)(const Rows *rows)) {
    const Table *tables = world_tables(world);
    for (int t = 0; t < world_def(world)->types.count; t++) {
        if (matches(&tables[t], needs)) {
            Rows rows = rows_of(world, &tables[t], 0, tables[t].count);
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
    Rows rows = rows_of(stage->world, task->table, task->first, task->count);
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
    const Table *tables = world_tables(stage->world);
    int table_count = world_def(stage->world)->types.count;
    for (const Table *table = tables; table != tables + table_count; table++) {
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
