#include "common/unused.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/police/force.h"
#include "game/sim/city/scripts/scripts.h"
#include "game/sim/components/body.h"
#include "game/sim/components/children.h"
#include "game/sim/components/transform.h"
#include "game/sim/town/town_plan.h"

/* Chasers are not shaken off by the first corner. */
#define HUNCH_S 2.5f
#define SEEN_AGAIN_S 1.5f /* a full escape meter empties in this time */
/* Staying where one was last seen is a slow way to escape, since that is where they look. */
#define LINGERS_M 15.0f
#define LINGERING_TIMES 5.0f
#define CAUGHT_ON_FOOT_S 0.5f
#define LOOK_S ((float)LOOK_TICKS / TICKS_PER_SECOND)
#define POLICE_BLUE ((Color){0.08f, 0.3f, 1, 1})

enum { SIREN_KEY_USE = 200 };

Police *police_new(City *city) {
    const Law *law = assets_find(city->sim.assets, &POLICE_KIND, city->town->plan->asset.name);
    if (!law)
        return NULL;
    Police *police = memory_zeroed(1, sizeof *police);
    police->law = law;
    for (int player = 0; player < city->def.players; player++)
        troupe_reserve(&((const Script *)law->arrest.target)->troupe, city);
    return police;
}

void police_free(Police **handle) {
    memory_release(handle);
}

int police_stars(const City *city, int player) {
    return city->police ? (int)city->police->cases[player].stars : 0;
}

bool police_have(const City *city, int player) {
    return city->police && city->police->cases[player].arrested;
}

bool police_siren_is_on(const City *city, Entity car) {
    for (int player = 0; city->police && player < city->def.players; player++) {
        const Unit *units = city->police->cases[player].units;
        for (const Unit *unit = units; unit < units + MAX_UNITS; unit++)
            if (unit_has_siren_on(unit) && entity_equal(unit->car, car))
                return true;
    }
    return false;
}

const Pursuit *case_pursuit(const City *city, int player) {
    return &city->police->law->pursuits.items[(police_stars(city, player) ?: 1) - 1];
}

void case_set_stars(City *city, int player, float stars) {
    Case *file = &city->police->cases[player];
    int before = (int)file->stars;
    file->stars = minf(stars, (float)city->police->law->pursuits.count);
    if (file->stars < 1) {
        file->escape = file->cornered = 0;
        file->seen = false;
    }
    if ((int)file->stars <= before)
        return;
    file->escape = 0;
    file->known_until_tick = city->sim.tick + ticks_of(HUNCH_S);
    city_tell(city, &(CityEvent){EVENT_WANTED, player, .amount = floorf(file->stars)});
}

void police_alarm(City *city, int player, int stars) {
    if (!city->police || police_have(city, player))
        return;
    Case *file = &city->police->cases[player];
    file->radio_until_tick = city->sim.tick + ticks_of(city->police->law->radio_s);
    file->last_known = city->players[player].position;
    case_set_stars(city, player, maxf(file->stars, (float)stars));
}

void police_pardon(City *city, int player) {
    if (city->police && !police_have(city, player))
        case_set_stars(city, player, 0);
}

void police_set_lenient(City *city, int player, bool lenient) {
    if (city->police)
        city->police->cases[player].lenient = lenient;
}

/* With no unit it is only the end of one, for a game that was saved in the middle. */
static void begin_arrest(City *city, int player, Unit *unit) {
    Case *file = &city->police->cases[player];
    const Script *script = city->police->law->arrest.target;
    file->arrested = true;
    file->arrest = (Run){{city, &script->troupe, player, KEEP_SCRIPT}};
    if (unit) {
        unit_assign(city, player, unit, DUTY_ARREST);
        cast_lend(&file->arrest.cast, OFFICER_ROLE, unit->officer);
        cast_lend(&file->arrest.cast, PATROL_CAR_ROLE, unit->car);
    }
    cast_gather(&file->arrest.cast);
    run_start(&file->arrest, &script->chain, 0);
    talk_hush(city, player);
    if (city->career && player == CAREER_PLAYER)
        career_note_arrest(city);
    if (!unit)
        run_skip(&file->arrest);
}

