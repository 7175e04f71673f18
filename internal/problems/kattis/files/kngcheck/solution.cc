// No attack can be blocked, so each white man is only measured against the black king.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

// The king is some rows below the man, and some columns to one side.
bool attacks(const std::string& man, int rows, int columns) {
    if (man == "WK") return std::max(std::abs(rows), columns) == 1;
    if (man == "WH") return std::abs(rows) * columns == 2;
    return man == "WP" && rows == -1 && columns == 1;
}

int main() {
    int boards;
    std::cin >> boards;
    for (int number = 1; number <= boards; number++) {
        std::vector<std::string> squares(64);
        for (std::string& square : squares) std::cin >> square;
        int king = std::find(squares.begin(), squares.end(), "BK") - squares.begin();
        bool isCheck = false;
        for (int at = 0; at < 64; at++) {
            isCheck = isCheck || attacks(squares[at], king / 8 - at / 8, std::abs(king % 8 - at % 8));
        }
        std::cout << "Case #" << number << (isCheck ? ": Check\n" : ": Not Check\n");
    }
}
