/* The library's version, which the build defines. */
#include <conceptree/conceptree.h>

const char *ctl_version(void) {
    return CTL_VERSION;
}
