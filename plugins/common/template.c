/* Fills in the templates of export forms. */
#include "template.h"

#include <inttypes.h>
#include <string.h>

enum { PCRE_MOST_REPEATS = 65535 };

/* PCRE compiles a repeated group to that many copies, and a pattern has 64 KiB in all. Calls to the
 * group take three bytes each, and a long row of them is called in blocks. */
static void write_repeats(ctl_host *host, int64_t count) {
    int64_t block = 1;
    while (block * block < count)
        block++;
    if (count > FEW_REPEATS)
        host->write(host, "((?-2){%" PRId64 "})(?-1){%" PRId64 "}(?-2){%" PRId64 "}", block,
                    count / block - 1, count % block);
    else if (count > 0)
        host->write(host, "(?-1){%" PRId64 "}", count);
}

static void write_letter(const ctl_call *call, const ctl_form *form, char letter, own_letter *own) {
    ctl_host *host = call->host;
    switch (letter) {
    case 't':
        host->write(host, "%s", form->subject);
        break;
    case 'g':
    case 'e':
        host->write(host, "%s", letter == 'g' ? form->gap : form->end);
        break;
    case 'n':
    case 'm':
        host->write(host, "%" PRId64, letter == 'n' ? call->args.n : call->args.m);
        break;
    case 'q':
        host->quote(host, form->language, call->args.text);
        break;
    case 'r':
        write_repeats(host, call->args.n - 1);
        break;
    default:
        if (own)
            own(call, form, letter);
    }
}

int write_template(const ctl_call *call, const ctl_form *form, const templates choices,
                   own_letter *own) {
    const char *at = form->language <= CTL_PYTHON ? choices[form->language] : NULL;
    if (!at || call->args.n > (form->language == CTL_PCRE ? PCRE_MOST_REPEATS : INT32_MAX / 2))
        return 0;
    for (const char *mark = NULL; (mark = strchr(at, '@')); at = mark + 2) {
        call->host->write(call->host, "%.*s", (int)(mark - at), at);
        write_letter(call, form, mark[1], own);
    }
    call->host->write(call->host, "%s", at);
    return 1;
}
