/* `kerbside photo`: pictures of cars and models, for those who make them. */
#pragma once

/* Takes the arguments from "photo" on, and gives the exit status. */
int photo_command(int argc, char **argv);
