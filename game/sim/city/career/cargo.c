#include "game/sim/city/career/cargo.h"

#include "game/sim/city/career/car_dress.h"
#include "game/sim/city/career/state.h"
#include "game/sim/components/body.h"
#include "game/sim/components/look.h"
#include "game/sim/components/transform.h"

#define GAP_M 0.03f
/* No truck goes this far in a tick, unless it is put somewhere else. */
#define LEAP_M 2.0f
/* Until a piece is clear of its truck, it passes through the hull that it lies inside. */
#define MEETS_ABOARD (GROUP_GROUND | GROUP_PROPS | GROUP_DEBRIS)

static const BodyTuning *piece_body(const CargoKind *kind) {
    return ((const EntityType *)kind->entity.target)->tuning[BODY];
}

static Vec3 piece_size_m(const CargoKind *kind) {
    const BodyTuning *body = piece_body(kind);
    Vec3 size = body->size_m;
    return (Vec3){size.x, body->shape == SHAPE_BOX ? size.y : size.x,
                  body->shape == SHAPE_SPHERE ? size.x : size.z};
}

typedef struct {
    int across, along;
} Layer;

static Layer layer_of(const Car *car, const CargoKind *kind) {
    Vec3 size = piece_size_m(kind);
    return (Layer){(int)(car->bed_m.x / (size.x + GAP_M)), (int)(car->bed_m.y / (size.y + GAP_M))};
}

int cargo_room(const Car *car, const CargoKind *kind) {
    Layer layer = layer_of(car, kind);
    int room = car->bed_m.z > 0 ? layer.across * layer.along * kind->layers : 0;
    return room < MAX_CARGO_PIECES ? room : MAX_CARGO_PIECES;
}

/* From the middle of the bed's floor. The bed fills from the cab back, a layer at a time. */
static Vec3 stowage(const Car *car, const CargoKind *kind, int index) {
    Layer layer = layer_of(car, kind);
    Vec3 size = piece_size_m(kind);
    int column = index % layer.across, row = index / layer.across % layer.along;
    int level = index / (layer.across * layer.along);
    Vec3 middle = {((float)column - (float)(layer.across - 1) / 2) * (size.x + GAP_M),
                   ((float)row + 0.5f) * (size.y + GAP_M) - car->bed_m.y / 2,
                   ((float)level + 0.5f) * (size.z + GAP_M / 3)};
    return vec3_sub(middle, piece_body(kind)->center);
}

static Load *load_on(const City *city, Entity truck) {
    for (Load *load = city->career->loads; load != city->career->loads + MAX_LOADS; load++)
        if (entity_equal(load->truck, truck))
            return load;
    return NULL;
}

/* Whatever the model keeps on its bed makes way for the load. */
static void clear_bed(World *world, Entity truck, bool cleared) {
    const Look *look = world_state(world, truck, LOOK);
    const Model *model = look ? look->model.target : NULL;
    for (int i = 0; model && i < model->sockets.count; i++) {
        const Socket *socket = &model->sockets.items[i];
        const Vehicle *vehicle = world_state(world, truck, VEHICLE);
        Vec3 bed_m = vehicle_car(vehicle)->bed_m;
        Vec3 away = vec3_sub(look_place(world_state(world, truck, LOOK), socket->at),
                             truck_bed_middle(vehicle));
        if (fabsf(away.x) > bed_m.x / 2 || fabsf(away.y) > bed_m.y / 2 || fabsf(away.z) > 0.2f)
            continue;
        if (cleared)
            car_empty_socket(world, truck, socket);
        else
            car_fill_socket(world, truck, socket, NULL);
    }
}

static BodyMotion motion_of(const World *world, Entity entity) {
    const Body *body = world_state(world, entity, BODY);
    const Transform *transform = world_state(world, entity, TRANSFORM);
    return (BodyMotion){transform->pose, body->velocity_mps, body->spin_radps};
}

static void set_meets(const City *city, Entity piece, uint32_t groups) {
    const Body *body = world_state(city->sim.world, piece, BODY);
    physics_set_collides_with(city->sim.physics, body->handle, groups);
}

int cargo_load(City *city, Entity truck, const CargoKind *kind, int count) {
    World *world = city->sim.world;
    cargo_unload(city, truck);
    Load *load = load_on(city, (Entity){0});
    const Vehicle *vehicle = world_state(world, truck, VEHICLE);
    if (!load || !vehicle || count <= 0 || cargo_room(vehicle_car(vehicle), kind) == 0)
        return 0;
    const Car *car = vehicle_car(vehicle);
    BodyMotion motion = motion_of(world, truck);
    Vec3 middle = truck_bed_middle(vehicle);
    *load = (Load){truck, motion.pose, truck_bed_make(city->sim.physics, vehicle, motion.pose)};
    while (load->count < count && load->count < cargo_room(car, kind)) {
        Vec3 at = vec3_add(middle, stowage(car, kind, load->count));
        Pose pose = {pose_to_world(motion.pose, at), motion.pose.rotation};
        Entity piece = world_spawn(world, &(Spawn){kind->entity.target, pose});
        world_flush(world);
        if (!world_type_of(world, piece))
            break;
        set_meets(city, piece, MEETS_ABOARD);
        body_place(world, piece, &(BodyMotion){pose, motion.velocity_mps});
        load->pieces[load->count++] = (Piece){piece, PIECE_ABOARD, motion.velocity_mps};
    }
    clear_bed(world, truck, true);
    return load->count;
}

