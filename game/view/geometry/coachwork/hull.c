#include "game/view/geometry/coachwork/hull.h"

#include <stdlib.h>

#include "common/memory.h"

/* A section's points, from the bottom up. */
enum { SILL, SKIRT, WAIST, CREASE, SHOULDER, BELT, GUTTER, RAIL, CAMBER, CROWN };
enum { MAX_END_SECTIONS = 3, MAX_SIDE_SECTIONS = MAX_SECTIONS - 2 * MAX_END_SECTIONS };

#define BEVEL_M 0.04f
#define LONGEST_OVERHANG_M 1.0f
#define SCREEN_BOW_REACH_M 1.0f

static const Band BAND_UNDER[MAX_SECTION_POINTS] = {
    [SKIRT] = BAND_SILL,     [WAIST] = BAND_LOWER,   [CREASE] = BAND_CREASE,
    [SHOULDER] = BAND_UPPER, [BELT] = BAND_SHOULDER, [GUTTER] = BAND_WINDOW,
    [RAIL] = BAND_RAIL,      [CAMBER] = BAND_TOP,    [CROWN] = BAND_TOP,
};

enum {
    FEWEST_POINTS = 1 << SILL | 1 << BELT | 1 << GUTTER | 1 << CROWN,
    FEW_POINTS = FEWEST_POINTS | 1 << WAIST,
    MOST_POINTS = FEW_POINTS | 1 << SKIRT | 1 << SHOULDER | 1 << RAIL,
    ALL_POINTS = MOST_POINTS | 1 << CREASE | 1 << CAMBER,
};

static const Fineness FINENESSES[] = {
    {0.75f, ALL_POINTS, 0.035f, 0.6f, 6, MAX_END_SECTIONS, 10, .seams = true, .hinged = true},
    {0.4f, MOST_POINTS, 0.12f, 1.2f, 4, 2, 6, .hinged = true},
    {0.2f, FEW_POINTS, 0.3f, 9, 0, 1, 5, .hinged = true},
    {0, FEWEST_POINTS, 0.9f, 9, 0, 1, 5},
};

/* The places along y that have a section, in the order in which they were asked for. */
typedef struct {
    float y[MAX_SIDE_SECTIONS];
    int count;
    Range length;
} Stations;

static void ask_for(Stations *stations, float y, float nearest_m) {
    if (stations->count == MAX_SIDE_SECTIONS || !range_holds(stations->length, y))
        return;
    for (int i = 0; i < stations->count; i++)
        if (fabsf(stations->y[i] - y) < nearest_m)
            return;
    stations->y[stations->count++] = y;
}

static void ask_for_ends(Stations *stations, Range range, float nearest_m) {
    if (range.min < range.max) {
        ask_for(stations, range.min, nearest_m);
        ask_for(stations, range.max, nearest_m);
    }
}

static void ask_for_panels(Stations *stations, const Coachwork *coach, float nearest_m) {
    ask_for_ends(stations, coach->doors, nearest_m);
    ask_for_ends(stations, coach->bonnet, nearest_m);
    ask_for_ends(stations, coach->boot, nearest_m);
    ask_for_ends(stations, coach->rear_window, nearest_m);
    for (int i = 0; i < coach->side_windows.count; i++)
        ask_for_ends(stations, coach->side_windows.items[i], nearest_m);
    for (int i = 0; i < coach->coats.count; i++)
        ask_for_ends(stations, coach->coats.items[i].y, nearest_m);
}

static void fill_gaps(Stations *stations, float furthest_m) {
    qsort(stations->y, stations->count, sizeof(float), compare_floats);
    for (int i = stations->count - 1; i > 0; i--) {
        float from = stations->y[i - 1], to = stations->y[i];
        int parts = (int)ceilf((to - from) / furthest_m);
        for (int part = 1; part < parts; part++)
            ask_for(stations, lerpf(from, to, (float)part / (float)parts), 0);
    }
    qsort(stations->y, stations->count, sizeof(float), compare_floats);
}

