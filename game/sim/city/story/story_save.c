#include "common/text.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/career/delivery.h"
#include "game/sim/city/story/progress.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"

/* The player is one too, if they sit in a car of the cast's. */
typedef struct {
    char role[NAME_BYTES];
    Pose pose;
    Damage damage;
    char in[NAME_BYTES];
    int32_t seat;
} SavedMember;

typedef struct {
    char mission[NAME_BYTES], stage[NAME_BYTES], checkpoint[NAME_BYTES];
    bool retry, contest_begun, contest_won;
    int32_t task, stage_ticks;
    LIST(SavedMember) cast;
} SavedStory;

static const Field MEMBER_FIELDS[] = {
    FIELD(SavedMember, role, FIELD_TEXT, "In the mission", .required = true),
    FIELD(SavedMember, pose, FIELD_STRUCT, "On the ground", .schema = &POSE_SCHEMA),
    FIELD(SavedMember, damage, FIELD_STRUCT, "Of a car", .schema = &DAMAGE_SCHEMA),
    FIELD(SavedMember, in, FIELD_TEXT, "The role of the car that a person sits in"),
    FIELD(SavedMember, seat, FIELD_INT, "And where", 0, SEAT_COUNT - 1),
    {0},
};
static const Schema MEMBER_SCHEMA = {"saved cast member", sizeof(SavedMember), MEMBER_FIELDS};

static const Field STORY_FIELDS[] = {
    FIELD(SavedStory, mission, FIELD_TEXT, "That has been begun and not passed"),
    FIELD(SavedStory, stage, FIELD_TEXT, "That is being played; none if it is set aside"),
    FIELD(SavedStory, checkpoint, FIELD_TEXT, "The stage that a retry starts from"),
    FIELD(SavedStory, retry, FIELD_BOOL, "It has been failed before"),
    FIELD(SavedStory, contest_begun, FIELD_BOOL, "The stage's race, delivery or chase"),
    FIELD(SavedStory, contest_won, FIELD_BOOL, "Likewise"),
    FIELD(SavedStory, task, FIELD_INT, "Of the stage's, to go on from", 0, 256),
    FIELD(SavedStory, stage_ticks, FIELD_INT, "Spent in the stage", 0, MAX_STAGE_TICKS),
    FIELD(SavedStory, cast, FIELD_LIST, "Those who are on", 0, MAX_ROLES + 1,
          .item = ITEM_STRUCT(SavedMember, MEMBER_SCHEMA)),
    {0},
};
static const Schema STORY_SCHEMA = {"saved story", sizeof(SavedStory), STORY_FIELDS};

static const char *role_of_car(const Cast *cast, Entity car) {
    for (int role = 0; car.generation && role < cast->troupe->roles.count; role++)
        if (entity_equal(cast->members[role], car))
            return cast->troupe->roles.items[role].name;
    bool players = car.generation && entity_equal(car, cast_member(cast, "player_car"));
    return players ? "player_car" : "";
}

static void collect_member(const Cast *cast, const char *role, SavedStory *saved) {
    Entity entity = cast_member(cast, role);
    const Vehicle *vehicle = world_state(cast->city->sim.world, entity, VEHICLE);
    SavedMember member;
    fields_set_defaults(&MEMBER_SCHEMA, &member);
    if (!cast_locate(cast, role, (Vec3){0, 0, vehicle ? vehicle->physics.ground_z : 0},
                     &member.pose))
        return;
    CarSeat seat = person_seat(cast->city, entity);
    text_store(member.role, sizeof member.role, role);
    text_store(member.in, sizeof member.in, role_of_car(cast, seat.car));
    member.seat = seat.seat;
    if (vehicle)
        member.damage = vehicle->damage;
    saved->cast.items[saved->cast.count++] = member;
}

/* A call that was cut off is made again from its start. */
static int task_to_resume(const Cursor *cursor) {
    const Task *tasks = cursor->tasks->items;
    for (int index = cursor->index; index >= 0 && index < cursor->tasks->count; index--) {
        if (tasks[index].kind == DO_CALL)
            return index;
        if (tasks[index].kind != DO_SAY)
            break;
    }
    return cursor->index;
}

