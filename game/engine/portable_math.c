/* The libm functions that Bullet and the simulation call, defined here so that their last bits do
 * not depend on the C library or the processor. The executable's definitions win over libm's in
 * every shared library too, SDL and the GL driver included, so they cover their whole range.
 *
 * Each works in double with plain operations, which IEEE 754 defines exactly, and rounds once. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static const double HALF_PI = 1.57079632679489661923;
static const double LN_2 = 0.69314718055994530942;

#define SERIES(x, ...)                                                                             \
    horner(x, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

static inline double horner(double x, const double *coefficients, int count) {
    double sum = coefficients[count - 1];
    for (int i = count - 2; i >= 0; i--)
        sum = sum * x + coefficients[i];
    return sum;
}

/* Taylor series, for |x| <= pi/4. */
static double sine_near_zero(double x) {
    return x * SERIES(x * x, 1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
                      1.0 / 6227020800);
}

static double cosine_near_zero(double x) {
    return SERIES(x * x, 1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800,
                  1.0 / 479001600, -1.0 / 87178291200);
}

/* Splits a finite x >= 0 into whole quarter turns and a remainder within pi/4. The product with
 * 2/pi is made in integers, from just the bits of 2/pi that matter at x's exponent. */
static double reduce(float x, unsigned *quarter_turns) {
    /* 64 zero bits, then the binary fraction of 2/pi. */
    static const uint64_t TWO_OVER_PI[] = {0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,
                                           0xdb6295993c439041, 0xfe5163abdebbc561};
    *quarter_turns = 0;
    if (x < 0.785f)
        return x;
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    uint32_t mantissa = (bits & 0x7fffff) | 0x800000;
    int exponent = (int)(bits >> 23) - 150;
    /* Earlier bits only add whole turns. */
    int first_bit = 64 + exponent - 2, word = first_bit / 64, shift = first_bit % 64;
    unsigned __int128 window = (unsigned __int128)TWO_OVER_PI[word] << 64 | TWO_OVER_PI[word + 1];
    if (shift)
        window = window << shift | TWO_OVER_PI[word + 2] >> (64 - shift);
    uint64_t turns = (uint64_t)(window * mantissa >> 64); /* 2 whole bits and 62 of fraction */
    *quarter_turns = (unsigned)((turns + (1ULL << 61)) >> 62);
    return (double)(int64_t)(turns << 2) * 0x1p-64 * HALF_PI;
}

static float sine_of(unsigned quarter_turns, double remainder) {
    double value = quarter_turns & 1 ? cosine_near_zero(remainder) : sine_near_zero(remainder);
    return (float)(quarter_turns & 2 ? -value : value);
}

float sinf(float x) {
    if (!isfinite(x))
        return NAN;
    unsigned quarter_turns;
    double remainder = reduce(fabsf(x), &quarter_turns);
    return sine_of(quarter_turns + (signbit(x) ? 2 : 0), remainder);
}

float cosf(float x) {
    if (!isfinite(x))
        return NAN;
    unsigned quarter_turns;
    double remainder = reduce(fabsf(x), &quarter_turns);
    return sine_of(quarter_turns + 1, remainder);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libm's names are reserved
void sincosf(float x, float *sine, float *cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}

/* For 0 <= x <= 1: the nearest eighth from a table, and a series for the angle that is left. */
static double arctangent(double x) {
    static const double OF_EIGHTHS[] = {
        0,
        0.12435499454676143503,
        0.24497866312686415417,
        0.35877067027057222040,
        0.46364760900080611621,
        0.55859931534356243597,
        0.64350110879328438680,
        0.71882999962162450542,
        0.78539816339744830962,
    };
    int eighths = (int)(x * 16 + 1) / 2;
    double nearest = eighths / 8.0, rest = (x - nearest) / (1 + x * nearest);
    return OF_EIGHTHS[eighths] +
           rest * SERIES(rest * rest, 1, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11);
}

static float angle_of(double y, double x) {
    if (isnan(x) || isnan(y))
        return NAN;
    double rise = fabs(y), run = fabs(x), angle;
    if (rise == 0)
        angle = 0;
    else if (rise == run)
        angle = HALF_PI / 2;
    else
        angle = rise < run ? arctangent(rise / run) : HALF_PI - arctangent(run / rise);
    return (float)copysign(signbit(x) ? 2 * HALF_PI - angle : angle, y);
}

float atan2f(float y, float x) {
    return angle_of(y, x);
}

float asinf(float x) {
    return fabsf(x) <= 1 ? angle_of(x, sqrt((1.0 - x) * (1.0 + x))) : NAN;
}

float acosf(float x) {
    return fabsf(x) <= 1 ? angle_of(sqrt((1.0 - x) * (1.0 + x)), x) : NAN;
}

/* For a finite x > 0. */
static double binary_logarithm(double x) {
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction < 0.70710678118654752) {
        fraction *= 2;
        exponent--;
    }
    double s = (fraction - 1) / (fraction + 1);
    double series = SERIES(s * s, 1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13,
                           1.0 / 15, 1.0 / 17, 1.0 / 19);
    return exponent + 2 * s * series / LN_2;
}

static double power_of_two(double x) {
    if (fabs(x) > 200)
        return x > 0 ? INFINITY : 0;
    double whole = floor(x + 0.5);
    double series = SERIES((x - whole) * LN_2, 1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120,
                           1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
                           1.0 / 39916800, 1.0 / 479001600);
    return ldexp(series, (int)whole);
}

float powf(float x, float y) {
    if (y == 0 || x == 1 || (x == -1 && isinf(y)))
        return 1;
    if (isnan(x) || isnan(y))
        return NAN;
    bool whole = floorf(y) == y;
    bool odd = whole && fabsf(y) < 0x1p24f && ((int32_t)y & 1);
    if (x < 0 && isfinite(x) && !whole)
        return NAN;
    double size = fabsf(x);
    if (size == 0 || isinf(size) || isinf(y))
        size = (size > 1) == (y > 0) ? INFINITY : 0;
    else
        size = power_of_two(y * binary_logarithm(size));
    return (float)(signbit(x) && odd ? -size : size);
}
