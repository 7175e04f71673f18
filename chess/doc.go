// Package chess is the rules of chess on any board from 3×3 to 26×26: pieces,
// moves, attacks, FEN, SAN and UCI notation.
//
// Pawns promote on the last rank to a queen, rook, bishop or knight. On boards
// of six ranks or more they may double-step and be taken en passant. Castling
// exists on 8×8 only. Three compound pieces join the usual six.
// [Rules] add the pieces that a user defines in Betza's notation, and other promotions.
//
// A [Position] may hold any arrangement of men, also one with no king or with
// both kings attacked. [Position.Validate] tells whether it is a game of chess.
package chess
