/* kerbside-webd admin: sends one command to the running daemon and prints its result. */
#pragma once

/* argv[0] is "admin". Gives the exit status. */
int admin_main(int argc, char **argv);
