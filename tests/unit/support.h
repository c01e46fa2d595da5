/* What the unit tests share. */
#pragma once

#include "base/buffer.h"
#include "base/random.h"

#include <setjmp.h>

#include <cmocka.h>

/* The error that the call in ASSERT_OK must be given. */
extern ctl_error test_error;

#define ASSERT_OK(call) assert_succeeded(call, #call)
void assert_succeeded(ctl_status status, const char *call);
void assert_contains(const char *text, const char *part);

/* Opens a configuration with a NULL-terminated list of settings. */
ctl_config *open_config(const char *name, ...);
/* The model's rules, as `ctl show` prints them. Free it. */
char *rules_of(const ctl_model *model);