static bool collect(const City *city, void *section, Arena *arena) {
    const Story *story = city->story;
    SavedStory *saved = section;
    if (!story || story->phase == STORY_WAITING || story->phase == STORY_OVER)
        return story;
    const Mission *mission = story->mission;
    text_store(saved->mission, NAME_BYTES, mission->asset.name);
    text_store(saved->checkpoint, NAME_BYTES, mission->stages.items[story->checkpoint].name);
    saved->retry = story->retry;
    if (story->phase != STORY_PLAYING)
        return true;
    text_store(saved->stage, NAME_BYTES, story_stage(city)->name);
    saved->contest_begun = story->contest_begun;
    saved->contest_won = story->contest_won;
    saved->task = task_to_resume(&story->run.main);
    saved->stage_ticks = story->stage_ticks;
    saved->cast.items = arena_zeroed(arena, MAX_ROLES + 1, sizeof(SavedMember));
    collect_member(&story->run.cast, "player", saved);
    for (int role = 0; role < mission->troupe.roles.count; role++)
        collect_member(&story->run.cast, mission->troupe.roles.items[role].name, saved);
    return true;
}

static const SavedMember *find_member(const SavedStory *saved, const char *role) {
    for (int i = 0; i < saved->cast.count; i++)
        if (text_equal(saved->cast.items[i].role, role))
            return &saved->cast.items[i];
    return NULL;
}

static void restore_car(Cast *cast, int role, const SavedMember *member, bool has_player) {
    City *city = cast->city;
    const Role *part = &cast->troupe->roles.items[role];
    /* The career brings back whatever car the player sat in. */
    Entity car = has_player ? person_seat(city, cast_member(cast, "player")).car : (Entity){0};
    if (!car.generation)
        car = town_car_spawn(city, &(TownCarDef){part->car.target, member->pose});
    Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    if (!vehicle)
        return;
    vehicle->damage = member->damage;
    town_car_keep(city, car, cast->keeper);
    cast->members[role] = car;
}

static CarSeat seat_of(const Cast *cast, const SavedMember *member) {
    Entity player = cast_member(cast, "player");
    bool players = text_equal(member->in, "player_car");
    return (CarSeat){players ? person_seat(cast->city, player).car : cast_member(cast, member->in),
                     member->seat};
}

/* Cars come first, for the people to sit in. */
static void restore_cast(Cast *cast, const SavedStory *saved) {
    const SavedMember *player = find_member(saved, "player");
    for (int cars = 1; cars >= 0; cars--)
        for (int role = 0; role < cast->troupe->roles.count; role++) {
            const Role *part = &cast->troupe->roles.items[role];
            const SavedMember *member = find_member(saved, part->name);
            if (member && cars && part->car.target)
                restore_car(cast, role, member, player && text_equal(player->in, part->name));
            if (member && !cars && !part->car.target)
                cast_bring_on(cast, role, member->pose, seat_of(cast, member));
        }
    Entity person = cast_member(cast, "player");
    if (player && seat_of(cast, player).car.generation &&
        !person_seat(cast->city, person).car.generation)
        person_place_in_seat(cast->city, person, seat_of(cast, player));
}

/* Races are not saved, so one is offered again. */
static bool contest_goes_on(const City *city, const Stage *stage) {
    return stage->wanted || (stage->delivery && delivery_truck(city).generation);
}

static void restore(City *city, const void *section) {
    const SavedStory *saved = section;
    Story *story = city->story;
    const Mission *mission = assets_find(city->sim.assets, &MISSION_KIND, saved->mission);
    if (!story || !mission)
        return;
    int stage = mission_find_stage(mission, saved->stage);
    int checkpoint = mission_find_stage(mission, saved->checkpoint);
    *story = (Story){STORY_SET_ASIDE, mission, .checkpoint = checkpoint < 0 ? 0 : checkpoint,
                     .retry = saved->retry};
    if (stage < 0) {
        /* With its stage gone from the file, the mission calls again. */
        story->phase = saved->stage[0] ? STORY_WAITING : STORY_SET_ASIDE;
        return;
    }
    story_open_mission(city);
    restore_cast(&story->run.cast, saved);
    stage_begin(city, stage, saved->task);
    story->stage_ticks = saved->stage_ticks;
    story->contest_won = saved->contest_won;
    story->contest_begun =
        saved->contest_won || (saved->contest_begun && contest_goes_on(city, story_stage(city)));
}

const SaveSection STORY_SAVE = {"story", &STORY_SCHEMA, collect, restore};