/* The most telling places come first, since a later one gives way to any that is near it. */
static Stations choose_stations(const Hull *hull) {
    const float APART_M = 0.02f;
    const Coachwork *coach = hull->coach;
    const Fineness *fineness = hull->fineness;
    Range length = coachwork_length(coach);
    Stations stations = {.length = length};
    ask_for_ends(&stations, length, 0);
    for (int i = 0; fineness->arch_steps && i < hull->arch_count; i++) {
        const Arch *arch = &hull->arches[i];
        ask_for_ends(&stations, (Range){arch->hub.y - arch->radius, arch->hub.y + arch->radius},
                     APART_M);
    }
    ask_for_ends(&stations, coach->windscreen, APART_M);
    ask_for_ends(&stations, coach->back, APART_M);
    if (fineness->arch_steps)
        ask_for_ends(&stations, (Range){length.min + 2 * BEVEL_M, length.max - 2 * BEVEL_M},
                     APART_M);
    ask_for_panels(&stations, coach, fineness->nearest_m);
    for (int i = 0; i < hull->arch_count; i++) {
        const Arch *arch = &hull->arches[i];
        if (!fineness->arch_steps)
            ask_for(&stations, arch->hub.y, fineness->nearest_m);
        for (int step = 1; step < fineness->arch_steps; step++) {
            float angle_rad = PI * (float)step / (float)fineness->arch_steps;
            ask_for(&stations, arch->hub.y + arch->radius * cosf(angle_rad), 2 * APART_M);
        }
    }
    fill_gaps(&stations, fineness->furthest_m);
    return stations;
}

/* The [x, z] of all the points of the section at `y`. */
static void trace_section(const Coachwork *coach, float y, Vec2 *points) {
    float width = curve_at(&coach->width, y), floor = curve_at(&coach->floor, y);
    float waist = curve_at(&coach->waist, y), belt = curve_at(&coach->belt, y);
    float deck = curve_at(&coach->deck, y), roof = curve_at(&coach->roof, y);
    float edge = width - 0.035f - coach->shoulder - curve_at(&coach->ledge, y);
    points[SILL] = (Vec2){width - 0.07f, floor};
    points[SKIRT] = (Vec2){width - 0.025f, minf(floor + 0.1f, (floor + waist) / 2)};
    points[WAIST] = (Vec2){width, waist};
    points[CREASE] = (Vec2){width - 0.016f, waist + 0.018f};
    points[SHOULDER] = (Vec2){width - 0.035f, maxf(belt - coach->shoulder, waist + 0.03f)};
    points[BELT] = (Vec2){edge, belt};
    const Vec2 on_deck[] = {{0.94f * edge, belt + 0.008f},
                            {0.82f * edge, lerpf(belt, deck, 0.4f)},
                            {0.42f * edge, lerpf(belt, deck, 0.92f)},
                            {0, deck}};
    const Vec2 on_roof[] = {{coach->roof_width + 0.05f, roof - 0.095f},
                            {coach->roof_width - 0.01f, roof - 0.04f},
                            {0.5f * coach->roof_width, roof - 0.008f},
                            {0, roof}};
    float share = coachwork_cabin_share(coach, y);
    for (int i = 0; i < (int)COUNT_OF(on_deck); i++)
        points[GUTTER + i] = (Vec2){lerpf(on_deck[i].x, on_roof[i].x, share),
                                    lerpf(on_deck[i].y, on_roof[i].y, share)};
}

/* The last section at each end is a little smaller, which rounds its edge. */
static void bevel(Vec2 *points) {
    float top = points[CROWN].y - BEVEL_M / 2, width = points[WAIST].x;
    for (int i = 0; i < MAX_SECTION_POINTS; i++) {
        points[i].x *= 1 - BEVEL_M / width;
        points[i].y = minf(points[i].y - (i >= BELT ? BEVEL_M / 2 : 0), top);
    }
}

/* How far from an end its shape may reach back: as far as the first arch. */
static float overhang(const Hull *hull, float end_y) {
    float free_m = LONGEST_OVERHANG_M;
    for (int i = 0; i < hull->arch_count; i++)
        free_m = minf(free_m, fabsf(hull->arches[i].hub.y - end_y) - hull->arches[i].radius);
    return maxf(free_m, 0.01f);
}

