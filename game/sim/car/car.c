#include "game/sim/car/car.h"

static bool check_wheel(const void *value, Error *err) {
    const CarWheel *wheel = value;
    if (vec3_unit(wheel->down).z > -0.7f)
        return error_set(err, "down must point down, as [0, 0, -1] does");
    if (fabsf(vec3_unit(wheel->axle).x) < 0.7f)
        return error_set(err, "axel must lie across the car, as [-1, 0, 0] does");
    return true;
}

static const Field WHEEL_FIELDS[] = {
    FIELD_AS("radius", CarWheel, radius_m, FIELD_FLOAT, "In metres", 0.08, 1.5, .required = true),
    FIELD_AS("xyz", CarWheel, mount, FIELD_FLOAT, "The top of its spring", -10, 10,
             .required = true),
    FIELD(CarWheel, down, FIELD_FLOAT, "The way its spring extends", -1, 1, .fallback = {0, 0, -1}),
    FIELD_AS("axel", CarWheel, axle, FIELD_FLOAT, "The line of its axle, which sets its toe", -1, 1,
             .fallback = {-1, 0, 0}),
    FIELD_AS("suspensionRest", CarWheel, rest_m, FIELD_FLOAT, "Its spring's free length, in metres",
             0.08, 1, .fallback = {0.2}),
    FIELD(CarWheel, front, FIELD_BOOL, "Front wheels steer"),
    FIELD(CarWheel, object, FIELD_TEXT, "A label", .cosmetic = true),
    FIELD(CarWheel, drift_grip, FIELD_FLOAT, "Grip in a slide, on the scale of `grip`", 0, 2,
          .fallback = {0.15}),
    {0},
};
static const Schema WHEEL_SCHEMA = {"wheel", sizeof(CarWheel), WHEEL_FIELDS, .check = check_wheel};

static const Field COLOR_FIELDS[] = {
    FIELD_AS("MainColor", CarColors, main, FIELD_COLOR, "The body",
             .fallback = {0.8, 0.1, 0.05, 1}),
    FIELD_AS("SecondaryColor", CarColors, secondary, FIELD_COLOR, "Stripes and trim",
             .fallback = {1, 0.9, 0.75, 1}),
    {0},
};
static const Schema COLOR_SCHEMA = {"car colours", sizeof(CarColors), COLOR_FIELDS};

