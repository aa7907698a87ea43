#include "game/app/shell/backdrop.h"

#include "game/app/menus/choices.h"
#include "game/sim/course/route.h"
#include "game/view/ui/look.h"

#define SHOT_S 8.0
#define FADE_S 0.35
#define USUAL_SPACE_M 6.3f /* a car's length and 2 m, for which the shots are framed */
#define FOV_RAD 0.62f
#define FLYOVER_MPS 24.0
#define FLYOVER_HEIGHT_M 24.0f
#define ABOVE_TOWERS_M 125.0f

enum { CAR_COUNT = 5, HEAD_START_TICKS = COUNTDOWN_TICKS + 3 * TICKS_PER_SECOND };

/* The eye drifts round the car from one bearing to another, measured from its nose. */
static const struct {
    float from_rad, to_rad, distance_m, height_m;
} SHOTS[] = {
    {0.55f, 0.2f, 9.5f, 1.3f},
    {2.6f, 3.0f, 10.5f, 2.2f},
    {-0.2f, -0.6f, 13, 3.6f},
    {-2.9f, -2.5f, 9, 1.2f},
};

void backdrop_stop(Backdrop *backdrop) {
    race_free(&backdrop->race);
    snapshot_free(&backdrop->snapshot);
    *backdrop = (Backdrop){0};
}

void backdrop_follow_choice(Backdrop *backdrop, const App *app) {
    const RaceSetup *setup = &backdrop->setup;
    KartBuild kart = setup->mode == MODE_KART ? chosen_kart(app) : (KartBuild){0};
    if (backdrop->race && (setup->cars[0] != chosen_car_for(app, setup->mode) ||
                           memcmp(kart.parts, setup->karts[0].parts, sizeof kart.parts) != 0))
        backdrop_stop(backdrop);
}

static void start(Backdrop *backdrop, App *app) {
    const Assets *assets = app->data->assets;
    const Course *course = app->venue.course;
    bool karts = course->track->asset.kind == &KART_TRACK_KIND;
    RaceWish wish = {course->track,
                     .mode = karts ? MODE_KART : MODE_RACE,
                     .laps = MAX_LAPS,
                     .car_count = CAR_COUNT,
                     .seed = 1,
                     .ai = AI_EXPERT,
                     .kart = chosen_kart(app)};
    wish.car = chosen_car_for(app, wish.mode);
    backdrop->setup = setup_from_wish(assets, &wish);
    backdrop->race = race_new(&(RaceDef){assets, course, &backdrop->setup, app->data->jobs});
    for (int tick = 0; tick < HEAD_START_TICKS; tick++)
        race_step(backdrop->race, NULL);
    backdrop->shot = -1;
    view_reset(app->view);
}

static void advance(Backdrop *backdrop, double seconds) {
    backdrop->age_s += seconds;
    backdrop->owed_ticks += seconds * TICKS_PER_SECOND;
    int ticks = (int)backdrop->owed_ticks;
    backdrop->owed_ticks -= ticks;
    snapshot_begin(&backdrop->snapshot);
    for (int tick = 0; tick < ticks; tick++) {
        race_step(backdrop->race, NULL);
        snapshot_note_tick(&backdrop->snapshot, backdrop->race);
    }
    snapshot_take(&backdrop->snapshot, backdrop->race, false);
}

