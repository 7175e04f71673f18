#include "strict.h"

void board() {
    int whiteKings = 0, blackKings = 0;
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) {
            if (column > 0) strict::space();
            char colour = strict::oneOf("-WB");
            if (colour != '-' && strict::oneOf("KHP") == 'K') (colour == 'W' ? whiteKings : blackKings)++;
        }
        strict::endOfLine();
    }
    strict::require(blackKings == 1 && whiteKings <= 1, "one black king and at most one white king on the board above");
}

int main() {
    long long boards = strict::number(1, 2147483647);
    strict::endOfLine();
    for (long long i = 0; i < boards; i++) {
        if (i > 0) strict::endOfLine();
        board();
    }
    return strict::endOfInput();
}
