package draw

import (
	_ "embed"
	"encoding/xml"
	"fmt"
	"math"
	"strings"
	"unicode"
)

// Pieces is an SVG file that defines each man under its capital letter, a Morris stone as "stone", and the ground for a defined piece's letter as "lettered".
//
//go:embed pieces.svg
var Pieces string

// Picture is a board as plain data. Places have names such as "e4", on a grid of Files by Ranks.
type Picture struct {
	Files int `json:"files"`
	Ranks int `json:"ranks"`
	// Men gives the letter on each place: a FEN's, or in Morris W or b. A capital is White.
	Men map[string]string `json:"men"`
	// Lettered has the capitals of the pieces that are drawn as their letters, and Rules is the text that defines them.
	Lettered string `json:"lettered,omitempty"`
	Rules    string `json:"rules,omitempty"`
	// Points and Links are a Morris board. A chessboard has none.
	Points []string `json:"points"`
	Links  []Link   `json:"links"`
	Marks  []Link   `json:"marks"`
	// FileLabels and RankLabels, if there are any, are shown on the page in place of the letters and the numbers from 1.
	FileLabels []string `json:"fileLabels,omitempty"`
	RankLabels []string `json:"rankLabels,omitempty"`
}

// NewPicture returns an empty board, whose lists JSON writes as empty and not as null.
func NewPicture(files, ranks int) Picture {
	return Picture{Files: files, Ranks: ranks, Men: map[string]string{}, Points: []string{}, Links: []Link{}, Marks: []Link{}}
}

// Link joins two places.
type Link struct {
	Kind LinkKind `json:"kind"`
	From string   `json:"from"`
	To   string   `json:"to"`
}

// LinkKind says what a link shows.
type LinkKind string

// The kinds of link.
const (
	BoardLine      LinkKind = "line"
	AttackMark     LinkKind = "attack"
	MillMark       LinkKind = "mill"
	DoubleMillMark LinkKind = "double"
	BestMoveMark   LinkKind = "best"
	// HoldMark is on one place, from which a man would hold.
	HoldMark LinkKind = "hold"
)

const cell = 100

func (p Picture) centre(place string) (x, y float64) {
	var file rune
	var rank int
	_, _ = fmt.Sscanf(place, "%c%d", &file, &rank) // a place's name has both
	return (float64(file-'a') + 0.5) * cell, (float64(p.Ranks-rank) + 0.5) * cell
}

// SVG returns a file that draws the picture above a caption, and needs no other.
func (p Picture) SVG(caption string, labels ...Label) string {
	const margin = 45
	var out strings.Builder
	width, height := p.Files*cell, p.Ranks*cell
	fontSize := min(36*max(1, float64(p.Files)/10), 1.8*float64(width)/float64(max(len(caption), 1)))
	total := float64(height+2*margin) + 2*fontSize
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="%d %d %d %.0f" width="%d" `+rootStyle+"\n",
		-margin, -margin, width+2*margin, total, min(width+2*margin, 1800)/2)
	fmt.Fprintf(&out, "<title>%s</title>\n", escaped(caption))
	out.WriteString(Pieces[strings.Index(Pieces, "<defs>"):strings.LastIndex(Pieces, "</svg>")])
	fmt.Fprintf(&out, `<rect x="%d" y="%[1]d" width="100%%" height="100%%" fill="#fff"/><rect width="%d" height="%d" fill="#efe3cb"/>`+"\n", -margin, width, height)
	p.drawBoard(&out)
	p.drawMarks(&out, true)
	p.drawLabels(&out, labels)
	p.drawMen(&out)
	p.drawMarks(&out, false)
	fmt.Fprintf(&out, `<text x="%d" y="%.0f" font-size="%.0f">%s</text>`+"\n</svg>\n", width/2, float64(height+margin)+1.3*fontSize, fontSize, escaped(caption))
	return out.String()
}

func (p Picture) drawBoard(out *strings.Builder) {
	for i := 0; i < p.Files*p.Ranks && len(p.Points) == 0; i++ {
		if file, rank := i%p.Files, i/p.Files; (file+rank)%2 == 0 {
			fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%[3]d" fill="#b99a70"/>`+"\n", file*cell, (p.Ranks-1-rank)*cell, cell)
		}
	}
	for _, link := range p.Links {
		p.drawLine(out, link, `stroke="#6b5334" stroke-width="5"`)
	}
	for _, point := range p.Points {
		x, y := p.centre(point)
		fmt.Fprintf(out, `<circle cx="%g" cy="%g" r="10" fill="#6b5334"/>`+"\n", x, y)
	}
	for file := range p.Files {
		fmt.Fprintf(out, `<text x="%d" y="%d" font-size="28" fill="#555">%c</text>`+"\n", file*cell+cell/2, p.Ranks*cell+32, 'a'+file)
	}
	for rank := range p.Ranks {
		fmt.Fprintf(out, `<text x="-22" y="%d" font-size="28" fill="#555">%d</text>`+"\n", (p.Ranks-rank)*cell-40, rank+1)
	}
}

