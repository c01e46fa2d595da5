/* Locates the home folder from the library's own address. */
#include "host/home.h"

#include "base/names.h"

#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const struct {
    const char *what, *folder, *extension;
} kinds[] = {
    [BUNDLED_PLUGIN] = {"plugin", "plugins", ".so"},
    [BUNDLED_CONFIG] = {"configuration", "config", ".ini"},
};

bool path_join(const char *folder, const char *name, char path[PATH_MAX]) {
    errno = ENAMETOOLONG;
    bool absolute = name[0] == '/';
    return snprintf(path, PATH_MAX, "%s%s%s", absolute ? "" : folder, absolute ? "" : "/", name) <
           PATH_MAX;
}

static bool find_folder(bundled_kind kind, char folder[PATH_MAX]) {
    const char *chosen = secure_getenv("CONCEPTREE_HOME");
    if (chosen && *chosen)
        return path_join(chosen, kinds[kind].folder, folder);
    Dl_info library;
    char beside[PATH_MAX];
    char installed[PATH_MAX];
    if (!dladdr(kinds, &library) || !realpath(library.dli_fname, beside))
        return false;
    *strrchr(beside, '/') = '\0';
    return (path_join(beside, "conceptree", installed) &&
            path_join(installed, kinds[kind].folder, folder) && access(folder, F_OK) == 0) ||
           path_join(beside, kinds[kind].folder, folder);
}

/* Offers each name in the folder. An exact match, but for case, ends up at distance 0. */
static void offer_names(DIR *listing, bundled_kind kind, suggestion *nearest) {
    for (struct dirent *file = readdir(listing); file; file = readdir(listing)) {
        char *extension = strrchr(file->d_name, '.');
        if (extension && strcmp(extension, kinds[kind].extension) == 0) {
            char name[sizeof file->d_name];
            snprintf(name, sizeof name, "%.*s", (int)(extension - file->d_name), file->d_name);
            suggestion_offer(nearest, name);
        }
    }
}

static bool find_file(bundled_kind kind, const char *folder, const char *name,
                      char path[PATH_MAX]) {
    char file[PATH_MAX];
    return name_is_valid(name) &&
           snprintf(file, sizeof file, "%s/%s%s", folder, name, kinds[kind].extension) < PATH_MAX &&
           realpath(file, path);
}

ctl_status home_find(bundled_kind kind, const char *name, char path[PATH_MAX], ctl_error *error) {
    char folder[PATH_MAX];
    if (!find_folder(kind, folder))
        return fail_errno(error, "cannot find the library's folder");
    if (find_file(kind, folder, name, path))
        return CTL_OK;
    DIR *listing = opendir(folder);
    if (!listing)
        return fail_errno(error, folder);
    suggestion nearest = {.wrong = name};
    offer_names(listing, kind, &nearest);
    closedir(listing);
    if (nearest.distance == 0 && find_file(kind, folder, nearest.best, path))
        return CTL_OK;
    suggestion_report(&nearest, kinds[kind].what, CTL_BAD_CONFIG, error);
    ctl_error unknown = *error;
    return FAIL(error, CTL_BAD_CONFIG, "%s (there is no %s/%s%s)", unknown.message, folder, name,
                kinds[kind].extension);
}

ctl_status home_resolve(bundled_kind kind, const char *name, const char *folder,
                        char path[PATH_MAX], ctl_error *error) {
    if (name_is_valid(name))
        return home_find(kind, name, path, error);
    if (!*name)
        return FAIL(error, CTL_BAD_CONFIG, "the name of the %s is empty", kinds[kind].what);
    char joined[PATH_MAX];
    if (!path_join(folder, name, joined) || !realpath(joined, path))
        return FAIL(error, CTL_BAD_CONFIG, "%s %s: %s", kinds[kind].what,
                    strcmp(folder, ".") == 0 ? name : joined, strerror(errno));
    return CTL_OK;
}
