/* Which simulation this is. */
#pragma once

/* Raise this with any change to the code that makes the same inputs give another race. It is part
 * of every board's rules id, so raising it opens new boards and archives the old ones. */
enum { SIMULATION_VERSION = 2 };
