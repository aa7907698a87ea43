#include "game/sim/components/children.h"

#include "common/text.h"
#include "common/unused.h"
#include "game/sim/components/look.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"
#include "game/sim/sim.h"

enum { MAX_DEPTH = 4, MAX_DESCENDANTS = 256 };

static const Field FITTING_FIELDS[] = {
    FIELD(Fitting, socket, FIELD_TEXT, "A socket's name", .required = true),
    FIELD(Fitting, entity, FIELD_REF, "What goes in it; with none, it stays empty",
          .kind = "entities"),
    {0},
};
static const Schema FITTING_SCHEMA = {"fitting", sizeof(Fitting), FITTING_FIELDS};

static const Field TUNING_FIELDS[] = {
    FIELD(ChildrenTuning, fit, FIELD_LIST, "Sockets that get something else than they ask for", 0,
          32, .item = ITEM_STRUCT(Fitting, FITTING_SCHEMA)),
    {0},
};
const Schema CHILDREN_TUNING = {"children", sizeof(ChildrenTuning), TUNING_FIELDS};

/* Nothing is encoded: the children are spawned again from the model. */
static const Field CHILDREN_FIELDS[] = {{0}};
const Schema CHILDREN_STATE = {"children", sizeof(Children), CHILDREN_FIELDS};

static const Field ATTACHMENT_FIELDS[] = {
    FIELD(Attachment, parent, FIELD_STRUCT, .cosmetic = true, .schema = &ENTITY_ID_SCHEMA),
    FIELD(Attachment, local, FIELD_STRUCT, .cosmetic = true, .schema = &POSE_SCHEMA),
    FIELD(Attachment, socket_at, FIELD_FLOAT, .cosmetic = true),
    {0},
};
const Schema ATTACHMENT_STATE = {"attachment", sizeof(Attachment), ATTACHMENT_FIELDS};

static const Field WHEEL_FIELDS[] = {
    FIELD(Wheel, index, FIELD_INT, .max = MAX_WHEELS - 1, .cosmetic = true),
    {0},
};
const Schema WHEEL_STATE = {"wheel", sizeof(Wheel), WHEEL_FIELDS};

static const EntityType *type_for(const ChildrenTuning *tuning, const Socket *socket) {
    for (int i = 0; i < tuning->fit.count; i++)
        if (text_equal(tuning->fit.items[i].socket, socket->name))
            return tuning->fit.items[i].entity.target;
    return socket->entity.target;
}

static bool check_family(const EntityType *type, const Model *model, int depth, int *count,
                         Error *err) {
    if (!type->tuning[CHILDREN])
        return true;
    model = model ?: ((const LookTuning *)type->tuning[LOOK])->model.target;
    for (int i = 0; i < model->sockets.count; i++) {
        const Socket *socket = &model->sockets.items[i];
        const EntityType *child = type_for(type->tuning[CHILDREN], socket);
        if (child && !child->tuning[ATTACHMENT])
            return error_set(err, "the socket \"%s\" of %s gets \"%s\", which has no attachment",
                             socket->name, model->asset.file, child->asset.name);
        if (child && (depth == MAX_DEPTH || ++*count > MAX_DESCENDANTS))
            return error_set(err,
                             "the socket \"%s\" of %s leads back to itself, more than %d deep, or "
                             "to more than %d parts",
                             socket->name, model->asset.file, MAX_DEPTH, MAX_DESCENDANTS);
        const Model *own = child == socket->entity.target ? socket->model.target : NULL;
        if (child && !check_family(child, own, depth + 1, count, err))
            return false;
    }
    return true;
}

bool children_check(const EntityType *type, const Model *model, Error *err) {
    int count = 0;
    return check_family(type, model, 0, &count, err);
}

static int count_in_family(const EntityType *type, const Model *model, const EntityType *wanted) {
    if (!type->tuning[CHILDREN])
        return 0;
    model = model ?: ((const LookTuning *)type->tuning[LOOK])->model.target;
    int count = 0;
    for (int i = 0; i < model->sockets.count; i++) {
        const Socket *socket = &model->sockets.items[i];
        const EntityType *child = type_for(type->tuning[CHILDREN], socket);
        const Model *own = child == socket->entity.target ? socket->model.target : NULL;
        if (child)
            count +=
                (1 + socket->mirror) * ((child == wanted) + count_in_family(child, own, wanted));
    }
    return count;
}

void children_reserve_for_cars(World *world, const EntityType *type, int count) {
    AssetList types = world_def(world)->types;
    AssetList cars = assets_of_kind(sim_of(world)->assets, &CAR_KIND);
    for (int t = 0; t < types.count; t++) {
        const EntityType *part = (const EntityType *)types.items[t];
        int most = 0;
        for (int i = 0; part->tuning[ATTACHMENT] && i < cars.count; i++) {
            int needed = count_in_family(type, ((const Car *)cars.items[i])->model.target, part);
            most = needed > most ? needed : most;
        }
        world_reserve(world, part, most * count);
    }
}

static int depth_of(const World *world, Entity entity, Entity *root) {
    int depth = 0;
    /* Bounded, because a decoded attachment can name anything as its parent. */
    for (const Attachment *link;
         depth <= MAX_DEPTH && (link = world_state(world, entity, ATTACHMENT)); depth++)
        entity = link->parent;
    *root = entity;
    return depth;
}

