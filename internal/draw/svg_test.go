package draw

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestACaptionStaysTextInAWellFormedSVG(t *testing.T) {
	const caption = `</text><script>alert("&")</script>`
	picture := Picture{Files: 3, Ranks: 4, Men: map[string]string{"a1": "K", "c4": "z"}, Marks: []Link{{AttackMark, "c4", "a1"}}}
	var file struct {
		Title string   `xml:"title"`
		Texts []string `xml:"text"`
		Men   []struct {
			Shape string `xml:"href,attr"`
		} `xml:"use"`
	}
	if err := xml.Unmarshal([]byte(picture.SVG(caption)), &file); err != nil {
		t.Fatal(err)
	}
	if file.Title != caption || file.Texts[len(file.Texts)-1] != caption || len(file.Men) != 2 {
		t.Errorf("got %+v", file)
	}
	if err := xml.Unmarshal([]byte(picture.SVG("M\xfcller\x01")), new(struct{})); err != nil {
		t.Errorf("a caption that is not text: %v", err)
	}
	for _, man := range file.Men {
		if !strings.Contains(Pieces, `id="`+man.Shape[1:]+`"`) {
			t.Errorf("%s is not drawn", man.Shape)
		}
	}
}
