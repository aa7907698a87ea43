/* What an asset means to the simulation, as bytes to hash. */
#pragma once

#include "game/engine/data/assets.h"

/* Appends the values that can change a race, following Refs. Cosmetic fields, fields at their
 * defaults and assets with nothing physical in them add nothing, so neither new paint nor a new
 * optional field changes the result. Nor does any struct of the schema `ignored`, if that is given.
 */
void asset_fingerprint(const void *definition, const Schema *ignored, Buffer *out);
