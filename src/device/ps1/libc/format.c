#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Counts every character, and stores those that fit. */
typedef struct Output {
    char *text;
    size_t size, length;
} Output;

typedef struct Conversion {
    bool left, zeros, alternate, plus, space;
    int width;
    int precision; /* negative if absent */
    int bits;
    char letter;
} Conversion;

static void put_repeated(Output *output, char character, int count)
{
    for (; count > 0; count--, output->length++) {
        if (output->length + 1 < output->size) {
            output->text[output->length] = character;
        }
    }
}

static void put_text(Output *output, const char *text, int length)
{
    for (int i = 0; i < length; i++) {
        put_repeated(output, text[i], 1);
    }
}

static void put_field(Output *output, const Conversion *conversion, const char *prefix, int zeros,
                      const char *text, int length)
{
    int prefix_length = (int)strlen(prefix);
    int padding = conversion->width - prefix_length - zeros - length;
    bool pad_with_zeros = conversion->zeros && conversion->precision < 0 && !conversion->left;
    put_repeated(output, ' ', conversion->left || pad_with_zeros ? 0 : padding);
    put_text(output, prefix, prefix_length);
    put_repeated(output, '0', zeros + (pad_with_zeros && padding > 0 ? padding : 0));
    put_text(output, text, length);
    put_repeated(output, ' ', conversion->left ? padding : 0);
}

static void put_string(Output *output, const Conversion *conversion, const char *text)
{
    int length = 0;
    while (length != conversion->precision && text[length] != '\0') {
        length++;
    }
    put_field(output, conversion, "", 0, text, length);
}

static void put_digits(Output *output, const Conversion *conversion, const char *prefix,
                       uint64_t value)
{
    char letter = conversion->letter;
    uint32_t base = letter == 'x' || letter == 'X' ? 16 : letter == 'o' ? 8 : 10;
    const char *alphabet = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    if (conversion->alternate && base == 16 && value != 0) {
        prefix = letter == 'X' ? "0X" : "0x";
    }

    char digits[22];
    char *end = digits + sizeof digits, *first = end;
    for (; value > UINT32_MAX; value /= base) {
        *--first = alphabet[value % base];
    }
    for (uint32_t rest = (uint32_t)value; rest != 0; rest /= base) {
        *--first = alphabet[rest % base];
    }

    int length = (int)(end - first);
    int zeros = (conversion->precision < 0 ? 1 : conversion->precision) - length;
    int fewest_zeros = conversion->alternate && base == 8 ? 1 : 0;
    put_field(output, conversion, prefix, zeros > fewest_zeros ? zeros : fewest_zeros, first,
              length);
}

static void put_integer(Output *output, const Conversion *conversion, va_list *arguments)
{
    uint64_t value =
        conversion->bits == 64 ? va_arg(*arguments, uint64_t) : va_arg(*arguments, uint32_t);
    uint64_t mask = UINT64_MAX >> (64 - conversion->bits);
    const char *sign = "";
    if (conversion->letter == 'd' || conversion->letter == 'i') {
        bool negative = (value & mask) > mask / 2;
        sign = negative ? "-" : conversion->plus ? "+" : conversion->space ? " " : "";
        value = negative ? -value : value;
    }
    put_digits(output, conversion, sign, value & mask);
}

static int take_count(const char **format, va_list *arguments)
{
    if (**format == '*') {
        ++*format;
        return va_arg(*arguments, int);
    }
    int count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format) {
        count = count * 10 + (**format - '0');
    }
    return count;
}

/* Reads from after the percent sign, and returns where the letter is. */
static const char *parse_conversion(const char *format, Conversion *conversion, va_list *arguments)
{
    *conversion = (Conversion){.precision = -1, .bits = 32};
    for (const char *end = format + strspn(format, "-0#+ "); format != end; format++) {
        conversion->left |= *format == '-';
        conversion->zeros |= *format == '0';
        conversion->alternate |= *format == '#';
        conversion->plus |= *format == '+';
        conversion->space |= *format == ' ';
    }
    conversion->width = take_count(&format, arguments);
    if (conversion->width < 0) {
        conversion->left = true;
        conversion->width = -conversion->width;
    }
    if (*format == '.') {
        format++;
        conversion->precision = take_count(&format, arguments);
    }
    for (; *format == 'h' || *format == 'l' || *format == 'z'; format++) {
        if (*format == 'h') {
            conversion->bits = format[-1] == 'h' ? 8 : 16;
        } else if (format[-1] == 'l') {
            conversion->bits = 64;
        }
    }
    conversion->letter = *format;
    return format;
}

static void put_conversion(Output *output, const Conversion *conversion, va_list *arguments)
{
    if (conversion->letter == '%') {
        put_repeated(output, '%', 1);
    } else if (conversion->letter == 's') {
        put_string(output, conversion, va_arg(*arguments, const char *));
    } else if (conversion->letter == 'c') {
        char character = (char)va_arg(*arguments, int);
        put_field(output, conversion, "", 0, &character, 1);
    } else {
        put_integer(output, conversion, arguments);
    }
}

int vsnprintf(char *restrict text, size_t size, const char *restrict format, va_list arguments)
{
    Output output = {text, size, 0};
    va_list rest;
    va_copy(rest, arguments);
    for (const char *next = format; *next != '\0'; next++) {
        if (*next != '%') {
            put_repeated(&output, *next, 1);
            continue;
        }
        Conversion conversion;
        next = parse_conversion(next + 1, &conversion, &rest);
        if (*next == '\0') {
            break;
        }
        put_conversion(&output, &conversion, &rest);
    }
    va_end(rest);
    if (size != 0) {
        text[output.length < size ? output.length : size - 1] = '\0';
    }
    return (int)output.length;
}

int snprintf(char *restrict text, size_t size, const char *restrict format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}
