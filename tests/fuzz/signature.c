/* Fuzzes the signatures of foreign functions. Nothing is bound or called. */
#include "fuzz.h"

#include "ffi/signature.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = terminated(bytes, size);
    signature parsed;
    size_t fault_at = 0;
    const char *fault = signature_parse(text, &parsed, &fault_at);
    REQUIRE(fault ? fault_at <= strlen(text) : parsed.result && parsed.count <= ARGUMENT_LIMIT);
    for (size_t i = 0; !fault && i < parsed.count; i++) {
        const argument *argument = &parsed.arguments[i];
        size_t start = (size_t)argument->value;
        if (argument->kind == ARG_INTEGER)
            REQUIRE(type_holds(argument->type, argument->value));
        if (argument->kind == ARG_TEXT)
            REQUIRE(start < sizeof parsed.constants &&
                    memchr(parsed.constants + start, 0, sizeof parsed.constants - start));
    }
    free(text);
    return 0;
}
