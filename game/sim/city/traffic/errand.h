/* What the AI can be asked to do with a car. It has the controls that a player has, and no more. */
#pragma once

#include "game/sim/city/city.h"
#include "game/sim/course/course.h"

typedef enum {
    ERRAND_NONE,   /* stands braked */
    ERRAND_CRUISE, /* as traffic, for ever */
    /* By road to `place`, and onto its `stop`. With no place, to `pose.position`: it stops within
     * `radius_m` of it, leaving the road if it must, or with no radius as near as the road goes. */
    ERRAND_GO,
    /* By road, and then exactly onto `pose`: a grid slot or a bay. By way of `place`, if set. */
    ERRAND_LINE_UP,
    ERRAND_CHASE,  /* `target`, until it is gone or `seconds` have passed */
    ERRAND_RACE,   /* `laps` of `course` from where it stands, through the traffic */
    ERRAND_GHOST,  /* keeps to `ghost` in place and time */
    ERRAND_SCRIPT, /* through `steps`, in straight lines */
    ERRAND_PULL_OVER,
} ErrandKind;

typedef enum {
    MANNER_LAWFUL,
    MANNER_HURRIED, /* speeds, overtakes and runs red lights, but tries to hit nothing */
} Manner;

/* Where a chaser makes for once it is close. Four of them box a car in. */
typedef enum { SLOT_BEHIND, SLOT_AHEAD, SLOT_LEFT, SLOT_RIGHT, SLOT_RAM } ChaseSlot;

typedef struct {
    float time_s; /* from the errand's start, rising */
    Pose pose;
} TimedPose;

typedef struct {
    Vec3 at;
    float speed_mps; /* on the way there */
    float wait_s;    /* once there; with none it drives on through */
} DriveStep;

/* What it points to is borrowed until the errand is over. */
typedef struct {
    ErrandKind kind;
    Manner manner;
    float top_mps;  /* 0 leaves it to the driver */
    float seconds;  /* allowed; 0 is no limit. A chase is then done, and the others have failed */
    int start_tick; /* it stands braked until then */

    const Place *place;
    Pose pose;
    float radius_m;

    Entity target; /* anything with a transform */
    ChaseSlot slot;

    const Course *course;
    int laps;
    int level; /* an AiLevel */

    const TimedPose *ghost;
    const DriveStep *steps;
    int count; /* of either */
} Errand;

typedef enum { ERRAND_RUNNING, ERRAND_DONE, ERRAND_FAILED } ErrandState;

typedef struct {
    ErrandKind kind;
    ErrandState state;
    const char *reason; /* of a failure, such as "the car is stuck"; otherwise "" */
    /* In a race, from the start line, so negative on the grid. Otherwise how far it has driven. */
    float progress_m;
} ErrandOutcome;

/* Hands the car to the AI, unless a player drives it. When the errand is over the car stands braked
 * until the next; one that nobody keeps or sits in soon drives off as traffic. */
void errand_give(City *city, Entity car, const Errand *errand);
/* Of the last errand given. It has failed if the car is gone. */
ErrandOutcome errand_outcome(const City *city, Entity car);

/* A driver outside the city, who changes nothing in it: for playing through a player's inputs. */
typedef struct Chauffeur Chauffeur;

Chauffeur *chauffeur_new(const Town *town);
void chauffeur_free(Chauffeur **handle);
void chauffeur_give(Chauffeur *chauffeur, const City *city, const Errand *errand);
/* Once between every two ticks. With no errand running, it brakes to a stand. */
Input chauffeur_drive(Chauffeur *chauffeur, const City *city, Entity car);
ErrandOutcome chauffeur_outcome(const Chauffeur *chauffeur);
