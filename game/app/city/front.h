/* The player's side of a city, whether that runs here or on a server: their controls, camera, HUD,
 * map and pause menu. It knows the city only by snapshots. The town is the app's venue. */
#pragma once

#include "game/app/city/map_page.h"
#include "game/app/city/navigator.h"
#include "game/app/controls/driving.h"
#include "game/app/controls/rumble.h"
#include "game/app/shell/app.h"
#include "game/view/cameras/street.h"

typedef enum { PAGE_PLAYING, PAGE_MAP, PAGE_PAUSED } FrontPage;

typedef struct CityFront {
    App *app;
    bool bot;    /* AI has the controls */
    bool shared; /* the city goes on under the map and the menu */
    FrontPage page;
    Driving driving;
    CityRequest request; /* that has not been taken yet */
    bool use_pressed;    /* in this frame */
    bool has_offer;      /* so that the use key is no skip */
    Rumble rumble;
    int pad_losses;

    StreetCamera camera;
    Vec2 mouse_turn_rad;
    Navigator navigator;
    GROWING(MapPin) pins;
    MapPage map;
    float map_reach_m;
    Vec3 towards;
    /* Of the last snapshot. */
    bool was_driving, autopilot;
    float keys_age_s[2]; /* for which those on foot, and those in a car, have been shown */
    bool overlay;
} CityFront;

/* Once the town has arrived. */
bool front_open(CityFront *front, App *app, Error *err);
void front_close(CityFront *front);
/* After the app was given another town. */
bool front_move(CityFront *front, Error *err);
void front_turn_to(CityFront *front, FrontPage page);

/* Once for each new snapshot, before anything is drawn of it. */
void front_take_snapshot(CityFront *front, const CitySnapshot *snapshot, float seconds);
void front_draw_world(CityFront *front, const CitySnapshot *snapshot, float blend, float seconds);

typedef enum { FRONT_NOTHING, FRONT_USE, FRONT_CHAT, FRONT_LEAVE } FrontChoice;

/* `offer` is what the use key would do here, or NULL. */
FrontChoice front_draw_interface(CityFront *front, const CitySnapshot *snapshot, const char *offer);

/* front_keys.c */

/* Returns whether the event is no business of a menu's. */
bool front_handle_event(CityFront *front, const SDL_Event *event);
/* For the next ticks. Its request is for the first of them alone. */
CityInput front_take_input(CityFront *front);
/* How far the player turns the camera in this frame. */
Vec2 front_take_turn_rad(CityFront *front, float seconds);