static const Field CAR_FIELDS[] = {
    FIELD_AS("name", Car, title, FIELD_TEXT, "As players see it", .required = true,
             .cosmetic = true),
    FIELD(Car, type, FIELD_TEXT, "A label, such as \"race-car\"", .cosmetic = true),
    FIELD(Car, probability, FIELD_FLOAT, "Its weight when rivals' cars are drawn", 0, 1000,
          .fallback = {1}, .cosmetic = true),
    FIELD(Car, cost, FIELD_FLOAT, "Its price", 0, 1e12, .cosmetic = true),
    FIELD_AS("material", Car, colors, FIELD_STRUCT, "Its paint", .cosmetic = true,
             .schema = &COLOR_SCHEMA),
    FIELD(Car, icon, FIELD_FLOAT, "Column and row on a sheet of icons", 0, 255, .cosmetic = true),
    FIELD(Car, wheels, FIELD_LIST, "Front wheels are at negative y", 4, MAX_WHEELS,
          .required = true, .item = ITEM_STRUCT(CarWheel, WHEEL_SCHEMA)),
    FIELD_AS("mass", Car, mass_kg, FIELD_FLOAT, "In kg", 50, 40000, .required = true),
    FIELD(Car, hp, FIELD_FLOAT, "Peak power, in horsepower", 1, 5000, .required = true),
    FIELD(Car, torque, FIELD_FLOAT, "How strongly it pulls below the redline", 0, 1000,
          .fallback = {120}),
    FIELD(Car, drag, FIELD_FLOAT, "Air resistance", 0.02, 5, .fallback = {0.25}),
    FIELD(Car, roll, FIELD_FLOAT, "How far it leans; -1 is not at all", -1, 1, .fallback = {-0.4}),
    FIELD(Car, grip, FIELD_FLOAT, "Of its tyres", 0.01, 1, .fallback = {0.3}),
    FIELD_AS("maxturn", Car, max_turn_rad, FIELD_FLOAT, "Steering lock, in radians", 0.1, 1.2,
             .fallback = {0.8}),
    FIELD(Car, brakes, FIELD_FLOAT, "Their strength", 0.1, 10, .fallback = {2}),
    FIELD(Car, abs, FIELD_FLOAT, "How far the brakes ease off near a skid; with 0 the wheels lock",
          0, 1, .fallback = {0.01}),
    FIELD(Car, downforce, FIELD_FLOAT, "Grip that grows with speed", 0, 20, .fallback = {2}),
    FIELD_AS("suspention", Car, spring, FIELD_FLOAT, "Spring stiffness", 20, 1000,
             .fallback = {200}),
    FIELD_AS("suspentionDamping", Car, damping, FIELD_FLOAT, "1 stops all bounce", 0.05, 1.5,
             .fallback = {0.6}),
    FIELD_AS("maxrpm", Car, max_rpm, FIELD_FLOAT, "The limiter", 1000, 25000, .fallback = {8000}),
    FIELD_AS("idle", Car, idle_rpm, FIELD_FLOAT, "In rpm", 200, 8000, .fallback = {1100}),
    FIELD_AS("redline", Car, redline_rpm, FIELD_FLOAT, "The rpm of peak power", 1000, 25000,
             .fallback = {6000}),
    FIELD(Car, gears, FIELD_LIST, "Relative ratios, from first gear down", 1, MAX_GEARS,
          .required = true, .item = ITEM(float, FIELD_FLOAT, 0.01, 100)),
    FIELD_AS("maxAngularVelocity", Car, max_spin_radps, FIELD_FLOAT,
             "It spins no faster, in radians a second", 1, 100, .fallback = {10}),
    FIELD(Car, entity, FIELD_REF, "Its entity type", .fallback_text = "car", .kind = "entities"),
    FIELD(Car, model, FIELD_REF, "Replaces that type's model. It is stretched to fit the wheels",
          .cosmetic = true, .kind = "models"),
    FIELD(Car, sound, FIELD_REF, "Its engine's; without one, the engine effect's own",
          .kind = "sounds", .cosmetic = true),
    FIELD(Car, tyre, FIELD_REF, "The tyres' material, for the contact table",
          .fallback_text = "rubber", .cosmetic = true, .kind = "materials"),
    FIELD(Car, drive, FIELD_ENUM, "The driven wheels", .names = NAMES("rear", "front", "all")),
    FIELD(Car, drag_area_m2, FIELD_FLOAT, "Replaces `drag`; 0 means 2.8 times `drag`", 0, 20),
    FIELD(Car, final_drive, FIELD_FLOAT, "0 puts top speed at the redline in top gear", 0, 200),
    FIELD(Car, size_m, FIELD_FLOAT, "Width, length and height of its hull; 0 fits the wheels", 0,
          25),
    FIELD(Car, front_weight, FIELD_FLOAT, "The share of its weight on the front wheels", 0.3, 0.7,
          .fallback = {0.5}),
    FIELD(Car, rear_grip, FIELD_FLOAT,
          "The rear tyres' grip against the front's. With less, the tail steps out sooner", 0.9,
          1.5, .fallback = {1.14}),
    FIELD(Car, shift_s, FIELD_FLOAT, "How long a change up takes", 0, 1, .fallback = {0.25}),
    FIELD(Car, nitro, FIELD_FLOAT, "The power that nitro adds, as a share of `hp`; 0 is no nitro",
          0, 3, .fallback = {0.6}),
    FIELD(Car, nitro_s, FIELD_FLOAT, "How long a full bottle burns", 0.5, 60, .fallback = {3}),
    FIELD(Car, toughness, FIELD_FLOAT, "Divides the damage that it takes", 0.1, 1000,
          .fallback = {1}),
    FIELD(Car, bed_at, FIELD_FLOAT, "The middle of a truck's bed, with z from the road", -10, 10,
          .cosmetic = true),
    FIELD(Car, bed_m, FIELD_FLOAT,
          "The bed's width and length and the height of its sides. With 0 it carries no cargo", 0,
          20, .cosmetic = true),
    {0},
};

static bool check_car(const void *value, Error *err) {
    const Car *car = value;
    int front_count = 0;
    for (int i = 0; i < car->wheels.count; i++)
        front_count += car->wheels.items[i].front;
    if (front_count < 2 || car->wheels.count - front_count < 2)
        return error_set(err, "wheels: expected at least two with \"front\": true and two without");
    CarPhysics physics = car_physics(car);
    if (physics.wheelbase_m < 0.5f)
        return error_set(err, "wheels: the front ones must be at least 0.5 m further towards -y");
    if (physics.track_m < 0.4f)
        return error_set(err, "wheels: left and right must be at least 0.4 m apart");
    if (car->idle_rpm >= car->redline_rpm || car->redline_rpm > car->max_rpm)
        return error_set(err, "idle, redline and maxrpm are %g, %g and %g, expected them to rise",
                         car->idle_rpm, car->redline_rpm, car->max_rpm);
    for (int i = 1; i < car->gears.count; i++)
        if (car->gears.items[i] >= car->gears.items[i - 1])
            return error_set(err, "gears[%d] is %g, expected less than the %g before it", i,
                             car->gears.items[i], car->gears.items[i - 1]);
    return true;
}

const Schema CAR_SCHEMA = {
    "car", sizeof(Car), CAR_FIELDS,
    "The car format of Dani's Race, spellings included, with optional keys of ours at the end. "
    "Values with no unit are relative, and their defaults make a typical race car.",
    check_car};
