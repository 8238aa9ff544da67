package api

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rondo/rondo/internal/promised"
)

var record = promised.RecordFlag()

// apiOf returns the API that all platforms share, or else an error.
func apiOf(source fs.FS) (first []string, _ error) {
	t := newTree(source)
	for i, target := range []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"} {
		system, processor, _ := strings.Cut(target, "/")
		public, err := t.publicPackages(system, processor)
		if err != nil {
			return nil, err
		}
		lines, faults := describe(public)
		if faults != nil {
			return nil, errors.New("the API leaks:" + promised.Indented(faults))
		} else if i == 0 {
			first = lines
		} else if odd := append(promised.Without(first, lines), promised.Without(lines, first)...); len(odd) > 0 {
			return nil, fmt.Errorf("the API differs between linux/amd64 and %s:%s", target, promised.Indented(odd))
		}
	}
	return first, nil
}

func TestTheAPIIsAsRecorded(t *testing.T) {
	now, err := apiOf(os.DirFS("../.."))
	if err != nil {
		t.Fatal(err)
	}
	promised.Check(t, "api.txt", now, *record)
}

const sample = `package p
import ("io"; "net/url"; "` + module + `internal/q")
const Limit = 10
var ErrBad error
func Open[T any](name string, more ...T) (*File, error)
type File struct { Name string; inner; link *url.URL }
type inner = q.Inner
func (f *File) Close() error
type Key struct{ ID int }
type Source interface{ io.Closer }
type Host interface{ Count(); sealed() }
type Budget = q.Budget
-- internal/q/q.go
package q
type Inner struct{ Depth int }
func (Inner) Walk()
type Budget struct{ Memory int64 }
type Secret int
`

func sampleAPI(text string) ([]string, error) {
	source := fstest.MapFS{}
	for file := range strings.SplitSeq("p/p.go\n"+text, "-- ") {
		name, content, _ := strings.Cut(file, "\n")
		source[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return apiOf(source)
}

func TestEachKindOfChangeIsToldApart(t *testing.T) {
	recorded, err := sampleAPI(sample)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{"name string", "path string", "<nil>"},
		{"[T any](name string, more ...T)", "[Item any](name string, more ...Item)", "<nil>"},
		{"type Secret int", "type Secret string", "<nil>"},

		{"Limit = 10", "Limit = 11", "BREAK"},
		{"var ErrBad", "var errBad", "BREAK"},
		{"T any", "T comparable", "BREAK"},
		{"more ...T", "more []T", "BREAK"},
		{"Name string", "Name []byte", "BREAK"},
		{"Close() error", "Close()", "BREAK"},
		{"ID int", "ID int; tags []string", "BREAK"},
		{"io.Closer", "io.ReadCloser", "BREAK"},
		{"Depth int", "depth int", "BREAK"},
		{"func (Inner) Walk()", "", "BREAK"},
		{"Memory int64", "Memory int", "BREAK"},

		{"ID int", "ID, Size int", "ADDITION"},
		{"Count();", "Count(); Skip();", "ADDITION"},
		{"type Secret", "func (Budget) Admit()\ntype Secret", "ADDITION"},
		{"-- ", "-- r/r.go\npackage r\nfunc New()\n-- ", "ADDITION"},

		{"ID int", "ID q.Secret", "the API leaks"},
		{"type Key", "type key struct{ ID int }\nfunc New() key\ntype Key", "the API leaks"},
		{"link *url.URL", "Link *url.URL", "the API leaks"},
		{"-- ", "-- p/p_windows.go\npackage p\nfunc Drive()\n-- ", "the API differs"},
	} {
		changed := strings.Replace(sample, c[0], c[1], 1)
		now, err := sampleAPI(changed)
		if err == nil {
			err = promised.Compare(recorded, now)
		}
		if changed == sample || !strings.HasPrefix(fmt.Sprint(err), c[2]) {
			t.Errorf("with %q for %q: got %v, want %s", c[1], c[0], err, c[2])
		}
	}
}
