package delimited_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/graph"
	"github.com/rondo/rondo/internal/input"
)

func editsIn(t testing.TB, text string) (string, error) {
	b := graph.NewBuilder(graph.Rules{})
	for _, name := range []string{"a", "b", "-5", "7", "Apollo", "Apollo 11", "11 b", "x,y", "from", "to", "add"} {
		b.AddNode(name)
	}
	g, err := b.Build(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	edits, lines, err := delimited.ReadEdits(t.Context(), "edits.txt", strings.NewReader(text), delimited.Options{}, g)
	var all []string
	for i, e := range edits {
		all = append(all, fmt.Sprintf("%d%s%s>%s*%v", lines[i], map[bool]string{false: "+", true: "-"}[e.Remove], g.Name(e.Source), g.Name(e.Target), e.Weight))
	}
	return strings.Join(all, " | "), err
}

var typedEdits = map[string]string{
	"+ a b\n- b a":                         "1+a>b*1 | 2-b>a*1",
	"\uFEFF# try\r\n\r\n +a  b 2.5\r\n":    "3+a>b*2.5",
	"+,a,b\n,,\n-;a;b\n+\ta\tb\t0,5":       "1+a>b*1 | 3-a>b*1 | 4+a>b*0.5",
	"My edits\nop,source,target\n'+,a,b,":  "3+a>b*1",
	`"+","x,y","a"` + "\n\"- a b\"":        "1+x,y>a*1 | 2-a>b*1",
	"sep=;\nAdd;a;b\nREMOVE a -> b\n– a b": "2+a>b*1 | 3-a>b*1 | 4-a>b*1",
	"- -5 7\n+ a Apollo 11 3\n+ x,y a":     "1--5>7*1 | 2+a>Apollo 11*3 | 3+x,y>a*1",
	"+\tApollo 11\tb\n+ add from":          "1+Apollo 11>b*1 | 2+add>from*1",
}

var mistakenEdits = map[string]string{
	"+ a b\na b":          `:2: "a b" starts with neither`,
	"a b\n+ a b":          `:1: "a b" starts with neither`,
	"from to\n+ a b":      `:1: "from to" starts with neither`,
	"\n+ a":               `:2: "a" is not a source and a target`,
	"+ a Apolo":           `:1: the graph has no node "Apolo"; did you mean "Apollo"`,
	"+,Apollo 11,b,why":   `:1: ",Apollo 11,b,why" is not a source and a target`,
	"+ a e\u0301":         `:1: the graph has no node "e\u0301"`,
	"+ Apollo 11 b":       ":1: this could be a link from",
	"+ a b -1":            ":1: unusable weight",
	"+ a b 1,234":         ":1: ",
	"- a b 2":             ":1: a link that is removed takes no weight",
	"# nothing\n":         ": there is no edit",
	"+ a b\n\x00\x01\x02": ":2: ",
}

func TestEditsAsPeopleTypeThem(t *testing.T) {
	for text, want := range typedEdits {
		if got, err := editsIn(t, text); got != want || err != nil {
			t.Errorf("%q: got %s (%v), want %s", text, got, err, want)
		}
	}
	for text, want := range mistakenEdits {
		if got, err := editsIn(t, text); err == nil || !strings.HasPrefix(err.Error(), "edits.txt"+want) {
			t.Errorf("%q: got %s (%v), want %s", text, got, err, want)
		}
	}
}

func FuzzReadEdits(f *testing.F) {
	for _, texts := range []map[string]string{typedEdits, mistakenEdits} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := editsIn(t, text); err == nil && got == "" || err != nil && !errors.As(err, new(*input.Error)) {
			t.Fatalf("got %q (%v)", got, err)
		}
	})
}
