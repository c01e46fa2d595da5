/* Fuzzes files of examples. The first byte chooses the options, and the second the file's name. */
#include "fuzz.h"

static const char *const names[] = {"input.txt", "input.csv", "input.tsv"};
static const char *const options[][4] = {
    {NULL},
    {"format=csv"},
    {"format=tsv", "header=no"},
    {"header=yes", "text_column=text", "label_column=label"},
    {"text_column=2", "label_column=1", "weight_column=3"},
    {"separator=;"},
    {"encoding=latin1"},
    {"encoding=utf-16"},
    {"class=yes=input.txt"},
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return REFUSED;
    const char *const *chosen = options[bytes[0] % CTL_COUNT(options)];
    bool bare = chosen == options[CTL_COUNT(options) - 1];
    const char *name = names[bare ? 0 : bytes[1] % CTL_COUNT(names)];
    write_file(name, bytes + 2, size - 2);
    ctl_error error = {0};
    ctl_data *data = NULL;
    REQUIRE(ctl_data_new(&data, &error) == CTL_OK);
    succeeded(ctl_data_read(data, bare ? NULL : name, chosen, &error), &error);
    REQUIRE(ctl_data_size(data) <= size);
    for (size_t i = 0; ctl_data_note(data, i); i++)
        REQUIRE(strlen(ctl_data_note(data, i)) > 0);
    ctl_data_free(data);
    return 0;
}
