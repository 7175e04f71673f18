// Package verdict gives the exact value of a board position, and shows why.
//
// It plays three games: chess on boards from 3×3 to 26×26, Nine Men's Morris,
// and the pawn race of Timus 1216. [Open] a [Solver], read a [Position] with
// [ParsePosition], and ask [Solver.Solve]. The solver builds the tables that it
// needs and keeps them on disk. For a chess ending that no table holds it looks
// for a proof. Where it cannot prove a result it says unknown.
//
// A [History] follows a whole game. [ReadRecords] reads those of a file,
// [Solver.ReviewGames] judges their moves, and package findings writes them back.
// [OpenTables] builds, searches and manages tables by name, and [SVG] draws a position.
//
// The rules of each game are in packages chess, morris and pawnrace, the values
// in package outcome, and the judge problems in package judge. A chess position
// carries its [chess.Rules], which may define further pieces.
package verdict
