/* A PCRE2 pattern in an exported Python module. */
#pragma once

#include <conceptree/plugin.h>

/* Answers as ctl_node_type.form does. `options` are those that the pattern is compiled with. */
int write_python(ctl_host *host, const ctl_form *form, const char *pattern, uint32_t options);