int cargo_aboard(const City *city, Entity truck) {
    const Load *load = load_on(city, truck);
    int aboard = 0;
    for (int i = 0; load && i < load->count; i++)
        aboard += load->pieces[i].state == PIECE_ABOARD;
    return aboard;
}

void cargo_unload(City *city, Entity truck) {
    Load *load = truck.generation ? load_on(city, truck) : NULL;
    if (!load)
        return;
    for (int i = 0; i < load->count; i++)
        world_destroy(city->sim.world, load->pieces[i].entity);
    truck_bed_remove(&load->bed, city->sim.physics);
    *load = (Load){0};
    world_flush(city->sim.world);
    clear_bed(city->sim.world, truck, false);
}

/* A truck that is set back on the road takes along what it still has. */
static void carry_to(const City *city, Load *load, Pose pose) {
    World *world = city->sim.world;
    truck_bed_place(&load->bed, city->sim.physics, pose);
    for (Piece *piece = load->pieces; piece != load->pieces + load->count; piece++) {
        if (piece->state != PIECE_ABOARD || !world_type_of(world, piece->entity))
            continue;
        Pose was = motion_of(world, piece->entity).pose;
        Pose local = {pose_to_local(load->pose, was.position),
                      quat_mul(quat_inverse(load->pose.rotation), was.rotation)};
        body_place(world, piece->entity, &(BodyMotion){pose_compose(pose, local)});
        piece->velocity_mps = (Vec3){0};
    }
}

/* Whatever holds the piece up and speeds it up, it does back to the truck. */
static void weigh_on_truck(const World *world, Entity truck, Piece *piece) {
    const Body *body = world_state(world, piece->entity, BODY);
    const Body *chassis = world_state(world, truck, BODY);
    Vec3 felt_mps2 =
        vec3_step(vec3_scale(vec3_sub(piece->velocity_mps, body->velocity_mps), 1 / TICK_S),
                  VEC3_UP, -GRAVITY_MPS2);
    piece->velocity_mps = body->velocity_mps;
    Vec3 force_n = vec3_scale(felt_mps2, body->mass_kg);
    Vec3 arm = vec3_sub(pose_to_world(motion_of(world, piece->entity).pose, body->center),
                        pose_to_world(motion_of(world, truck).pose, chassis->center));
    if (chassis->handle)
        body_push(chassis->handle, force_n, vec3_cross(arm, force_n));
}

static PieceState find_state(const World *world, const Load *load, const Piece *piece) {
    const Body *body = world_state(world, piece->entity, BODY);
    if (!body)
        return PIECE_LOOSE;
    const Vehicle *truck = world_state(world, load->truck, VEHICLE);
    Vec3 at = pose_to_local(load->pose,
                            pose_to_world(motion_of(world, piece->entity).pose, body->center));
    Vec3 from_hull = vec3_sub(at, truck->physics.hull_center), hull_m = truck->physics.hull_size_m;
    const BodyTuning *tuning = world_tuning(world, piece->entity, BODY);
    float reach_m = vec3_length(tuning->size_m) / 2;
    if (fabsf(from_hull.x) > hull_m.x / 2 + reach_m || fabsf(from_hull.y) > hull_m.y / 2 + reach_m)
        return PIECE_LOOSE;
    return at.z < truck_bed_middle(truck).z ? PIECE_FALLING : piece->state;
}

static void watch_piece(City *city, const Load *load, Piece *piece) {
    PieceState was = piece->state;
    piece->state = find_state(city->sim.world, load, piece);
    if (piece->state == PIECE_ABOARD)
        weigh_on_truck(city->sim.world, load->truck, piece);
    else if (was == PIECE_ABOARD)
        city_tell(city, &(CityEvent){EVENT_CARGO_SPILLED, CAREER_PLAYER, load->truck,
                                     load->pose.position, (float)cargo_aboard(city, load->truck)});
    if (piece->state == PIECE_LOOSE && world_type_of(city->sim.world, piece->entity))
        set_meets(city, piece->entity, GROUP_ALL);
}

static void carry(City *city, Load *load) {
    const Vehicle *truck = world_state(city->sim.world, load->truck, VEHICLE);
    if (!truck) {
        cargo_unload(city, load->truck);
        return;
    }
    BodyMotion motion = motion_of(city->sim.world, load->truck);
    if (vec3_distance(motion.pose.position, load->pose.position) > LEAP_M)
        carry_to(city, load, motion.pose);
    load->pose = motion.pose;
    truck_bed_follow(&load->bed, city->sim.physics, truck, motion);
    for (int i = 0; i < load->count; i++)
        if (load->pieces[i].state != PIECE_LOOSE)
            watch_piece(city, load, &load->pieces[i]);
}

void cargo_step(City *city) {
    for (int i = 0; i < MAX_LOADS; i++)
        if (city->career->loads[i].truck.generation)
            carry(city, &city->career->loads[i]);
}

void cargo_reserve(City *city) {
    AssetList kinds = assets_of_kind(city->sim.assets, &CARGO_KIND);
    for (int i = 0; i < kinds.count; i++)
        world_reserve(city->sim.world, ((const CargoKind *)kinds.items[i])->entity.target,
                      MAX_LOADS * MAX_CARGO_PIECES);
    physics_reserve(city->sim.physics, MAX_LOADS * BED_PARTS);
}
