/* Keeps `cc -Isrc` working in a checkout. The header itself is in include/. */
#include "../include/rollmaze.h"
