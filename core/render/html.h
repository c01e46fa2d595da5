/* What the pages share: their frame and style, and the escaping of text. A page has no script and
 * fetches nothing, and its style reaches only what is inside its own element. */
#pragma once

#include "base/buffer.h"

void html_open(buffer *out, const char *title);
void html_close(buffer *out);

/* Writes text so that it stays text, in an element or a quoted attribute. */
void html_text(buffer *out, const char *text);
/* Writes an element that holds the text of `content`, and frees that. */
void html_element(buffer *out, const char *tag, const char *class, buffer *content);

/* Starts a part of the page that the reader can fold. End it with html_end_section. */
void html_section(buffer *out, const char *title, bool unfolded);
void html_end_section(buffer *out);
