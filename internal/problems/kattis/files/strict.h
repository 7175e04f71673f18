// Reads standard input byte by byte for an input validator, which exits with 42 if it is valid and 43 if not.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace strict {

inline long long line = 1;

inline void require(bool holds, const std::string& rule) {
    if (!holds) {
        std::fprintf(stderr, "line %lld: want %s\n", line, rule.c_str());
        std::exit(43);
    }
}

inline int peek() { return std::ungetc(std::getchar(), stdin); }

// Takes the next character if it is the given one.
inline bool skip(char wanted) {
    if (peek() != wanted) return false;
    std::getchar();
    if (wanted == '\n') line++;
    return true;
}

inline void space() {
    if (!skip(' ')) require(false, "one space");
}

inline void endOfLine() {
    if (!skip('\n')) require(false, "the end of the line");
}

inline char oneOf(const std::string& allowed) {
    int next = std::getchar();
    if (allowed.find(char(next)) == std::string::npos) require(false, "one of " + allowed);
    return char(next);
}

// Reads a number from 1 up, with no sign and no leading zero.
inline long long number(long long least, long long most) {
    long long value = oneOf("123456789") - '0';
    while (peek() >= '0' && peek() <= '9' && value <= most / 10) {
        value = 10 * value + (std::getchar() - '0');
    }
    if (value < least || value > most || (peek() >= '0' && peek() <= '9')) {
        require(false, "a number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return value;
}

// Returns the exit status of a valid input.
inline int endOfInput() {
    require(peek() == EOF, "the end of the input");
    return 42;
}

}  // namespace strict
