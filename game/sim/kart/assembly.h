/* Puts a kart together from its driver's and its parts' models. Those stand in one frame, with its
 * origin on the road under the kart's middle; only a wheel has its origin at its hub. */
#pragma once

#include "game/sim/kart/posture.h"
#include "game/sim/snapshot.h"

enum { MAX_KART_DRAWABLES = KART_SLOTS + KART_WHEELS };

/* The poses are in the frame of the kart's body, where the road is at `ground_z`. The chassis comes
 * first. What has no model is left out. Returns how many there are. */
int kart_assemble(const Character *character, const KartBuild *build, const KartPosture *posture,
                  float ground_z, Drawable out[MAX_KART_DRAWABLES]);

/* Adds the entity's kart as it is now. */
void kart_add_drawables(Snapshot *snapshot, const Sim *sim, Entity entity);
