package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/diagram"
	"github.com/verdict-solver/verdict/internal/input/text"
)

// This file reads the input and the boards of the problem solver Popeye, in English.

var (
	popeyeCommands = strings.Fields("beginproblem nextproblem endproblem author origin title remark protocol stipulation sstipulation option condition pieces forsyth twin zeroposition")
	// popeyeRemarks take the rest of their line.
	popeyeRemarks = strings.Fields("author origin title remark protocol")
	// popeyeDisplays is the options that change only how Popeye searches, or what it prints.
	popeyeDisplays = strings.Fields("variation try setplay defence threat nothreat movenumbers noboard maxtime maxsolutions intelligent noshortvariations stoponshortsolutions writetwins")
)

// keywordOf returns the keyword that a word stands for, or "". Popeye takes any case, and the first letters.
func keywordOf(word string, keywords []string) string {
	const shortest = 3
	if i := slices.IndexFunc(keywords, func(keyword string) bool { return hasPrefixFold(keyword, word) }); i >= 0 && len(word) >= shortest {
		return keywords[i]
	}
	return ""
}

// startsPopeye also holds for a problem that was copied without its first line.
func startsPopeye(firstWord string) bool {
	return keywordOf(firstWord, popeyeCommands[:1]) != "" || len(firstWord) > len("for") && keywordOf(firstWord, []string{"stipulation", "condition", "forsyth"}) != ""
}

// popeyeProblem holds the words that follow each command.
type popeyeProblem map[string][]string

// gatherPopeye takes a problem from the line that begins it to its end, or to the start of the next.
func (r *reader) gatherPopeye(line text.Line) (popeyeProblem, error) {
	const mostWords = 1000
	problem, command, count := popeyeProblem{}, "", 0
	for ok := true; ok; line, ok = r.NextClean() {
		for line.Text != "" {
			words, rest := line.CutWords(1)
			keyword := keywordOf(words[0], popeyeCommands)
			switch {
			case keyword == "beginproblem" && command != "":
				r.Unread(line)
				return problem, nil
			case keyword == "nextproblem":
				r.Unread(text.Line{Number: line.Number, Text: "BeginProblem"}, rest)
				return problem, nil
			case keyword == "endproblem":
				r.Unread(rest)
				return problem, nil
			case keyword != "":
				command = keyword
				problem[command] = append(problem[command], "")
			default:
				problem[command] = append(problem[command], words[0])
			}
			line = rest
			if slices.Contains(popeyeRemarks, keyword) {
				line.Text = ""
			}
			count++
			if count > mostWords {
				return nil, fmt.Errorf("the problem has more than %d words", mostWords)
			}
		}
	}
	return problem, nil
}

func (p popeyeProblem) text(command string) string {
	return strings.TrimSpace(strings.Join(p[command], " "))
}

// check refuses all that is more than one direct mate, and returns the squares whose men may not castle.
func (p popeyeProblem) check() (barred string, err error) {
	stipulation := p.text("stipulation") + p.text("sstipulation")
	switch stray := cmp.Or(p.text("beginproblem"), p.text("author"), p.text("origin"), p.text("title"), p.text("remark"), p.text("protocol")); {
	case stray != "":
		return "", fmt.Errorf("%s is no command of Popeye's in English", quoted(stray))
	case directMate().FindString(stipulation) != stipulation:
		return "", errStipulation(stipulation)
	case p["condition"] != nil:
		return "", errCondition(p.text("condition"))
	case p["twin"] != nil || p["zeroposition"] != nil:
		return "", errors.New("it has a twin: give each position as a problem of its own")
	}
	last := ""
	for word := range strings.FieldsSeq(strings.ToLower(p.text("option"))) {
		switch keyword := keywordOf(word, append([]string{"nocastling"}, popeyeDisplays...)); {
		case keyword != "":
			last = keyword
		case last == "nocastling" && squareList().MatchString(word):
			barred += word
		case !isNumber(word):
			return "", fmt.Errorf("it has the option %s, which may change the solution: give the position as a FEN", quoted(word))
		}
	}
	return barred, nil
}

var (
	squareList = text.RarePattern(`^([a-h][1-8])+$`)
	// popeyeMen is a piece's letter and its squares.
	popeyeMen = text.RarePattern(`(?i)^([a-z]+?)((?:[a-h][1-8])+)$`)
)

