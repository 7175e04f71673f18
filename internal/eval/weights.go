package eval

// weights is what the features of one side are worth. The values are fitted to Stockfish's scores for simple endings.
type weights struct {
	tempo, minor, minorFromCentre                   Centipawns
	kingFromPawns, kingFromOwnPawns, kingFromCentre Centipawns
	pawn, rookPawn, blockedPawn, passer             Centipawns
	// These are divided by the steps that a pawn has to go. All but the first are for a passed pawn.
	advance, danger, escortAway, guardAway, blockade, connected, outrunner Centipawns
	// These are percentages of a lead: by the pawns that are left, and where the other king stands before them all.
	byPawns [4]Centipawns
	stopped Centipawns
}

var (
	againstKing = weights{
		tempo: 20, minor: 7, minorFromCentre: -1, kingFromPawns: -33, kingFromOwnPawns: -14, kingFromCentre: -6,
		pawn: 122, rookPawn: -15, blockedPawn: -22, passer: -5,
		advance: 71, danger: 141, escortAway: -12, guardAway: 33, blockade: -28, connected: 7, outrunner: -24,
		byPawns: [4]Centipawns{5, 112, 147, 175}, stopped: 99,
	}
	againstMinor = weights{
		tempo: 22, minor: 0, minorFromCentre: -4, kingFromPawns: -24, kingFromOwnPawns: 1, kingFromCentre: -8,
		pawn: 82, rookPawn: 2, blockedPawn: -32, passer: 41,
		advance: 70, danger: 112, escortAway: -34, guardAway: 38, blockade: -70, connected: 53, outrunner: 36,
		byPawns: [4]Centipawns{17, 86, 90, 157}, stopped: 79,
	}
	againstMajor = weights{
		tempo: 31, minor: 2, minorFromCentre: -3, kingFromPawns: -13, kingFromOwnPawns: -17, kingFromCentre: 3,
		pawn: 61, rookPawn: -7, blockedPawn: -37, passer: -29,
		advance: 124, danger: 110, escortAway: -18, guardAway: 20, blockade: -72, connected: 87, outrunner: 48,
		byPawns: [4]Centipawns{14, 97, 150, 156}, stopped: 86,
	}
)

const oppositeBishops = 50
