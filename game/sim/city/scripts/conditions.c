#include "common/text.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scripts/cast.h"

#define STOPPED_MPS 1.0f

static bool is_near(const Cast *cast, const char *who, const Condition *condition) {
    Pose one, other;
    return cast_locate(cast, who, (Vec3){0}, &one) &&
           cast_locate(cast, condition->to, (Vec3){0}, &other) &&
           vec3_distance(one.position, other.position) <= condition->amount;
}

static bool is_seated(const Cast *cast, Entity person, const Condition *condition) {
    CarSeat seat = person_seat(cast->city, person);
    return seat.car.generation && (condition->is == IS_SEATED || seat.seat == SEAT_DRIVER) &&
           (!condition->to[0] || entity_equal(seat.car, cast_member(cast, condition->to)));
}

static bool has_happened(const Cast *cast, const Condition *condition) {
    const CityEvents *heard = &cast->city->heard;
    for (const CityEvent *event = heard->items; event < heard->items + heard->count; event++)
        if ((int32_t)event->kind == condition->event && event->player == cast->player &&
            (!condition->name[0] || text_equal(event->name, condition->name)))
            return true;
    return false;
}

static bool is_so(const Cast *cast, const Condition *condition) {
    City *city = cast->city;
    const char *who = condition->who[0] ? condition->who : "player";
    Entity subject = cast_member(cast, who);
    switch ((ConditionKind)condition->is) {
    case IS_NEAR:
        return is_near(cast, who, condition);
    case IS_SEATED:
    case IS_DRIVING:
        return is_seated(cast, subject, condition);
    case IS_UPRIGHT:
        return person_is_free(city, subject);
    case IS_STOPPED:
        return mover_speed_mps(city, subject) < STOPPED_MPS;
    case IS_DAMAGED:
        return car_harm(city, subject) > condition->amount;
    case IS_PRESENT:
        return subject.generation != 0;
    case IS_WANTED:
        return (float)police_stars(city, cast->player) >= maxf(condition->amount, 1);
    case IS_EVENT:
        return has_happened(cast, condition);
    case IS_HOUR:
        return hours_include(condition->hours, city_hour(city));
    case IS_CHANCE:
        return random_unit(&city->sim.random) < condition->amount;
    case IS_FLAG:
        return city->career && career_has_flag(city, condition->name);
    case IS_RETRY:
        return cast->retry;
    }
    return false;
}

bool conditions_hold(const Cast *cast, const Conditions *conditions) {
    for (int i = 0; i < conditions->count; i++)
        if (is_so(cast, &conditions->items[i]) == conditions->items[i].negated)
            return false;
    return true;
}
