/* A pattern that surely means the same in Python's `re` goes there. Any other is run by PCRE2
 * itself, through ctypes. */
#include "python.h"

#include <string.h>

#define PUNCTUATION "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ "

static const char through_ctypes[] =
    "import ctypes\n"
    "import ctypes.util\n"
    "import functools\n\n"
    "_PCRE2 = ctypes.CDLL(ctypes.util.find_library('pcre2-8') or 'libpcre2-8.so.0')\n"
    "_PCRE2.pcre2_compile_8.restype = ctypes.c_void_p\n"
    "_PCRE2.pcre2_match_data_create_8.restype = ctypes.c_void_p\n"
    "_PCRE2.pcre2_get_ovector_pointer_8.restype = ctypes.POINTER(ctypes.c_size_t)\n\n\n"
    "@functools.lru_cache(maxsize=None)\n"
    "def _pcre2_compile(pattern, options):\n"
    "    source, error, offset = pattern.encode(), ctypes.c_int(), ctypes.c_size_t()\n"
    "    code = _PCRE2.pcre2_compile_8(source, ctypes.c_size_t(len(source)), "
    "ctypes.c_uint32(options),\n"
    "                                  ctypes.byref(error), ctypes.byref(offset), None)\n"
    "    if not code:\n"
    "        raise ValueError('PCRE2 error %d in %r' % (error.value, pattern))\n"
    "    return ctypes.c_void_p(code)\n\n\n"
    "def _pcre2_cut(pattern, options, t):\n"
    "    \"\"\"The text without the first match, or None if there is no match.\"\"\"\n"
    "    code, data = _pcre2_compile(pattern, options), t.encode()\n"
    "    match = ctypes.c_void_p(_PCRE2.pcre2_match_data_create_8(1, None))\n"
    "    try:\n"
    "        result = _PCRE2.pcre2_match_8(code, data, ctypes.c_size_t(len(data)),\n"
    "                                      ctypes.c_size_t(0), 0, match, None)\n"
    "        if result < -1:\n"
    "            raise ValueError('PCRE2 error %d in %r' % (result, pattern))\n"
    "        span = _PCRE2.pcre2_get_ovector_pointer_8(match)\n"
    "        return (data[:span[0]] + data[span[1]:]).decode() if result >= 0 else None\n"
    "    finally:\n"
    "        _PCRE2.pcre2_match_data_free_8(match)\n";

/* Each of these gives the size of what starts at `at`, or 0 if the engines might differ on it. */

static size_t escape_size(const char *at) {
    return at[1] && strchr(PUNCTUATION "nrt", at[1]) ? 2 : 0;
}

static size_t class_size(const char *at) {
    size_t size = 1 + (at[1] == '^');
    if (at[size] == ']' || strchr(":.=", at[1]))
        return 0;
    while (at[size] != ']') {
        char next = at[size];
        if (!next || next == '[' || (strchr("-&~|", next) && at[size + 1] == next) ||
            (next == '\\' && !escape_size(at + size)))
            return 0;
        size += next == '\\' ? 2 : 1;
    }
    return size + 1;
}

static size_t quantifier_size(const char *at) {
    size_t size = 1;
    if (*at == '{') {
        size += strspn(at + 1, "0123456789,");
        if (size == 1 || at[1] == ',' || at[size++] != '}')
            return 0;
    }
    size += at[size] == '?';
    return at[size] && strchr("*+?{", at[size]) ? 0 : size;
}

static size_t item_size(const char *at) {
    if (*at == '\\')
        return escape_size(at);
    if (*at == '[')
        return class_size(at);
    if (*at == '(')
        return strncmp(at, "(?:", 3) == 0 ? 3 : at[1] != '?' && at[1] != '*';
    if (*at == ')') /* the engines differ on repeating a group that matched nothing */
        return !at[1] || !strchr("*+{", at[1]);
    return strchr("*+?{", *at) ? quantifier_size(at) : 1;
}

/* Copies the pattern with \Z for $. False unless all of it means the same in `re`. */
static bool translate(const char *pattern, char *copy) {
    for (size_t size = 0; *pattern; pattern += size) {
        size = item_size(pattern);
        if (size == 0)
            return false;
        copy = *pattern == '$' ? mempcpy(copy, "\\Z", 2) : mempcpy(copy, pattern, size);
    }
    return true;
}

int write_python(ctl_host *host, const ctl_form *form, const char *pattern, uint32_t options) {
    char *copy = host->scratch(host, strlen(pattern) + 1, 2);
    if (!copy)
        return CTL_FAILED;
    if (translate(pattern, copy)) {
        host->write(host, form->trim ? "re.sub(" : "re.search(");
        host->quote(host, CTL_PYTHON, ctl_word_of(copy, strlen(copy)));
        host->write(host, form->trim ? ", '', %s, count=1)" : ", %s)", form->subject);
        return 1;
    }
    host->define(host, through_ctypes);
    host->write(host, "_pcre2_cut(");
    host->quote(host, CTL_PYTHON, ctl_word_of(pattern, strlen(pattern)));
    host->write(host, ", %#x, %s)%s", options, form->subject, form->trim ? "" : " is not None");
    return 1;
}
