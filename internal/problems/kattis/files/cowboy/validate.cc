#include "strict.h"

int main() {
    // A star is a point.
    const std::string rows[] = {"*--*--*", "|*-*-*|", "||***||", "***.***", "||***||", "|*-*-*|", "*--*--*"};
    int white = 0, black = 0;
    for (const std::string& row : rows) {
        for (char place : row) {
            char found = strict::oneOf(place == '*' ? ".WB" : std::string(1, place));
            white += found == 'W';
            black += found == 'B';
        }
        strict::require(white <= 9 && black <= 9, "at most nine stones of each colour");
        strict::endOfLine();
    }
    return strict::endOfInput();
}