func (p Picture) drawLine(out *strings.Builder, link Link, paint string) {
	x1, y1 := p.centre(link.From)
	x2, y2 := p.centre(link.To)
	fmt.Fprintf(out, `<path d="M%g %gL%g %g" %s/>`+"\n", x1, y1, x2, y2, paint)
}

// drawLabels tints each place. Its number stands in the middle, or in a corner beside a man.
func (p Picture) drawLabels(out *strings.Builder, labels []Label) {
	for _, label := range labels {
		x, y := p.centre(label.Place)
		fmt.Fprintf(out, `<rect x="%g" y="%g" width="%d" height="%[3]d" fill="#3fa96b" opacity=".5"/>`+"\n", x-cell/2, y-cell/2, cell)
		switch {
		case label.Number == 0:
		case p.Men[label.Place] == "":
			fmt.Fprintf(out, `<text x="%g" y="%g" font-size="56" font-weight="bold">%d</text>`+"\n", x, y+20, label.Number)
		default:
			fmt.Fprintf(out, `<text x="%g" y="%g" font-size="30" font-weight="bold">%d</text>`+"\n", x-38, y-22, label.Number)
		}
	}
}

func (p Picture) drawMen(out *strings.Builder) {
	for i := range p.Files * p.Ranks {
		place := fmt.Sprintf("%c%d", 'a'+i%p.Files, 1+i/p.Files)
		letter, ok := p.Men[place]
		if !ok {
			continue
		}
		shape := strings.ToUpper(letter)
		paint := `fill="#2b2825" color="#e9e2d4"`
		isLettered := strings.Contains(p.Lettered, shape)
		if len(p.Points) > 0 {
			shape = "stone"
		} else if isLettered {
			shape = "lettered"
		}
		if unicode.IsUpper(rune(letter[0])) {
			paint = `fill="#fffdf7" color="#1d1b19"`
		}
		x, y := p.centre(place)
		fmt.Fprintf(out, `<use href="#%s" x="%g" y="%g" %s stroke="#1d1b19" stroke-width="3"/>`+"\n", shape, x-cell/2, y-cell/2, paint)
		if isLettered {
			fmt.Fprintf(out, `<g %s><text x="%g" y="%g" font-size="44" font-weight="bold" fill="currentColor">%s</text></g>`+"\n", paint, x, y+8, strings.ToUpper(letter))
		}
	}
}

// drawMarks draws the mills, which lie under the stones, or the arrows, which lie over the men.
func (p Picture) drawMarks(out *strings.Builder, mills bool) {
	colors := map[LinkKind]string{AttackMark: "#d1342c", DoubleMillMark: "#7a3fc4", BestMoveMark: "#1c7c45"}
	for _, mark := range p.Marks {
		x1, y1 := p.centre(mark.From)
		x2, y2 := p.centre(mark.To)
		length := math.Hypot(x2-x1, y2-y1)
		switch {
		case mills != (mark.Kind == MillMark):
		case mills:
			p.drawLine(out, mark, `stroke="#e8a317" stroke-width="30" opacity=".75"`)
		case length == 0:
			fmt.Fprintf(out, `<circle cx="%g" cy="%g" r="28" fill="none" stroke="%s" stroke-width="9"/>`+"\n", x1, y1, colors[mark.Kind])
		default:
			fmt.Fprintf(out, `<path transform="translate(%g %g) rotate(%.1f)" d="M24 -6H%.0fv-13l30 19-30 19v-13H24z" fill="%s" opacity=".85"/>`+"\n",
				x1, y1, math.Atan2(y2-y1, x2-x1)*180/math.Pi, length-50, colors[mark.Kind])
		}
	}
}

// escaped returns any bytes as the text of an XML element.
func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a builder takes all
	return out.String()
}

// rootStyle ends the first line of every drawing. An editor that saves the file again writes that line in its own way.
const rootStyle = `font-family="sans-serif" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">`

// IsDrawing reports whether the start of a file is that of a drawing made here.
func IsDrawing(start string) bool {
	first, _, _ := strings.Cut(start, "\n")
	return strings.HasPrefix(first, "<svg ") && strings.HasSuffix(first, rootStyle)
}
