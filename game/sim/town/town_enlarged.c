/* A much larger town around the same streets, to show that cost does not depend on size. */
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "game/sim/town/town.h"

#define MARGIN_M 140.0f

enum { LINES = 26 };

/* A copy of a list with room for one more, which it gives. */
#define EXTENDED(list, arena)                                                                      \
    ({                                                                                             \
        __typeof__((list).items) items_ = arena_zeroed(arena, (list).count + 1, sizeof *items_);   \
        if ((list).count)                                                                          \
            memcpy(items_, (list).items, (list).count * sizeof *items_);                           \
        (list).items = items_;                                                                     \
        &items_[(list).count++];                                                                   \
    })

static GridLine *even_lines(float first_m, float last_m, Ref road_class, Arena *arena) {
    GridLine *lines = arena_zeroed(arena, LINES, sizeof *lines);
    for (int i = 0; i < LINES; i++)
        lines[i] = (GridLine){lerpf(first_m, last_m, (float)i / (LINES - 1)), road_class};
    return lines;
}

/* The northernmost junction on a street, which is where the new streets join. */
static const TownRoad *find_gateway(const Town *town, const TownJunction **junction) {
    const TownRoad *gateway = NULL;
    for (int i = 0; i < 2 * town->road_count; i++) {
        const TownRoad *road = &town->roads[i / 2];
        const TownJunction *end = &town->junctions[road->junctions[i % 2]];
        bool street = !road->road_class->one_way && road->road_class->traffic > 0;
        if (!gateway || (street && end->at.y >= (*junction)->at.y)) {
            gateway = road;
            *junction = end;
        }
    }
    return gateway;
}

static void add_district(TownPlan *plan, float south_m, Arena *arena) {
    District style = {0};
    for (int i = 0; i < plan->districts.count; i++)
        if (plan->districts.items[i].frontage.count && !style.fence.target)
            style = plan->districts.items[i];
    const Vec2 outline[] = {{plan->least.x, south_m},
                            {plan->most.x, south_m},
                            plan->most,
                            {plan->least.x, plan->most.y}};
    style.outline.items = arena_copy(arena, outline, sizeof outline);
    style.outline.count = 4;
    *EXTENDED(plan->districts, arena) = style;
}

const TownPlan *town_plan_enlarged(const TownPlan *plan, int times, Arena *arena) {
    AUTO(town_free) Town *town = town_survey(plan);
    const TownJunction *junction = NULL;
    Ref street = ref_to(find_gateway(town, &junction)->road_class);
    TownPlan *large = arena_copy(arena, plan, sizeof *plan);
    float width_m = plan->most.x - plan->least.x, depth_m = plan->most.y - plan->least.y;
    /* Whole chunks are added, so that the old ones hold what they did. */
    float wider_m = CHUNK_M * floorf(width_m * (sqrtf((float)times) - 1) / 2 / CHUNK_M);
    large->least.x -= wider_m;
    large->most.x += wider_m;
    large->most.y = plan->least.y + width_m * depth_m * (float)times / (width_m + 2 * wider_m);

    GridPlan *grid = EXTENDED(large->grids, arena);
    *grid = (GridPlan){"sprawl", junction->at.z};
    grid->columns.items =
        even_lines(large->least.x + MARGIN_M, large->most.x - MARGIN_M, street, arena);
    grid->rows.items = even_lines(plan->most.y + MARGIN_M, large->most.y - MARGIN_M, street, arena);
    grid->columns.count = grid->rows.count = LINES;
    int column = 0;
    while (column < LINES - 1 &&
           grid->columns.items[column + 1].at_m < junction->at.x + MARGIN_M / 2)
        column++;
    grid->columns.items[column].at_m = junction->at.x;

    JunctionName *ends = arena_zeroed(arena, 2, sizeof *ends);
    text_store(ends[0], NAME_BYTES, junction->name);
    snprintf(ends[1], NAME_BYTES, "sprawl_%c1", 'a' + column);
    *EXTENDED(large->roads, arena) = (StreetPlan){.road_class = street, .through = {ends, 2}};
    add_district(large, plan->most.y, arena);
    return large;
}
