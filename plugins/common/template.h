/* Export forms written from templates. In a template, @ and a letter stand for:
 *   @t  the subject         @n, @m  the numbers        @q  the text, as a literal
 *   @g  PCRE's gap          @e      PCRE's end
 *   @r  in PCRE, after a capturing group with none inside: n - 1 more of it
 * Any other letter is the plugin's own. */
#pragma once

#include <conceptree/plugin.h>

enum { FEW_REPEATS = 12 }; /* up to here, @r is no shorter than a plain count */

/* A template for each language; NULL where there is no exact form. */
typedef const char *templates[CTL_PYTHON + 1];

typedef void own_letter(const ctl_call *call, const ctl_form *form, char letter);

/* Answers as ctl_node_type.form does. `own` may be NULL. */
int write_template(const ctl_call *call, const ctl_form *form, const templates choices,
                   own_letter *own);