static void end_arrest(City *city, int player) {
    Case *file = &city->police->cases[player];
    run_end(&file->arrest);
    file->arrested = false;
    case_set_stars(city, player, 0);
    for (OffenceKind kind = 0; kind < OFFENCE_COUNT; kind++)
        file->counts_from_tick[kind] = city->sim.tick + ticks_of(city->police->law->grace_s);
    for (Unit *unit = file->units; unit < file->units + MAX_UNITS; unit++)
        if (unit->duty == DUTY_ARREST)
            unit_assign(city, player, unit, DUTY_LEAVE);
}

static void play_arrest(City *city, int player) {
    Run *arrest = &city->police->cases[player].arrest;
    RunState state = run_step(arrest);
    if (state == RUN_PLAYING)
        return;
    if (state == RUN_FAILED)
        scripts_tell(city, (CityEvent){EVENT_SCRIPT_FAILED, player}, city->police->law->arrest.name,
                     arrest->reason);
    end_arrest(city, player);
    city_tell(city, &(CityEvent){EVENT_RELEASED, player});
    if (city->career && player == CAREER_PLAYER)
        career_ask_for_save(city);
}

static void watch_for_escape(City *city, int player) {
    Case *file = &city->police->cases[player];
    file->seen = police_see(city, player, city->police->law->chase_sight_m);
    if (file->seen)
        file->radio_until_tick = 0;
    if (file->seen || city->sim.tick < file->radio_until_tick) {
        file->known_until_tick = city->sim.tick + ticks_of(HUNCH_S);
        file->last_seen = city->players[player].position;
        file->escape = maxf(0, file->escape - LOOK_S / SEEN_AGAIN_S);
    } else {
        bool lingers = vec3_distance(city->players[player].position, file->last_seen) < LINGERS_M;
        float escape_s = case_pursuit(city, player)->escape_s * (lingers ? LINGERING_TIMES : 1);
        file->escape += LOOK_S / escape_s;
    }
    if (city->sim.tick < file->known_until_tick)
        file->last_known = city->players[player].position;
    if (file->escape < 1)
        return;
    city_tell(city, &(CityEvent){EVENT_ESCAPED, player, .amount = floorf(file->stars)});
    case_set_stars(city, player, 0);
}

static void watch_for_capture(City *city, int player) {
    Case *file = &city->police->cases[player];
    Unit *unit = unit_upon(city, player);
    bool on_foot = !city->players[player].car.generation;
    float step = LOOK_S / (on_foot ? CAUGHT_ON_FOOT_S : city->police->law->cornered_s);
    file->cornered = clampf(file->cornered + (unit ? step : -2 * step), 0, 1);
    if (!unit || file->cornered < 1)
        return;
    city_tell(city, &(CityEvent){EVENT_ARRESTED, player, unit->officer,
                                 city->players[player].position, floorf(file->stars)});
    begin_arrest(city, player, unit);
}

static void work_on_case(City *city, int player) {
    Case *file = &city->police->cases[player];
    if (file->arrested)
        play_arrest(city, player);
    else
        offences_watch(city, player);
    /* Players take turns, so that sixteen chases cost no tick much. */
    if ((city->sim.tick + player) % LOOK_TICKS != 0)
        return;
    if (file->stars >= 1 && !file->arrested) {
        watch_for_escape(city, player);
        watch_for_capture(city, player);
    } else if (!file->arrested) {
        if (city->sim.tick - file->offended_tick > ticks_of(city->police->law->forget_s))
            file->stars = 0;
        patrols_keep_up(city, player);
    }
    units_command(city, player);
}

