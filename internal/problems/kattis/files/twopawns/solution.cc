// Searches the game, and remembers each position's winner. Every white move advances the pawn, so the search ends.
#include <cstdlib>
#include <iostream>
#include <unordered_map>
#include <vector>

int side;

struct Square {
    int file, rank;  // from 1
    bool operator==(Square other) const { return file == other.file && rank == other.rank; }
    bool operator!=(Square other) const { return !(*this == other); }
    Square plus(int files, int ranks) const { return {file + files, rank + ranks}; }
    bool isOnBoard() const { return file >= 1 && file <= side && rank >= 1 && rank <= side; }
};

const Square nowhere{0, 0};

enum Role { Pawn, Queen, Rook, Bishop, Knight };

struct Position {
    Square white, black, king;  // black is nowhere once it is taken
    Role role;                  // of the man on black

    bool isEmpty(Square at) const { return at != white && at != black && at != king; }
    bool isCheck() const { return king == white.plus(-1, 1) || king == white.plus(1, 1); }
    long long key() const {
        long long key = role;
        for (Square at : {white, black, king}) key = (key * 32 + at.file) * 32 + at.rank;
        return key;
    }
};

// The squares that the black pawn can go to. A white pawn that has just passed a square can be taken there.
std::vector<Square> pawnTargets(const Position& p, Square passed) {
    std::vector<Square> targets;
    for (int files : {-1, 1}) {
        Square at = p.black.plus(files, -1);
        if (at == p.white || at == passed) targets.push_back(at);
    }
    if (!p.isEmpty(p.black.plus(0, -1))) return targets;
    targets.push_back(p.black.plus(0, -1));
    if (p.black.rank == side - 1 && p.isEmpty(p.black.plus(0, -2))) targets.push_back(p.black.plus(0, -2));
    return targets;
}

bool isStepOf(Role role, int files, int ranks) {
    int length = files * files + ranks * ranks;
    if (role == Knight) return length == 5;
    return (length == 1 && role != Bishop) || (length == 2 && role != Rook);
}

// The squares that the promoted piece can go to.
std::vector<Square> pieceTargets(const Position& p) {
    std::vector<Square> targets;
    for (int files = -2; files <= 2; files++) {
        for (int ranks = -2; ranks <= 2; ranks++) {
            if (!isStepOf(p.role, files, ranks)) continue;
            for (Square at = p.black.plus(files, ranks); at.isOnBoard() && at != p.king; at = at.plus(files, ranks)) {
                targets.push_back(at);
                if (at == p.white || p.role == Knight) break;
            }
        }
    }
    return targets;
}

bool whiteWins(const Position& p);

bool holdsByOtherMan(const Position& p, Square passed) {
    if (p.black == nowhere) return false;
    std::vector<Square> targets = p.role == Pawn ? pawnTargets(p, passed) : pieceTargets(p);
    for (Square to : targets) {
        if (to == p.white || (p.role == Pawn && to == passed && to.file != p.black.file)) return true;
    }
    if (p.isCheck()) return false;
    for (Square to : targets) {
        bool promotes = p.role == Pawn && to.rank == 1;
        for (Role role : promotes ? std::vector<Role>{Queen, Rook, Bishop, Knight} : std::vector<Role>{p.role}) {
            if (!whiteWins({p.white, to, p.king, role})) return true;
        }
    }
    return false;
}

bool holdsByKing(const Position& p) {
    for (int files = -1; files <= 1; files++) {
        for (int ranks = -1; ranks <= 1; ranks++) {
            Position next{p.white, p.black, p.king.plus(files, ranks), p.role};
            if (next.king == p.white) return true;
            if (next.king.isOnBoard() && p.isEmpty(next.king) && !next.isCheck() && !whiteWins(next)) return true;
        }
    }
    return false;
}

// Whether White wins by taking its pawn to a square.
bool winsBy(Position p, Square to, Square passed = nowhere) {
    p.white = to;
    if (to == p.black) p.black = nowhere;
    return to.rank == side || (!holdsByOtherMan(p, passed) && !holdsByKing(p));
}

bool hasWinningMove(const Position& p) {
    Square one = p.white.plus(0, 1), two = p.white.plus(0, 2);
    if (p.isEmpty(one) && p.white.rank == 2 && p.isEmpty(two) && winsBy(p, two, one)) return true;
    if (p.isEmpty(one) && winsBy(p, one)) return true;
    return (p.black == one.plus(-1, 0) || p.black == one.plus(1, 0)) && winsBy(p, p.black);
}

// White is to move.
bool whiteWins(const Position& p) {
    static std::unordered_map<long long, bool> known;
    auto found = known.find(p.key());
    if (found != known.end()) return found->second;
    bool wins = hasWinningMove(p);
    known[p.key()] = wins;
    return wins;
}

Square readSquare() {
    char file;
    int rank;
    std::cin >> file >> rank;
    return {file - 'a' + 1, rank};
}

int main() {
    std::cin >> side;
    Position start{readSquare(), readSquare(), readSquare(), Pawn};
    std::cout << (whiteWins(start) ? "WHITE WINS\n" : "BLACK WINS\n");
}
