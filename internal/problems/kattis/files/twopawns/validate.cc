#include <utility>

#include "strict.h"

// A file and a rank.
using Square = std::pair<int, long long>;

Square square(int side, int lowestRank, int highestRank) {
    char file = strict::oneOf(std::string("abcdefghijklmnopqrstuvwxyz", side));
    return {file, strict::number(lowestRank, highestRank)};
}

void gap() {
    strict::oneOf(" \t");
    while (strict::skip(' ') || strict::skip('\t')) continue;
}

int main() {
    int side = strict::number(6, 26);
    strict::endOfLine();
    Square white = square(side, 2, side - 1);
    gap();
    Square black = square(side, 2, side - 1);
    gap();
    Square king = square(side, 1, side);
    strict::require(white != black && white != king && black != king, "three different squares");
    strict::require(std::abs(king.first - white.first) != 1 || king.second != white.second + 1, "a king that is not attacked");
    strict::endOfLine();
    return strict::endOfInput();
}
