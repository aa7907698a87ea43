/* GET /metrics, in Prometheus's text format. */
#pragma once

#include "webd/http/route.h"

Handler metrics_get;
