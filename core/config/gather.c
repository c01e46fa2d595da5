/* Follows `extends`, parses the caller's settings, and checks the sections and keys that the host
 * itself defines. */
#include "config/gather.h"

#include "base/buffer.h"
#include "base/names.h"
#include "base/word.h"
#include "config/ini_file.h"
#include "host/home.h"

enum { EXTENDS_LIMIT = 64 };

/* Sections without keys here have theirs checked by whoever reads them. */
static const struct {
    const char *name;
    bool named;
    const char *keys[3];
} sections[] = {
    {"config", false, {"extends"}},         {"learn", false, {0}},    {"plugins", false, {"load"}},
    {"vocabulary", false, {"use", "drop"}}, {"predicate", true, {0}}, {"filter", true, {0}},
};

/* The files that extend the one being read. */
typedef struct chain {
    const char *path;
    const struct chain *outer;
} chain;

typedef struct gathering {
    arena *arena;
    entry_list *entries;
    unsigned level;
    ctl_error *error;
} gathering;

bool entry_is(const entry *entry, const char *section, const char *key) {
    return entry->key && name_equal(entry->section, section) && name_equal(entry->key, key);
}

static ctl_status check_known(const entry *entry, ctl_error *error) {
    suggestion section = {.wrong = entry->section};
    for (size_t i = 0; i < CTL_COUNT(sections); i++) {
        suggestion_offer(&section, sections[i].name);
        if (!name_equal(entry->section, sections[i].name))
            continue;
        if (sections[i].named ? !name_is_valid(entry->name) : *entry->name)
            return FAIL(error, CTL_BAD_CONFIG, "[%s] %s", sections[i].name,
                        sections[i].named ? "needs a name of letters, digits and underscores"
                                          : "takes no name");
        suggestion key = {.wrong = entry->key};
        for (const char *const *known = sections[i].keys; entry->key && *known; known++)
            suggestion_offer(&key, *known);
        return key.distance ? fail_unknown(&key, "key", CTL_BAD_CONFIG, error) : CTL_OK;
    }
    return fail_unknown(&section, "section", CTL_BAD_CONFIG, error);
}

static ctl_status check_once(const entry_list *file, size_t index, ctl_error *error) {
    const entry *entry = &file->at[index];
    if (!entry->key || name_equal(entry->section, "plugins") ||
        name_equal(entry->section, "vocabulary"))
        return CTL_OK;
    for (const struct entry *earlier = file->at; earlier < entry; earlier++)
        if (entry_is(earlier, entry->section, entry->key) && name_equal(earlier->name, entry->name))
            return FAIL(error, CTL_BAD_CONFIG,
                        "%s was already given at %s (an indented line repeats the key above it)",
                        entry->key, earlier->place);
    return CTL_OK;
}

static ctl_status gather_file(gathering *gathering, const char *name, const char *folder,
                              const chain *outer);

static ctl_status add_entries(gathering *gathering, const entry_list *file, const chain *chain) {
    ctl_error *error = gathering->error;
    for (size_t i = 0; i < file->count; i++) {
        const entry *entry = &file->at[i];
        TRY_ENTRY(entry, error, check_known(entry, error));
        TRY_ENTRY(entry, error, check_once(file, i, error));
        if (entry_is(entry, "config", "extends"))
            TRY_ENTRY(entry, error, gather_file(gathering, entry->value, entry->folder, chain));
    }
    for (size_t i = 0; i < file->count; i++) {
        file->at[i].level = gathering->level;
        TRY(allocated(VEC_PUSH(*gathering->entries, file->at[i]), error));
    }
    gathering->level++;
    return CTL_OK;
}

static ctl_status gather_file(gathering *gathering, const char *name, const char *folder,
                              const chain *outer) {
    char path[PATH_MAX];
    TRY(home_resolve(BUNDLED_CONFIG, name, folder, path, gathering->error));
    unsigned depth = 0;
    for (const chain *link = outer; link; link = link->outer, depth++)
        if (strcmp(link->path, path) == 0)
            return FAIL(gathering->error, CTL_BAD_CONFIG, "a cycle in extends leads back to %s",
                        path);
    if (depth > EXTENDS_LIMIT)
        return FAIL(gathering->error, CTL_BAD_CONFIG, "extends goes past the limit of %d files",
                    EXTENDS_LIMIT);
    entry_list file = {0};
    ctl_status status = ini_read(path, gathering->arena, &file, gathering->error);
    if (status == CTL_OK)
        status = add_entries(gathering, &file, &(chain){path, outer});
    free(file.at);
    return status;
}

static ctl_status gather_setting(gathering *gathering, const char *setting) {
    ctl_error *error = gathering->error;
    entry entry = {.folder = ".", .level = gathering->level, .from_caller = true};
    entry.place = arena_string(gathering->arena, setting);
    TRY(allocated(entry.place, error));
    const char *equals = strchr(setting, '=');
    const char *dot = equals ? memrchr(setting, '.', (size_t)(equals - setting)) : NULL;
    if (!dot)
        return FAIL(error, CTL_BAD_ARGUMENT, "expected SECTION.KEY=VALUE, not '%.80s'", setting);
    TRY(ini_split_title(setting, (size_t)(dot - setting), gathering->arena, &entry, error));
    buffer room = {0};
    ctl_word value;
    ctl_status status = word_make(equals + 1, strlen(equals + 1), &room, &value, error);
    entry.value = status ? NULL : arena_text(gathering->arena, value.text, value.bytes);
    buffer_free(&room);
    TRY_ENTRY(&entry, error, status);
    entry.key = arena_text(gathering->arena, dot + 1, (size_t)(equals - dot - 1));
    TRY(allocated(entry.key && entry.value, error));
    TRY_ENTRY(&entry, error, check_known(&entry, error));
    if (entry_is(&entry, "config", "extends"))
        return FAIL(error, CTL_BAD_ARGUMENT, "only a file can extend a configuration");
    return allocated(VEC_PUSH(*gathering->entries, entry), error);
}

ctl_status gather_entries(const char *name, const char *const *settings, arena *arena,
                          entry_list *entries, ctl_error *error) {
    gathering gathering = {arena, entries, 0, error};
    TRY(gather_file(&gathering, name, ".", NULL));
    for (; settings && *settings; settings++)
        TRY(gather_setting(&gathering, *settings));
    return CTL_OK;
}
