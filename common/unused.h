/* For a parameter that only a callback's type demands. */
#pragma once

#define UNUSED __attribute__((unused))
