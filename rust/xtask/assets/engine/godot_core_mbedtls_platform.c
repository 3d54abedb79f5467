// Stands in for the file of this name that Debian's source leaves out.
#include "platform.c"
#include "platform_util.c"