static void follow_car(Backdrop *backdrop, const App *app) {
    int shot = (int)(backdrop->age_s / SHOT_S);
    const CarStatus *car = &backdrop->snapshot.cars[0];
    Vec3 at = vec3_lerp(car->previous.position, car->pose.position, (float)backdrop->owed_ticks);
    Vec3 nose = quat_rotate(car->pose.rotation, VEC3_FORWARD);
    float share = shot == backdrop->shot ? catch_up((float)app->seconds, 0.5f) : 1;
    backdrop->heading = vec3_unit(vec3_lerp(backdrop->heading, nose, share));
    const Station *station = racer_station(&car->racer, app->venue.course);
    backdrop->up =
        vec3_unit(vec3_lerp(backdrop->up, station->rolled ? station->up : VEC3_UP, share));
    backdrop->shot = shot;

    size_t index = (size_t)shot % COUNT_OF(SHOTS);
    float bearing_rad =
        lerpf(SHOTS[index].from_rad, SHOTS[index].to_rad, (float)(backdrop->age_s / SHOT_S - shot));
    Vec3 out = quat_rotate(quat_around(backdrop->up, bearing_rad), backdrop->heading);
    float size = (car->size_m.y + 2) / USUAL_SPACE_M, distance_m = SHOTS[index].distance_m * size;
    Vec3 eye =
        vec3_step(vec3_step(at, out, distance_m), backdrop->up, SHOTS[index].height_m * size);
    if (!station->rolled)
        eye = camera_keep_clear(app->venue.course, car_place(car), eye);
    /* It looks to the left of the car, which leaves that side to the menu. */
    Vec3 left = vec3_unit(vec3_cross(backdrop->up, vec3_sub(at, eye)));
    Vec3 target = vec3_step(vec3_step(at, left, distance_m * 0.2f), backdrop->up, 1.1f * size);
    camera_aim(&backdrop->camera, eye, target, backdrop->up, FOV_RAD,
               (float)app->width / (float)app->height);
}

/* Averaged, so that a hairpin does not whip the camera round. */
static Vec3 middle_of_stretch(const Course *course, float distance_m) {
    enum { SAMPLES = 12, SPACING_M = 12 };
    Vec3 sum = {0};
    for (int i = 0; i < SAMPLES; i++)
        sum = vec3_add(sum, course_at(course, distance_m + (float)(i * SPACING_M)).center);
    return vec3_scale(sum, 1.0f / SAMPLES);
}

static void fly_over(Backdrop *backdrop, const App *app) {
    const Course *course = app->venue.course;
    float distance_m = (float)fmod(backdrop->age_s * FLYOVER_MPS, course->length_m) - 150;
    Vec3 eye = middle_of_stretch(course, distance_m),
         target = middle_of_stretch(course, distance_m + 120);
    eye.z += course->town ? ABOVE_TOWERS_M : FLYOVER_HEIGHT_M;
    target.z += course->town ? 0.6f * ABOVE_TOWERS_M : FLYOVER_HEIGHT_M / 4;
    camera_aim(&backdrop->camera, eye, target, VEC3_UP, 1.3f * FOV_RAD,
               (float)app->width / (float)app->height);
    backdrop->shot = -1;
}

static void cover(Canvas *canvas, float opacity) {
    ScreenColor top = faded(SLATE, opacity), bottom = faded(INK, opacity);
    canvas_gradient(canvas, (Box){0, 0, canvas->width, canvas->height},
                    (ScreenColor[]){top, top, bottom, bottom});
}

void backdrop_draw(Backdrop *backdrop, App *app, MenuScene scene) {
    if (scene == SCENE_NONE)
        return;
    if (!app->venue.course) {
        cover(&app->canvas, 1);
        return;
    }
    if (backdrop->race && race_racer(backdrop->race, 0)->finished)
        backdrop_stop(backdrop);
    if (!backdrop->race)
        start(backdrop, app);
    advance(backdrop, app->seconds);
    (scene == SCENE_FLYOVER ? fly_over : follow_car)(backdrop, app);
    view_draw(app->view,
              &(ViewFrame){&backdrop->snapshot, &backdrop->camera,
                           .blend = (float)backdrop->owed_ticks, .seconds = (float)app->seconds,
                           .width = app->width, .height = app->height});
    if (backdrop->age_s < FADE_S && !app->ui.still)
        cover(&app->canvas, (float)(1 - backdrop->age_s / FADE_S));
}
