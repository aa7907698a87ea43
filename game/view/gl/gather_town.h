/* Chooses what a pass draws of a town. */
#pragma once

#include "game/view/gl/gather.h"

void gather_town_ground(const Gathering *gathering, const Landscape *landscape,
                        const GpuPatch *meshes);
void gather_town_sights(const Gathering *gathering, const Landscape *landscape);