Entity attachment_root(const World *world, Entity entity) {
    depth_of(world, entity, &entity);
    return entity;
}

void children_start(World *world, Entity entity, const Spawn *spawn UNUSED) {
    const ChildrenTuning *tuning = world_tuning(world, entity, CHILDREN);
    const Look *look = world_state(world, entity, LOOK);
    const Model *model = look->model.target;
    const Vehicle *vehicle = world_state(world, entity, VEHICLE);
    Entity root;
    if (sim_of(world)->unseen || (vehicle && !vehicle_car(vehicle)) ||
        depth_of(world, entity, &root) >= MAX_DEPTH)
        return;
    ((Children *)world_state(world, entity, CHILDREN))->filled = look->model;
    for (int i = 0; i < model->sockets.count; i++) {
        const Socket *socket = &model->sockets.items[i];
        const EntityType *type = type_for(tuning, socket);
        for (int side = 0; type && type->tuning[ATTACHMENT] && side <= socket->mirror; side++)
            world_spawn(world, &(Spawn){type, POSE_IDENTITY, .parent = entity, socket, side});
    }
}

void children_stop(World *world, Entity entity) {
    const Table *tables = world_tables(world);
    for (int t = 0; t < world_def(world)->types.count; t++) {
        const Attachment *attachments = tables[t].columns[ATTACHMENT];
        for (int row = 0; attachments && row < tables[t].count; row++)
            if (entity_equal(attachments[row].parent, entity))
                world_destroy(world, tables[t].entities[row]);
    }
}

void children_restored(World *world, Entity entity) {
    const Children *children = world_state(world, entity, CHILDREN);
    const Look *look = world_state(world, entity, LOOK);
    if (children->filled.target == look->model.target)
        return;
    children_stop(world, entity);
    children_start(world, entity, NULL);
}

/* Walks up to the root, whose transform is the only one read, so rows can go in any order. */
static bool find_pose(const World *world, const Attachment *attachment, Pose *pose) {
    *pose = attachment->local;
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
        const Attachment *parent = world_state(world, attachment->parent, ATTACHMENT);
        if (!parent) {
            const Transform *root = world_state(world, attachment->parent, TRANSFORM);
            *pose = root ? pose_compose(root->pose, *pose) : *pose;
            return root != NULL;
        }
        *pose = pose_compose(parent->local, *pose);
        attachment = parent;
    }
    return false;
}

void attachment_start(World *world, Entity entity, const Spawn *spawn) {
    const Look *parent = world_state(world, spawn->parent, LOOK);
    const Socket *socket = spawn->details;
    if (!parent || !socket)
        return;
    Attachment *attachment = world_state(world, entity, ATTACHMENT);
    Vec3 angles = vec3_mul(socket->rotate, spawn->variant ? (Vec3){1, -1, -1} : VEC3_ONE);
    Vec3 at = socket_position(socket, spawn->variant);
    *attachment =
        (Attachment){spawn->parent, {look_place(parent, at), quat_from_degrees(angles)}, at};
    Transform *transform = world_state(world, entity, TRANSFORM);
    find_pose(world, attachment, &transform->pose);
    transform->previous = transform->pose;
}

void attachment_system(const Rows *rows) {
    const Attachment *attachments = rows->columns[ATTACHMENT];
    Transform *transforms = rows->columns[TRANSFORM];
    for (int i = 0; i < rows->count; i++)
        if (!find_pose(rows->world, &attachments[i], &transforms[i].pose))
            world_destroy(rows->world, rows->entities[i]);
}

void wheel_start(World *world, Entity entity, const Spawn *spawn) {
    const Vehicle *vehicle = world_state(world, spawn->parent, VEHICLE);
    const Socket *socket = spawn->details;
    if (!vehicle || !socket)
        return;
    const CarWheel *wheels = vehicle_car(vehicle)->wheels.items;
    Vec3 place = ((const Attachment *)world_state(world, entity, ATTACHMENT))->local.position;
    int nearest = 0;
    for (int i = 1; i < vehicle_car(vehicle)->wheels.count; i++)
        if (vec3_distance(wheels[i].mount, place) < vec3_distance(wheels[nearest].mount, place))
            nearest = i;
    ((Wheel *)world_state(world, entity, WHEEL))->index = nearest;
    /* Round whatever the body's stretch, and as wide as that makes it. */
    Look *look = world_state(world, entity, LOOK);
    look->scale.y = look->scale.z =
        socket->radius > 0 ? wheels[nearest].radius_m / socket->radius : 1;
}

void wheel_system(const Rows *rows) {
    const Wheel *wheels = rows->columns[WHEEL];
    Attachment *attachments = rows->columns[ATTACHMENT];
    for (int i = 0; i < rows->count; i++) {
        const Vehicle *vehicle = world_state(rows->world, attachments[i].parent, VEHICLE);
        const Car *car = vehicle ? vehicle_car(vehicle) : NULL;
        if (!car || wheels[i].index >= car->wheels.count)
            continue;
        const CarWheel *wheel = &car->wheels.items[wheels[i].index];
        const WheelState *state = &vehicle->wheels[wheels[i].index];
        attachments[i].local = (Pose){
            vec3_step(wheel->mount, vec3_unit(wheel->down), maxf(state->spring_m, 0)),
            quat_mul(quat_around(VEC3_UP, state->steer_rad),
                     quat_around(VEC3_LEFT, state->spin_rad)),
        };
    }
}
