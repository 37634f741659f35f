package json

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tdewolff/parse/v2"
	peer "github.com/tdewolff/parse/v2/json"
)

type document struct{ name, text string }

// documents returns records as an API sends them, compact and indented, and a list of coordinates.
func documents(tb testing.TB) []document {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := strings.Fields(`a the of lexer state machine token "quoted" naïve 世界 https://example.com/a/b template`)
	words := func(most int) []string {
		list := make([]string, 1+random.IntN(most))
		for i := range list {
			list[i] = vocabulary[random.IntN(len(vocabulary))]
		}
		return list
	}
	type record struct {
		ID     int      `json:"id"`
		Title  string   `json:"title"`
		Body   string   `json:"body,omitempty"`
		Score  float64  `json:"score,omitempty"`
		Public bool     `json:"public"`
		Parent *int     `json:"parent_id"`
		Tags   []string `json:"tags"`
	}
	var records []record
	var points [][2]float64
	for range 4000 {
		r := record{ID: random.IntN(1e7), Title: strings.Join(words(4), " "), Public: random.IntN(2) == 0, Tags: words(5)}
		if random.IntN(2) == 0 {
			r.Body, r.Score = strings.Join(words(40), " "), float64(random.IntN(1e4))/100
		}
		records = append(records, r)
	}
	for range 20000 {
		points = append(points, [2]float64{random.Float64()*360 - 180, random.Float64()*180 - 90})
	}
	compact, err1 := stdjson.Marshal(records)
	numbers, err2 := stdjson.Marshal(points)
	var indented bytes.Buffer
	if err := errors.Join(err1, err2, stdjson.Indent(&indented, compact, "", "  ")); err != nil {
		tb.Fatal(err)
	}
	return []document{{"compact", string(compact)}, {"indented", indented.String()}, {"numbers", string(numbers)}}
}

// padded spares the peer a copy of its input, to which it adds a zero.
func padded(text string) []byte { return append([]byte(text), 0)[:len(text)] }

func TestTokensAreThePeers(t *testing.T) {
	for _, d := range documents(t) {
		var got, want []string
		s := NewScanner(d.text)
		for token := range s.All() {
			if token.Kind != Comma && token.Kind != Colon { // the peer passes over these
				got = append(got, s.Text(token))
			}
		}
		p := peer.NewParser(parse.NewInputBytes(padded(d.text)))
		for kind, text := p.Next(); kind != peer.ErrorGrammar; kind, text = p.Next() {
			want = append(want, string(text))
		}
		if !errors.Is(p.Err(), io.EOF) || len(s.Errors) > 0 || len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s: %d tokens and errors %v; the peer has %d and %v", d.name, len(got), s.Errors, len(want), p.Err())
		}
	}
}

// BenchmarkJSON has each side add up the lengths of its tokens.
func BenchmarkJSON(b *testing.B) {
	for _, d := range documents(b) {
		b.Run(fmt.Sprint(d.name, "/vuelex"), func(b *testing.B) {
			b.SetBytes(int64(len(d.text)))
			for b.Loop() {
				sum := 0
				for token := range NewScanner(d.text).All() {
					sum += token.End - token.Start
				}
				if sum == 0 {
					b.Fatal("no tokens")
				}
			}
		})
		b.Run(fmt.Sprint(d.name, "/tdewolff"), func(b *testing.B) {
			b.SetBytes(int64(len(d.text)))
			for input := padded(d.text); b.Loop(); {
				sum, p := 0, peer.NewParser(parse.NewInputBytes(input))
				for kind, text := p.Next(); kind != peer.ErrorGrammar; kind, text = p.Next() {
					sum += len(text)
				}
				if sum == 0 {
					b.Fatal("no tokens")
				}
			}
		})
	}
}
