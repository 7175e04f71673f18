// Every step runs along one of the sixteen lines on which a mill can stand.
#include <algorithm>
#include <array>
#include <iostream>
#include <string>
#include <vector>

// Three places of the drawing, whose 49 characters are numbered in reading order.
using Line = std::array<int, 3>;

std::vector<Line> allLines() {
    std::vector<Line> lines;
    auto addWithMirror = [&](int row, int first, int gap) {
        lines.push_back({7 * row + first, 7 * row + first + gap, 7 * row + first + 2 * gap});
        lines.push_back({7 * first + row, 7 * (first + gap) + row, 7 * (first + 2 * gap) + row});
    };
    for (int ring = 0; ring < 3; ring++) {
        addWithMirror(ring, ring, 3 - ring);
        addWithMirror(6 - ring, ring, 3 - ring);
    }
    addWithMirror(3, 0, 1);
    addWithMirror(3, 4, 1);
    return lines;
}

const std::vector<Line> lines = allLines();

bool isInMill(const std::string& board, int place) {
    return std::any_of(lines.begin(), lines.end(), [&](const Line& line) {
        bool isMill = std::all_of(line.begin(), line.end(), [&](int at) { return board[at] == 'W'; });
        return isMill && std::count(line.begin(), line.end(), place) > 0;
    });
}

bool isDoubleMill(std::string board, int from, int to) {
    if (board[to] != '.' || !isInMill(board, from)) return false;
    std::swap(board[from], board[to]);
    return isInMill(board, to);
}

int main() {
    std::string board;
    for (std::string row; std::cin >> row;) board += row;
    bool found = false;
    for (const Line& line : lines) {
        for (int end : {line[0], line[2]}) {
            found = found || isDoubleMill(board, end, line[1]) || isDoubleMill(board, line[1], end);
        }
    }
    std::cout << (found ? "double mill\n" : "no double mill\n");
}