/* A light bar blinks by itself, as it should in a race. */
static void dim_light_bars(const Rows *rows) {
    const City *city = rows->game;
    const Attachment *attachments = rows->columns[ATTACHMENT];
    Look *looks = rows->columns[LOOK];
    for (int i = 0; i < rows->count; i++)
        if (looks[i].showing.revealed && car_is_police(city, attachments[i].parent) &&
            !police_siren_is_on(city, attachments[i].parent))
            looks[i].showing.revealed = 0;
}

void police_system(void *game) {
    City *city = game;
    if (!city->police)
        return;
    for (int player = 0; player < city->def.players; player++)
        if (city->players[player].present)
            work_on_case(city, player);
    world_visit(city->sim.world, HAS(ANIMATOR) | HAS(ATTACHMENT) | HAS(LOOK), dim_light_bars);
}

void police_leave(City *city, int player) {
    if (!city->police)
        return;
    Case *file = &city->police->cases[player];
    run_end(&file->arrest);
    for (Unit *unit = file->units; unit < file->units + MAX_UNITS; unit++)
        if (unit->duty != DUTY_NONE)
            unit_disband(city, unit);
    *file = (Case){0};
}

void police_show_chaser(const City *city, Entity car, bool pinned, CitySnapshot *snapshot) {
    const Transform *transform = world_state(city->sim.world, car, TRANSFORM);
    const Body *body = world_state(city->sim.world, car, BODY);
    if (!body)
        return;
    snapshot_keep_running(&snapshot->world,
                          (EffectSource){effect_key(car, SIREN_KEY_USE),
                                         city->police->law->siren.target, NULL, transform->pose,
                                         body->velocity_mps, .strength = 1, .pitch = 1});
    if (pinned)
        *GROWING_PUSH(snapshot->status.pins) =
            (MapPin){"police", "Police", transform->pose.position, POLICE_BLUE};
}

static void show_unit(const City *city, const Unit *unit, bool pinned, CitySnapshot *snapshot) {
    if (unit_has_siren_on(unit) && unit->duty != DUTY_ARREST)
        police_show_chaser(city, unit->car, pinned, snapshot);
}

void police_fill_snapshot(const City *city, int player, CitySnapshot *snapshot) {
    snapshot->status.police = (PoliceStatus){0};
    if (!city->police)
        return;
    const Case *file = &city->police->cases[player];
    snapshot->status.police = (PoliceStatus){
        .stars = file->stars,
        .most_stars = city->police->law->pursuits.count,
        .seen = file->seen || city->sim.tick < file->radio_until_tick,
        .arrested = file->arrested,
        .can_skip = run_can_skip(&file->arrest),
        .escape = file->escape,
        .cornered = file->cornered,
    };
    for (int number = 0; number < city->def.players; number++)
        for (int unit = 0; unit < MAX_UNITS; unit++)
            show_unit(city, &city->police->cases[number].units[unit], number == player, snapshot);
}

typedef struct {
    float stars;
    bool arrested;
} SavedCase;

static const Field SAVED_FIELDS[] = {
    FIELD(SavedCase, stars, FIELD_FLOAT, "The wanted level", 0, MAX_STARS),
    FIELD(SavedCase, arrested, FIELD_BOOL, "The police have the player"),
    {0},
};
static const Schema SAVED_SCHEMA = {"saved case", sizeof(SavedCase), SAVED_FIELDS};

static bool collect(const City *city, void *saved, Arena *arena UNUSED) {
    if (!city->police)
        return false;
    const Case *file = &city->police->cases[CAREER_PLAYER];
    *(SavedCase *)saved = (SavedCase){file->stars, file->arrested};
    return true;
}

static void restore(City *city, const void *section) {
    const SavedCase *saved = section;
    if (!city->police || saved->stars < 1)
        return;
    police_alarm(city, CAREER_PLAYER, (int)saved->stars);
    if (saved->arrested)
        begin_arrest(city, CAREER_PLAYER, NULL);
}

const SaveSection POLICE_SAVE = {"police", &SAVED_SCHEMA, collect, restore};
