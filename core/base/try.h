/* Passing a failure up. */
#pragma once

#include <conceptree/conceptree.h>

/* Returns from the calling function if `call` fails. Whoever owns resources frees them a level up,
 * so a function that uses TRY has nothing to clean. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        ctl_status tried = (call);                                                                 \
        if (tried != CTL_OK)                                                                       \
            return tried;                                                                          \
    } while (0)
