/* The Luhn check, as an ordinary library: cc -shared -fPIC luhn.c -o libluhn.so */
#include <string.h>

int luhn_ok(const char *digits);

int luhn_ok(const char *digits) {
    size_t length = strlen(digits);
    int sum = 0;
    for (size_t i = 0; i < length; i++) {
        int digit = digits[length - 1 - i] - '0';
        if (digit < 0 || digit > 9)
            return 0;
        digit *= i % 2 ? 2 : 1;
        sum = (sum + digit / 10 + digit % 10) % 10;
    }
    return length > 1 && sum == 0;
}
