#include <string.h>

#include "vm/decimal.h"
#include "vm/float_parts.h"
#include "vm/number_text.h"

typedef struct Style {
    bool left, zeros, alternate, plus, space, capitals;
    int width;
    int precision; /* negative if absent */
    char letter;   /* in lower case */
} Style;

static int take_count(const char **format)
{
    int count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format) {
        count = count * 10 + (**format - '0');
    }
    return count;
}

static Style parse_style(const char *format)
{
    Style style = {.precision = -1};
    for (format++; *format <= '0' && *format != '.'; format++) {
        style.left |= *format == '-';
        style.zeros |= *format == '0';
        style.alternate |= *format == '#';
        style.plus |= *format == '+';
        style.space |= *format == ' ';
    }
    style.width = take_count(&format);
    if (*format == '.') {
        format++;
        style.precision = take_count(&format);
    }
    style.capitals = *format < 'a';
    style.letter = (char)(*format | ('a' - 'A'));
    return style;
}

int number_text_integer(char *text, int value)
{
    char digits[10];
    int count = 0, length = 0;
    unsigned rest = value < 0 ? -(unsigned)value : (unsigned)value;
    do {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest != 0);
    if (value < 0) {
        text[length++] = '-';
    }
    while (count > 0) {
        text[length++] = digits[--count];
    }
    text[length] = '\0';
    return length;
}

/* Each of these returns the end of what it wrote. */

static char *put_exponent(char *out, char letter, int exponent)
{
    int size = exponent < 0 ? -exponent : exponent;
    *out++ = letter;
    *out++ = exponent < 0 ? '-' : '+';
    if (letter == 'e' && size < 10) {
        *out++ = '0';
    }
    return out + number_text_integer(out, size);
}

/* Writes the digits before index `point`, and `places` more. */
static char *put_digits(char *out, const Style *style, const Decimal *decimal, int point,
                        int places)
{
    for (int i = point > 0 ? 0 : point - 1; i < point + places; i++) {
        *out++ = (char)('0' + decimal_digit(decimal, i));
        if (i == point - 1 && (places > 0 || style->alternate)) {
            *out++ = '.';
        }
    }
    return out;
}

static char *put_decimal(char *out, const Style *style, FloatParts parts)
{
    Decimal decimal;
    decimal_expand(&decimal, parts.digits, parts.exponent);
    int places = style->precision < 0 ? 6 : style->precision;
    bool scientific = style->letter == 'e';
    if (style->letter == 'g') {
        int significant = places > 0 ? places : 1;
        decimal_round(&decimal, significant);
        scientific = decimal.point < -3 || decimal.point > significant;
        places =
            (style->alternate ? significant : decimal.count) - (scientific ? 1 : decimal.point);
        places = places > 0 ? places : 0;
    } else {
        decimal_round(&decimal, places + (scientific ? 1 : decimal.point));
    }
    out = put_digits(out, style, &decimal, scientific ? 1 : decimal.point, places);
    return scientific ? put_exponent(out, 'e', decimal.point - 1) : out;
}

static char *put_hexadecimal(char *out, const Style *style, FloatParts parts)
{
    uint32_t digits = parts.digits >> 3; /* one digit before the point, and seven after */
    int places = style->precision;
    if (places < 0) {
        for (places = 0; digits << 4 << 4 * places != 0;) {
            places++;
        }
    } else if (places < 7) {
        uint32_t unit = 1U << (28 - 4 * places);
        digits = (digits + unit / 2 - ((digits & unit) == 0)) & -unit;
    }
    for (int i = 0; i <= places; i++, digits <<= 4) {
        *out++ = "0123456789abcdef"[digits >> 28];
        if (i == 0 && (places > 0 || style->alternate)) {
            *out++ = '.';
        }
    }
    return put_exponent(out, 'p', parts.digits != 0 ? parts.exponent + 31 : 0);
}

/* Widens the `length` bytes of `text`, of which the first `prefix` go before any zeros. */
static int pad(char *text, const Style *style, int prefix, int length)
{
    if (length >= style->width) {
        return length;
    }
    int padding = style->width - length;
    int at = style->left ? length : style->zeros ? prefix : 0;
    memmove(text + at + padding, text + at, (size_t)(length - at));
    memset(text + at, style->zeros && !style->left ? '0' : ' ', (size_t)padding);
    return style->width;
}

int number_text_format(char *text, const char *format, float value)
{
    Style style = parse_style(format);
    uint32_t magnitude = float_magnitude(value);
    char *out = text;
    if (float_is_negative(value) && magnitude <= FLOAT_INFINITY) {
        *out++ = '-';
    } else if (style.plus || style.space) {
        *out++ = style.plus ? '+' : ' ';
    }
    if (style.letter == 'a' && magnitude < FLOAT_INFINITY) {
        *out++ = '0';
        *out++ = 'x';
    }
    int prefix = (int)(out - text);

    if (magnitude >= FLOAT_INFINITY) {
        memcpy(out, magnitude == FLOAT_INFINITY ? "inf" : "nan", sizeof "inf");
        out += strlen("inf");
        style.zeros = false;
    } else {
        out = (style.letter == 'a' ? put_hexadecimal : put_decimal)(out, &style,
                                                                    float_split(magnitude));
    }
    for (char *letter = text; style.capitals && letter != out; letter++) {
        *letter = (char)(*letter >= 'a' ? *letter - ('a' - 'A') : *letter);
    }
    int length = pad(text, &style, prefix, (int)(out - text));
    text[length] = '\0';
    return length;
}
