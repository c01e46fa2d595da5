/* Fuzzes saved models, which name their own node types. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size == 0 || bytes[0] != '{')
        return REFUSED;
    use_model(bytes, size, NULL);
    return 0;
}
