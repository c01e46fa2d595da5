/* Decimal numbers, read and written the same way in every locale. */
#pragma once

#include "base/buffer.h"

/* Reads a whole string as one finite number. */
ctl_status number_parse(const char *text, double *number, ctl_error *error);
/* Writes a number with a fixed count of decimals, 9 at most. */
void number_write(buffer *out, double number, int decimals);
/* Writes a share from 0 to 1 as "98.4%". Only 0 and 1 print as 0.0% and 100.0%. */
void number_write_percent(buffer *out, double share);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);
