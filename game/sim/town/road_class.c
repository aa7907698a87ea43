#include "game/sim/town/road_class.h"

#include "game/sim/components/components.h"

#define NARROWEST_PAVEMENT_M 3.0f
#define PARKING_M 2.4f

static const Field FIELDS[] = {
    FIELD(RoadClass, lanes, FIELD_INT, "Each way", 1, MAX_LANES_EACH_WAY, .fallback = {1}),
    FIELD(RoadClass, one_way, FIELD_BOOL, "From a road's first junction to its last"),
    FIELD(RoadClass, lane_m, FIELD_FLOAT, "The width of a lane", 2.6, 8, .fallback = {3.8}),
    FIELD(RoadClass, shoulder_m, FIELD_FLOAT, "From the outer lane to the kerb", 0, 5,
          .fallback = {0.6}),
    FIELD(RoadClass, median_m, FIELD_FLOAT, "Between the two ways, with a barrier along it", 0, 6),
    FIELD(RoadClass, pavement_m, FIELD_FLOAT, "On each side: 0, or 3 and more", 0, 8),
    FIELD(RoadClass, parking, FIELD_BOOL, "Cars stand on the shoulders, which need 2.4 m"),
    FIELD(RoadClass, frontage, FIELD_BOOL, "The district's buildings line it"),
    FIELD(RoadClass, rank, FIELD_INT, "The lower gives way", 0, MAX_ROAD_RANK, .fallback = {3}),
    FIELD(RoadClass, lights, FIELD_BOOL, "Where three such roads meet, there are traffic lights"),
    FIELD(RoadClass, limit_kmh, FIELD_FLOAT, "What traffic keeps to", 10, 250, .fallback = {50}),
    FIELD(RoadClass, traffic, FIELD_FLOAT, "How busy it is; traffic never enters at 0", 0, 1,
          .fallback = {0.5}),
    FIELD(RoadClass, surface, FIELD_REF, "What it is made of", .fallback_text = "asphalt",
          .kind = "materials"),
    FIELD(RoadClass, lamp, FIELD_REF, "Stands along its pavements, on each side in turn",
          .kind = "entities"),
    FIELD(RoadClass, lamp_step_m, FIELD_FLOAT, "From one to the next on the same side", 10, 200,
          .fallback = {44}),
    FIELD(RoadClass, lines, FIELD_ENUM, "What is painted on it", .fallback = {LINES_STREET},
          .cosmetic = true, .names = NAMES("none", "street", "highway", "raceway")),
    {0},
};

static bool check_class(const void *value, Error *err) {
    const RoadClass *road = value;
    if (road->pavement_m > 0 && road->pavement_m < NARROWEST_PAVEMENT_M)
        return error_set(err, "pavement_m is %g, expected 0 or at least %g", road->pavement_m,
                         NARROWEST_PAVEMENT_M);
    if (road->parking && road->shoulder_m < PARKING_M)
        return error_set(err, "shoulder_m is %g, and parking needs %g", road->shoulder_m,
                         PARKING_M);
    if (road->median_m > 0 && (road->one_way || road->median_m < 1.2f))
        return error_set(err, "median_m is %g, expected 0, or at least 1.2 on a two-way road",
                         road->median_m);
    if (road->lamp.name[0] && road->pavement_m == 0)
        return error_set(err, "a lamp needs a pavement to stand on");
    return road->surface.name[0] || error_set(err, "surface must name a material");
}

static const Schema SCHEMA = {"road class", sizeof(RoadClass), FIELDS,
                              "A kind of road in a town. Lengths are in metres.", check_class};

static bool check_linked(const void *definition, Error *err) {
    const RoadClass *road = definition;
    return !road->lamp.target || entity_check_placeable(&road->lamp, err) ||
           error_wrap(err, "lamp");
}

const AssetKind ROAD_CLASS_KIND = {"road_classes", &SCHEMA, .check_linked = check_linked};
