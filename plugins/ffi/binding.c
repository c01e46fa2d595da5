/* Loads a function and calls it through libffi. */
#include "binding.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <string.h>
#include <utf8proc.h>

typedef union slot {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    const void *pointer;
    ffi_arg widened; /* libffi writes a whole register for a result of any smaller size */
} slot;

static ffi_type *ffi_type_of(const c_type *type) {
    if (type->kind == C_POINTER)
        return &ffi_type_pointer;
    if (type->size == 1)
        return type->is_signed ? &ffi_type_sint8 : &ffi_type_uint8;
    if (type->size == 2)
        return type->is_signed ? &ffi_type_sint16 : &ffi_type_uint16;
    if (type->size == 4)
        return type->is_signed ? &ffi_type_sint32 : &ffi_type_uint32;
    return type->is_signed ? &ffi_type_sint64 : &ffi_type_uint64;
}

/* A thread's variable lies in no library. A function chosen at load time may have no entry. */
static bool is_variable(void *address) {
    Dl_info info;
    const ElfW(Sym) *entry = NULL;
    return !dladdr1(address, &info, (void **)&entry, RTLD_DL_SYMENT) ||
           (entry && ELF64_ST_TYPE(entry->st_info) == STT_OBJECT);
}

int binding_open(binding *binding, ctl_host *host, const char *library, const char *symbol) {
    const signature *signature = &binding->signature;
    binding->library = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    if (!binding->library)
        return host->fail(host, "cannot load the library: %s", dlerror());
    void *address = dlsym(binding->library, symbol);
    if (!address)
        return host->fail(host, "%s has no symbol '%s'", library, symbol);
    if (is_variable(address))
        return host->fail(host, "the symbol '%s' is a variable, not a function", symbol);
    memcpy(&binding->function, &address, sizeof address);

    binding->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!binding->locale)
        return host->fail(host, "cannot load the locale C.UTF-8, in which functions are called: %s",
                          strerror(errno));
    for (size_t i = 0; i < signature->count; i++)
        binding->types[i] = ffi_type_of(signature->arguments[i].type);
    if (ffi_prep_cif(&binding->cif, FFI_DEFAULT_ABI, (unsigned)signature->count,
                     ffi_type_of(signature->result), binding->types) != FFI_OK)
        return host->fail(host, "libffi cannot call a function of this signature");
    return 0;
}

void binding_close(binding *binding) {
    if (binding->locale)
        freelocale(binding->locale);
    if (binding->library)
        dlclose(binding->library);
}

static int64_t code_of(ctl_word character) {
    int32_t code = -1;
    utf8proc_iterate((const uint8_t *)character.text, (utf8proc_ssize_t)character.bytes, &code);
    return code;
}

static int put_integer(slot *slot, const c_type *type, int64_t value) {
    if (type->size == 1)
        slot->u8 = (uint8_t)value;
    else if (type->size == 2)
        slot->u16 = (uint16_t)value;
    else if (type->size == 4)
        slot->u32 = (uint32_t)value;
    else
        slot->u64 = (uint64_t)value;
    return 1;
}

/* A model file can hold any argument, but the function is promised the stated range. */
static int put_searched(slot *slot, const c_type *type, int64_t value, range range,
                        ctl_host *host) {
    if (value < range.min || value > range.max)
        return host->fail(host, "its argument is outside the range in its signature");
    return put_integer(slot, type, value);
}

/* Returns as binding_call does. */
static int put_argument(slot *slot, const signature *signature, const argument *arg,
                        const ctl_call *call, ctl_word word) {
    ctl_host *host = call->host;
    switch (arg->kind) {
    case ARG_STRING: {
        char *copy = host->scratch(host, word.bytes + 1, 1);
        slot->pointer = copy ? memcpy(copy, word.text, word.bytes) : NULL;
        return copy ? 1 : CTL_FAILED;
    }
    case ARG_CHARACTER:
        return (word.bytes == 1 || arg->type->kind == C_WIDE_CHAR) &&
               put_integer(slot, arg->type, code_of(word));
    case ARG_LENGTH:
        if (!type_holds(arg->type, (int64_t)word.bytes))
            return host->fail(host, "a length of %zu does not fit %s", word.bytes, arg->type->name);
        return put_integer(slot, arg->type, (int64_t)word.bytes);
    case ARG_SEARCHED_INTEGER:
        return put_searched(slot, arg->type, call->args.n, signature->numbers, host);
    case ARG_SEARCHED_CHARACTER:
        return put_searched(slot, arg->type, code_of(call->args.text), signature->characters, host);
    case ARG_INTEGER:
        return put_integer(slot, arg->type, arg->value);
    default:
        slot->pointer = arg->kind == ARG_TEXT ? signature->constants + arg->value : NULL;
        return 1;
    }
}

static int64_t result_of(const slot *slot, const c_type *type) {
    if (type->kind == C_POINTER)
        return slot->pointer != NULL;
    if (type->size < sizeof slot->u64)
        return type->is_signed ? (int64_t)(ffi_sarg)slot->widened : (int64_t)slot->widened;
    return type->is_signed || slot->u64 < INT64_MAX ? (int64_t)slot->u64 : INT64_MAX;
}

int binding_call(const binding *binding, const ctl_call *call, ctl_word word, int64_t *result) {
    const signature *signature = &binding->signature;
    slot slots[ARGUMENT_LIMIT];
    void *values[ARGUMENT_LIMIT];
    for (size_t i = 0; i < signature->count; i++) {
        int status = put_argument(&slots[i], signature, &signature->arguments[i], call, word);
        if (status != 1)
            return status;
        values[i] = &slots[i];
    }
    /* Words are UTF-8, and a model must not depend on the locale of the program that runs it. */
    locale_t outer = uselocale(binding->locale);
    slot returned = {.u64 = 0};
    ffi_call((ffi_cif *)&binding->cif, binding->function, &returned, values);
    uselocale(outer);
    *result = result_of(&returned, signature->result);
    return 1;
}
