/* Any text as the text of a page or of a C file. */
#ifndef FORMATS_MARKUP_H
#define FORMATS_MARKUP_H

#include "base/text.h"

/* `pairs` has each text that is to be replaced, and then its replacement. */
const char *escaped(const char *text, struct words pairs);

/* For HTML and XML, in an element or in an attribute. */
const char *markup_escaped(const char *text);
const char *markdown_escaped(const char *text);

/* A quoted string that is also safe inside a comment. */
void write_c_string(FILE *file, const char *text, size_t length);

#endif