static float set_back(const Hull *hull, const BodyEnd *end, float end_y, const Section *section,
                      const Vec2 *points, int index, float x) {
    float reach = overhang(hull, end_y), across = x / points[WAIST].x, z = points[index].y;
    float top = curve_at(&hull->coach->deck, end_y);
    float below = rampf(points[WAIST].y, points[SILL].y - 0.001f, z);
    float back = end->corners * across * across + end->chin * below * below;
    if (index > WAIST)
        back += end->step + end->brow * rampf(points[WAIST].y, maxf(top, z) + 0.001f, z);
    return minf(back, 0.85f * reach) * rampf(reach, 0, fabsf(section->y - end_y));
}

static void add_section(Hull *hull, float y, int inward) {
    /* The first step across an end is short, to leave a tailgate most of the width. */
    static const float ACROSS[MAX_END_SECTIONS][MAX_END_SECTIONS + 1] = {
        {1, 0}, {1, 0.7f, 0}, {1, 0.8f, 0.42f, 0}};
    const Coachwork *coach = hull->coach;
    Range length = coachwork_length(coach);
    Section *section = &hull->sections[hull->section_count++];
    *section = (Section){y, inward};
    Vec2 points[MAX_SECTION_POINTS];
    trace_section(coach, y, points);
    if (y == length.min || y == length.max)
        bevel(points);
    float bow = coach->screen_bow * rampf(SCREEN_BOW_REACH_M, 0, fabsf(y - coach->windscreen.min));
    for (int i = 0, kept = 0; i < MAX_SECTION_POINTS; i++) {
        if (!(hull->fineness->points & 1U << i))
            continue;
        float x = points[i].x * ACROSS[hull->fineness->end_sections - 1][inward];
        float across = points[i].x / maxf(points[BELT].x, 0.01f);
        float bowed = set_back(hull, &coach->nose, length.min, section, points, i, x) -
                      set_back(hull, &coach->tail, length.max, section, points, i, x) -
                      (i > BELT ? bow * (1 - across * across) : 0);
        section->points[kept++] = (Vec3){x, y + bowed, points[i].y};
    }
}

static void find_arches(Hull *hull, const Model *model) {
    Range length = coachwork_length(hull->coach);
    for (int i = 0; i < model->sockets.count && hull->arch_count < MAX_ARCHES; i++) {
        const Socket *socket = &model->sockets.items[i];
        if (socket->radius > 0 && socket->at.x > 0 && range_holds(length, socket->at.y))
            hull->arches[hull->arch_count++] =
                (Arch){socket->at, socket->radius + hull->coach->arches.gap};
    }
}

void hull_loft(Hull *hull, const Model *model, const Coachwork *coach, float detail) {
    hull->coach = coach;
    hull->fineness = FINENESSES;
    while (detail < hull->fineness->least_detail)
        hull->fineness++;
    find_arches(hull, model);
    hull->point_count = 1;
    for (int i = SKIRT; i < MAX_SECTION_POINTS; i++)
        if (hull->fineness->points & 1U << i)
            hull->bands[hull->point_count++ - 1] = BAND_UNDER[i];
    Stations stations = choose_stations(hull);
    for (int inward = hull->fineness->end_sections; inward > 0; inward--)
        add_section(hull, stations.length.min, inward);
    for (int i = 0; i < stations.count; i++)
        add_section(hull, stations.y[i], 0);
    for (int inward = 1; inward <= hull->fineness->end_sections; inward++)
        add_section(hull, stations.length.max, inward);
}

float hull_flank_at(const Hull *hull, float y, float z) {
    Vec2 points[MAX_SECTION_POINTS];
    trace_section(hull->coach, y, points);
    int below = SILL;
    while (below + 1 < BELT && points[below + 1].y < z)
        below++;
    const Vec2 *from = &points[below], *to = from + 1;
    return lerpf(from->x, to->x, rampf(from->y, maxf(to->y, from->y + 0.001f), z));
}

const Arch *hull_arch_at(const Hull *hull, float y) {
    for (int i = 0; hull->fineness->arch_steps && i < hull->arch_count; i++)
        if (fabsf(y - hull->arches[i].hub.y) < hull->arches[i].radius)
            return &hull->arches[i];
    return NULL;
}
