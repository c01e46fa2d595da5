/* Why a model gives a string its label. */
#pragma once

#include "model/model.h"

/* Writes one line, of text or JSON. */
ctl_status explain(context *context, const ctl_model *model, ctl_word word, bool json, buffer *out);
