/* Paths in English. A reading completes "the string ...". */
#pragma once

#include "model/path.h"

void english_path(buffer *out, path path);
/* One step, as a statement about the residual that it sees. */
void english_step(buffer *out, const step *step);
