/* Turns the text of a saved model into JSON. */
#pragma once

#include "base/json.h"

/* `text` is NUL-terminated. Repeated keys are refused. */
ctl_status parse_json(const char *text, size_t bytes, json_t **object, ctl_error *error);
