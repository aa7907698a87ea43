/* The JSON routes. */
#pragma once

#include "webd/http/route.h"

extern const Route ACCOUNT_ROUTES[], BOARD_ROUTES[], RUN_ROUTES[];

Handler openapi_get;
