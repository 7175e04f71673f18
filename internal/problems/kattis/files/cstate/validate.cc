#include <algorithm>
#include <set>
#include <utility>

#include "strict.h"

const std::string letters = "kqrbhpKQRBHP";

<%if .Drawn -%>
// Returns the letters of a board's men, among others.
std::string board() {
    std::string squares;
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) squares += strict::oneOf(letters + ".");
        strict::endOfLine();
    }
    return squares;
}
<%- else -%>
// Returns the letters of a board's men.
std::string board() {
    long long side = strict::number(1, <%.Side%>);
    strict::space();
    size_t count = strict::number(2, <%.Men%>);
<%- if .MenInFile%>
    static size_t countInFile = 0;
    countInFile += count;
    strict::require(countInFile <= <%.MenInFile%>, "at most <%.MenInFile%> men in all");
<%- end%>
    strict::endOfLine();
    std::string men;
    std::set<std::pair<long long, long long>> taken;
    while (men.size() < count) {
        long long x = strict::number(1, side);
        strict::space();
        long long y = strict::number(1, side);
        strict::space();
        men += strict::oneOf(letters);
        taken.insert({x, y});
        strict::require(taken.size() == men.size(), "a square that no other man has");
        strict::endOfLine();
    }
    return men;
}
<%- end%>

int main() {
    long long boards = strict::number(1, <%.Boards%>);
    strict::endOfLine();
    for (long long i = 0; i < boards; i++) {
        if (i > 0) strict::endOfLine();
        std::string men = board();
        for (char king : {'k', 'K'}) {
            strict::require(std::count(men.begin(), men.end(), king) == 1, "one king of each colour on the board above");
        }
    }
    strict::skip('\n');
    return strict::endOfInput();
}
