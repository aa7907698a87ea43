/* A truck's bed, for cargo to lie in. A car is one convex hull, which has no room for a hollow. So
 * the floor and the sides are bodies of their own that keep pace with the truck, and meet nothing
 * but debris. */
#pragma once

#include "game/sim/components/vehicle.h"

typedef enum { BED_FLOOR, BED_CAB, BED_LEFT, BED_RIGHT, BED_TAILGATE, BED_PARTS } BedPart;

typedef struct {
    PhysicsBody *parts[BED_PARTS];
    Vec3 centers[BED_PARTS]; /* in the truck's frame */
} TruckBed;

/* The middle of its floor, in the truck's frame. */
Vec3 truck_bed_middle(const Vehicle *truck);

TruckBed truck_bed_make(Physics *physics, const Vehicle *truck, Pose pose);
void truck_bed_remove(TruckBed *bed, Physics *physics);
/* Before each physics step. A tailgate that has burst open holds nothing in. */
void truck_bed_follow(TruckBed *bed, Physics *physics, const Vehicle *truck, BodyMotion motion);
/* After the truck has been put somewhere else. */
void truck_bed_place(const TruckBed *bed, Physics *physics, Pose pose);
