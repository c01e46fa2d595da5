/* A predicate: does the string read the same from both ends? */
#include <conceptree/plugin.h>
#include <string.h>

static int test(const ctl_call *call, ctl_word word) {
    (void)call;
    for (size_t at = 0; at < word.bytes; at += ctl_char_size(word.text + at)) {
        size_t size = ctl_char_size(word.text + at);
        if (memcmp(word.text + at, word.text + word.bytes - at - size, size) != 0)
            return 0;
    }
    return 1;
}

static const ctl_node_type type = {
    .name = "PALINDROME", .english = "is a palindrome", .test = test};

CTL_PLUGIN(.name = "palindrome", .types = &type, .type_count = 1);
