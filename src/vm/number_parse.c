#include <string.h>

#include "vm/decimal.h"
#include "vm/float_parts.h"
#include "vm/number_text.h"

/* Beyond any float, even after the longest string that fits the heap has moved the point. */
enum { HUGE_EXPONENT = 100000000 };

/* The value of a digit, or 16. */
static int digit_value(char character)
{
    char letter = (char)(character | ('a' - 'A'));
    if (character >= '0' && character <= '9') {
        return character - '0';
    }
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16;
}

static bool take_sign(const char **text)
{
    bool negative = **text == '-';
    *text += negative || **text == '+';
    return negative;
}

static bool opens_with_digits(const char *text, int base)
{
    return digit_value(text[text[0] == '.']) < base;
}

/* Reads digits of either base, with at most one point among them. Those that do not fit only
 * matter in being other than zero. */
static void take_digits(const char **text, int base, Decimal *number)
{
    number->count = number->point = 0;
    for (bool after_point = false;; ++*text) {
        int digit = digit_value(**text);
        if (**text == '.' && !after_point) {
            after_point = true;
        } else if (digit >= base) {
            break;
        } else if (digit == 0 && number->count == 0) {
            number->point -= after_point;
        } else {
            number->point += !after_point;
            if (number->count < DECIMAL_DIGITS) {
                number->digits[number->count++] = (uint8_t)digit;
            } else if (digit != 0) {
                number->digits[DECIMAL_DIGITS - 1] = 1;
            }
        }
    }
}

/* Takes nothing, and returns 0, unless a whole exponent follows. */
static int take_exponent(const char **text, char letter)
{
    const char *next = *text;
    if ((*next++ | ('a' - 'A')) != letter) {
        return 0;
    }
    bool negative = take_sign(&next);
    int exponent = 0;
    for (; digit_value(*next) < 10; *text = ++next) {
        exponent = exponent < HUGE_EXPONENT ? exponent * 10 + digit_value(*next) : exponent;
    }
    return negative ? -exponent : exponent;
}

static uint32_t take_hexadecimal(const char **text)
{
    Decimal number;
    take_digits(text, 16, &number);
    decimal_trim(&number);
    uint32_t digits = number.count > 8;
    for (int i = 0; i < 8; i++) {
        digits |= (uint32_t)decimal_digit(&number, i) << (28 - 4 * i);
    }
    int exponent = 4 * (number.point - 8) + take_exponent(text, 'p');
    return float_bits(float_join(false, float_normalize(digits, exponent)));
}

static uint32_t take_decimal(const char **text)
{
    Decimal number;
    take_digits(text, 10, &number);
    number.point += take_exponent(text, 'e');
    decimal_trim(&number);
    return decimal_to_float(&number);
}

float number_text_parse(const char *text, char **end)
{
    const char *next = text + strspn(text, " \f\n\r\t\v");
    bool negative = take_sign(&next);
    uint32_t magnitude = 0;
    if (next[0] == '0' && (next[1] == 'x' || next[1] == 'X') && opens_with_digits(next + 2, 16)) {
        next += 2;
        magnitude = take_hexadecimal(&next);
    } else if (opens_with_digits(next, 10)) {
        magnitude = take_decimal(&next);
    } else {
        next = text;
    }
    *end = (char *)next;
    return float_with_sign(negative, magnitude);
}
