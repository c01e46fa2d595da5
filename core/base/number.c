/* Keeps the program's locale out of numbers. */
#include "base/number.h"

#include <locale.h>
#include <math.h>
#include <string.h>
#include <time.h>

ctl_status number_parse(const char *text, double *number, ctl_error *error) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    TRY(allocated(plain, error));
    char *end = NULL;
    *number = strtod_l(text, &end, plain);
    freelocale(plain);
    if (end == text || *end || strpbrk(text, "xX") || !isfinite(*number))
        return FAIL(error, CTL_BAD_INPUT, "'%.80s' is not a number", text);
    return CTL_OK;
}

void number_write(buffer *out, double number, int decimals) {
    double scale = pow(10, decimals);
    double scaled = round(fabs(number) * scale);
    buffer_printf(out, "%s%.0f", number < 0 && scaled > 0 ? "-" : "", floor(scaled / scale));
    if (decimals > 0)
        buffer_printf(out, ".%0*.0f", decimals, fmod(scaled, scale));
}

void number_write_percent(buffer *out, double share) {
    double percent = share * 100;
    number_write(out, share > 0 && share < 1 ? fmin(fmax(percent, 0.1), 99.9) : percent, 1);
    buffer_puts(out, "%");
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
