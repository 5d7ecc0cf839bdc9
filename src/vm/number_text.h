/* Lua's numbers to text and back, exactly as a correct C library would, but with no locale, no
 * doubles and no sign on a NaN. */
#pragma once

/* sprintf for a format that is one conversion of a, e, f or g in either case, with any flags and a
 * width and precision below 100. Writes at most 142 bytes for f, and 110 for the others. */
int number_text_format(char *text, const char *format, float value);

/* Writes at most 12 bytes, and returns the length. */
int number_text_integer(char *text, int value);

/* strtof for decimal and hexadecimal numerals. */
float number_text_parse(const char *text, char **end);
