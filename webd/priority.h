/* Keeping background work out of the event threads' way. */
#pragma once

/* Names the calling thread and lowers its priority, which its child processes inherit. */
void thread_enter_background(const char *name);
