/* Text for a terminal. */
#ifndef FORMATS_TERMINAL_H
#define FORMATS_TERMINAL_H

#include <stdio.h>

/* Turns colour on if `output`, as for -o, is a terminal, and not under NO_COLOR. */
void choose_colour(const char *output);

/* With an SGR style such as "1;31", or as it is without colour. */
const char *styled(const char *style, const char *text);

/* Wrapped, with the label in its indent. Writes nothing for a text that is NULL or empty. */
void write_paragraph(FILE *file, int indent, const char *label, const char *text);

#endif
