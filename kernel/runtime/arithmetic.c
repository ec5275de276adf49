/* What GCC calls for arithmetic that an i386 has no instruction for (GCC Internals, section 4.1).
 * Debian's libgcc has these too, but opens each with ENDBR32, on which a 486 faults. */
#include <stdint.h>

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder);
uint64_t __udivdi3(uint64_t dividend, uint64_t divisor);
uint64_t __umoddi3(uint64_t dividend, uint64_t divisor);
int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder);
int64_t __divdi3(int64_t dividend, int64_t divisor);
int64_t __moddi3(int64_t dividend, int64_t divisor);
int __popcountsi2(uint32_t value);
int __popcountdi2(uint64_t value);
int __ctzdi2(uint64_t value);

/* The quotient must fit: `high` is less than the divisor. */
static inline uint32_t divide_narrow(uint32_t high, uint32_t low, uint32_t divisor)
{
    __asm__ volatile("divl %2" : "+a"(low), "+d"(high) : "rm"(divisor) : "cc");
    return low;
}

static inline uint64_t divide(uint64_t dividend, uint64_t divisor)
{
    uint32_t high = (uint32_t)(dividend >> 32), low = (uint32_t)dividend;
    if (divisor >> 32 == 0) {
        uint32_t narrow = (uint32_t)divisor;
        if (high < narrow)
            return divide_narrow(high, low, narrow);
        return (uint64_t)(high / narrow) << 32 | divide_narrow(high % narrow, low, narrow);
    }
    /* Dividing by the divisor's top 32 bits gives the quotient or one more (Warren, Hacker's
     * Delight, section 9-5). Halving the dividend first keeps that division from overflowing. */
    int zeros = __builtin_clz((uint32_t)(divisor >> 32));
    uint32_t top = (uint32_t)(divisor << zeros >> 32);
    uint32_t estimate = divide_narrow(high >> 1, (uint32_t)(dividend >> 1), top) >> (31 - zeros);
    uint64_t at_least = estimate - (estimate > 0);
    return at_least + (dividend - at_least * divisor >= divisor);
}

static uint64_t magnitude(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor)
{
    return divide(dividend, divisor);
}

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder)
{
    uint64_t quotient = __udivdi3(dividend, divisor);
    if (remainder)
        *remainder = dividend - quotient * divisor;
    return quotient;
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor)
{
    return dividend - __udivdi3(dividend, divisor) * divisor;
}

int64_t __divdi3(int64_t dividend, int64_t divisor)
{
    uint64_t quotient = divide(magnitude(dividend), magnitude(divisor));
    return (int64_t)((dividend ^ divisor) < 0 ? -quotient : quotient);
}

int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder)
{
    int64_t quotient = __divdi3(dividend, divisor);
    *remainder = dividend - quotient * divisor;
    return quotient;
}

int64_t __moddi3(int64_t dividend, int64_t divisor)
{
    return dividend - __divdi3(dividend, divisor) * divisor;
}

int __popcountsi2(uint32_t value)
{
    int count = 0;
    for (; value; value &= value - 1)
        count++;
    return count;
}

int __popcountdi2(uint64_t value)
{
    return __popcountsi2((uint32_t)value) + __popcountsi2((uint32_t)(value >> 32));
}

int __ctzdi2(uint64_t value)
{
    uint32_t low = (uint32_t)value;
    return low ? __builtin_ctz(low) : 32 + __builtin_ctz((uint32_t)(value >> 32));
}
