// No line is ever walked. The men are sorted along each direction, so a search finds those between two squares,
// and a man can block only where one of its own lines crosses that of the check.
#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

using Number = long long;

// A square, or the way from one to another.
struct Point {
    Number x, y;
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(Number times) const { return {x * times, y * times}; }
    bool operator==(Point other) const { return x == other.x && y == other.y; }
    Number steps() const { return std::max(std::llabs(x), std::llabs(y)); }
    Point unit() const { return {(x > 0) - (x < 0), (y > 0) - (y < 0)}; }
    bool isStraight() const { return (x == 0) != (y == 0); }
    bool isDiagonal() const { return x != 0 && std::llabs(x) == std::llabs(y); }
    bool isLeap() const { return steps() == 2 && std::llabs(x * y) == 2; }
};

Number cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

// Whether a square lies on a line between two others.
bool isBetween(Point at, Point from, Point to) {
    Point way = to - from, part = at - from;
    return (way.isStraight() || way.isDiagonal()) && part.steps() > 0 && part.steps() < way.steps() && part == way.unit() * part.steps();
}

struct Man {
    Point at;
    char letter;
    bool isWhite() const { return std::islower(letter); }
    char role() const { return std::tolower(letter); }
    Point forward() const { return {0, isWhite() ? 1 : -1}; }
    bool slides(Point way) const {
        return (way.isStraight() && (role() == 'r' || role() == 'q')) || (way.isDiagonal() && (role() == 'b' || role() == 'q'));
    }
};

const Point directions[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

class Board {
public:
    Board(Number side, std::vector<Man> allMen) : side(side), men(std::move(allMen)) {
        for (int d = 0; d < 4; d++) {
            for (const Man& man : men) sorted[d].push_back(place(d, man.at));
            std::sort(sorted[d].begin(), sorted[d].end());
        }
    }

    const Man& king(char letter) const {
        return *std::find_if(men.begin(), men.end(), [&](const Man& man) { return man.letter == letter; });
    }

    // The men that would attack a king once it had gone to a square.
    std::vector<Man> attackers(const Man& king, Point at) const {
        std::vector<Man> found;
        for (const Man& man : men) {
            if (man.isWhite() != king.isWhite() && attacks(man, at, isBetween(king.at, man.at, at))) found.push_back(man);
        }
        return found;
    }

    // The number of moves that end a check.
    Number escapes(const Man& king) const {
        Number count = kingMoves(king);
        std::vector<Man> checkers = attackers(king, king.at);
        if (checkers.size() > 1) return count;
        std::set<Place> pinned = pinnedTo(king);
        for (const Man& man : men) {
            if (man.isWhite() != king.isWhite() || man.role() == 'k' || pinned.count(place(0, man.at))) continue;
            count += attacks(man, checkers[0].at) + blocks(man, king.at, checkers[0].at);
        }
        return count;
    }

private:
    // A line of one direction, and how far along it.
    using Place = std::pair<Number, Number>;

    Number side;
    std::vector<Man> men;
    std::vector<Place> sorted[4];

    static Place place(int d, Point at) { return {cross(directions[d], at), directions[d].x != 0 ? at.x : at.y}; }

    // The two squares share a line.
    Number countBetween(Point from, Point to) const {
        int d = 0;
        while (cross(directions[d], to - from) != 0) d++;
        Place low = std::min(place(d, from), place(d, to)), high = std::max(place(d, from), place(d, to));
        return std::lower_bound(sorted[d].begin(), sorted[d].end(), high) - std::upper_bound(sorted[d].begin(), sorted[d].end(), low);
    }

    // So many men in the way are about to leave it.
    bool attacks(const Man& man, Point target, Number leaving = 0) const {
        Point way = target - man.at;
        if (man.role() == 'k') return way.steps() == 1;
        if (man.role() == 'h') return way.isLeap();
        if (man.role() == 'p') return std::llabs(way.x) == 1 && way.y == man.forward().y;
        return man.slides(way) && countBetween(man.at, target) == leaving;
    }

    Number kingMoves(const Man& king) const {
        Number count = 0;
        for (Point direction : directions) {
            for (Point to : {king.at + direction, king.at - direction}) {
                auto isInTheWay = [&](const Man& man) { return man.at == to && man.isWhite() == king.isWhite(); };
                bool isOnBoard = std::min(to.x, to.y) >= 1 && std::max(to.x, to.y) <= side;
                count += isOnBoard && std::none_of(men.begin(), men.end(), isInTheWay) && attackers(king, to).empty();
            }
        }
        return count;
    }

    // A pinned man can do nothing against a check, which comes from another side. A king has at most eight pinners.
    std::set<Place> pinnedTo(const Man& king) const {
        std::set<Place> pinned;
        for (const Man& pinner : men) {
            if (pinner.isWhite() == king.isWhite() || !pinner.slides(king.at - pinner.at) || countBetween(pinner.at, king.at) != 1) continue;
            for (const Man& man : men) {
                if (isBetween(man.at, pinner.at, king.at)) pinned.insert(place(0, man.at));
            }
        }
        return pinned;
    }

    // The number of a man's moves to a square between the king and its checker.
    Number blocks(const Man& man, Point king, Point checker) const {
        if (man.role() == 'p') return isBetween(man.at + man.forward(), king, checker);
        Number count = 0;
        for (Point to : man.role() == 'h' ? squaresNear(man.at) : crossings(man.at, king, (checker - king).unit())) {
            count += isBetween(to, king, checker) && attacks(man, to);
        }
        return count;
    }

    static std::vector<Point> squaresNear(Point at) {
        std::vector<Point> near;
        for (int i = 0; i < 25; i++) near.push_back(at + Point{i % 5 - 2, i / 5 - 2});
        return near;
    }

    // Where the lines through a square meet the one that leaves the king in a direction.
    static std::vector<Point> crossings(Point at, Point king, Point toChecker) {
        std::vector<Point> found;
        for (Point direction : directions) {
            Number gap = cross(direction, at - king), eachStep = cross(direction, toChecker);
            if (eachStep != 0 && gap % eachStep == 0) found.push_back(king + toChecker * (gap / eachStep));
        }
        return found;
    }
};

Board readBoard() {
<%- if .Drawn%>
    std::vector<Man> men;
    for (int square = 0; square < 64; square++) {
        char letter;
        std::cin >> letter;
        if (letter != '.') men.push_back({{square % 8 + 1, square / 8 + 1}, letter});
    }
    return Board(8, men);
<%- else%>
    Number side, count;
    std::cin >> side >> count;
    std::vector<Man> men(count);
    for (Man& man : men) std::cin >> man.at.x >> man.at.y >> man.letter;
    return Board(side, men);
<%- end%>
}

std::string stateOf(const Board& board) {
    std::vector<Man> attacked;
    for (const Man& king : {board.king('k'), board.king('K')}) {
        if (!board.attackers(king, king.at).empty()) attacked.push_back(king);
    }
    if (attacked.size() != 1) return attacked.empty() ? "Safe" : "Impossible";
    std::string colour = attacked[0].isWhite() ? "White" : "Black";
    Number escapes = board.escapes(attacked[0]);
    if (escapes == 0) return colour + " Checkmate";
    return colour + <%if .Drawn%>" Check"<%else%>" Check - " + std::to_string(escapes) + " Plausible Moves"<%end%>;
}

int main() {
    std::ios::sync_with_stdio(false);
    Number boards;
    std::cin >> boards;
    for (Number i = 0; i < boards; i++) std::cout << stateOf(readBoard()) << '\n';
}
