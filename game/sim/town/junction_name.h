/* How streets, and the routes of street races, name a town's junctions. */
#pragma once

#include "common/fields/fields.h"

typedef char JunctionName[NAME_BYTES];
typedef LIST(JunctionName) JunctionNames;

#define JUNCTION_NAME_ITEM ITEM(JunctionName, FIELD_TEXT, .required = true)
