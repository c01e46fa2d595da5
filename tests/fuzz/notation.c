/* Fuzzes rule lists, as `ctl show` prints them. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static ctl_config *config; /* opening it takes far longer than a run */
    const char *const settings[] = {"predicate.ticket.plugin=regex",
                                    "predicate.ticket.pattern=^[A-Z]+-[0-9]+",
                                    "predicate.ticket.trim=on", NULL};
    ctl_error error;
    REQUIRE(config || ctl_config_open("general", settings, NULL, &config, &error) == CTL_OK);
    use_model(bytes, size, config);
    return 0;
}