func (r *reader) readPopeye(first text.Line) (Entry, error) {
	problem, err := r.gatherPopeye(first)
	if err != nil {
		return Entry{}, err
	}
	barred, err := problem.check()
	if err != nil {
		return Entry{}, err
	}
	board, err := r.popeyeMenOf(problem)
	if err != nil {
		return Entry{}, err
	}
	entry, err := r.entryOf(withProblemsCastling(board, barred), cmp.Or(r.Turn, game.White))
	entry.Problem = problemIn(problem.text("stipulation"))
	return entry, err
}

func (r *reader) popeyeMenOf(problem popeyeProblem) (board chess.Position, err error) {
	forsyth := problem.text("forsyth")
	if forsyth == "" && problem.text("pieces") == "" {
		return board, errors.New("the problem has no Pieces")
	}
	if err := r.checkPopeyeLetters(forsyth); err != nil {
		return board, err
	}
	board, _, err = r.Rules.ParseFEN(cmp.Or(forsyth, "8/8/8/8/8/8/8/8"))
	if err != nil {
		return board, err
	}
	color := chess.White
	for word := range strings.FieldsSeq(problem.text("pieces")) {
		if side := keywordOf(word, []string{"white", "black"}); side != "" {
			color = map[string]chess.Color{"white": chess.White, "black": chess.Black}[side]
			continue
		}
		men := popeyeMen().FindStringSubmatch(word)
		if men == nil || len(men[1]) > 1 {
			return board, fmt.Errorf("its Pieces have %s, want White, Black, or men such as Kg6 and Pa2b2", quoted(word))
		}
		if err := r.checkPopeyeLetters(men[1]); err != nil {
			return board, err
		}
		piece, _ := r.Rules.ParsePiece(rune(men[1][0]))
		for name := range slices.Chunk([]byte(strings.ToLower(men[2])), len("a1")) {
			sq, _ := chess.ParseSquare(string(name)) // the pattern has taken only squares
			if board.At(sq) != chess.NoPiece {
				return board, fmt.Errorf("it has two men on %s", sq)
			}
			board.Put(sq, piece.Role().Of(color))
		}
	}
	return board, nil
}

// checkPopeyeLetters refuses a letter that is a fairy piece to Popeye, such as N, unless the user has defined it.
func (r *reader) checkPopeyeLetters(men string) error {
	for _, letter := range strings.ToUpper(men) {
		if letter >= 'A' && letter <= 'Z' && !strings.ContainsRune("KQRBSP", letter) && definedRole(r.Rules, string(letter)) == chess.NoRole {
			return fmt.Errorf("%c is a fairy piece to Popeye, whose knight is S: --piece defines one, as in --piece S=N --piece N=NN", letter)
		}
	}
	return nil
}

var (
	popeyeFrame = text.RarePattern(`^\+-+a-+b-[-c-h]+\+$`)
	popeyeBlack = text.RarePattern(`-\pL`)
)

// popeyeLines is the height of Popeye's board with its frame.
const popeyeLines = 19

// popeyeBoard reads the board that Popeye prints, on which a dash marks a black man. Its conditions stand below it.
func (r *reader) popeyeBoard(lines []text.Line) (chess.Position, error) {
	var rows []text.Line
	for i, line := range lines[1:] {
		if popeyeFrame().MatchString(line.Text) {
			if below := lines[i+2:]; len(below) > 0 {
				return chess.Position{}, &text.Error{Line: below[0].Number, Cause: errCondition(below[0].Text)}
			}
			break
		}
		if err := r.checkPopeyeLetters(line.Text); err != nil {
			return chess.Position{}, &text.Error{Line: line.Number, Cause: err}
		}
		if strings.Trim(line.Text, "| ") != "" {
			rows = append(rows, text.Line{Number: line.Number, Text: popeyeBlack().ReplaceAllStringFunc(line.Text, func(man string) string { return strings.ToLower(man[1:]) })})
		}
	}
	if len(rows) != chess.Standard().Ranks {
		return chess.Position{}, fmt.Errorf("the board has %d rows, want %d", len(rows), chess.Standard().Ranks)
	}
	return diagram.Chess(rows, r.Rules)
}
