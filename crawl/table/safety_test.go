package table

import (
	"bytes"
	"errors"
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/rondo/rondo/crawl"
	"github.com/rondo/rondo/iterate"
)

var faultStep = flag.Int64("fault-step", 7, "fail only every `Nth` call in turn")

// A call fails, or is the first of all that fail. Then the power is cut.
func TestAFaultInAnyCallLosesNothing(t *testing.T) {
	crawls := []string{warcOf(t, june...), warcOf(t, may...)}
	steps := []func(*Table) error{
		func(table *Table) error {
			_, err := table.Add(t.Context(), crawls[:1], AddOptions{Contents: true})
			return err
		},
		func(table *Table) error {
			_, err := table.Add(t.Context(), crawls[1:], AddOptions{Contents: true})
			return err
		},
		func(table *Table) error { _, err := table.Prune(t.Context(), Keep{Versions: 1}, nil); return err },
		func(table *Table) error { _, err := table.Delete(t.Context(), nil, Key(may[0].url)); return err },
	}
	sound := inMemory(t)
	states := []string{dump(t, sound)}
	for _, step := range steps {
		must(t, step(sound))
		states = append(states, dump(t, sound))
	}
	for fault, reached := int64(1), true; reached; fault += *faultStep {
		var calls atomic.Int64
		disk, done := vfs.NewCrashableMem(), 0
		table, err := open(folder{errorfs.Wrap(disk, errorfs.InjectorFunc(func(errorfs.Op) error {
			if call := calls.Add(1); call == fault || call > fault && fault%2 == 0 {
				return errorfs.ErrInjected
			}
			return nil
		})), "/pages"}, Create)
		for err == nil && done < len(steps) {
			if err = steps[done](table); err == nil {
				done++
			}
		}
		reached = calls.Load() >= fault
		after := openOn(t, disk.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: int(fault % 3 * 50), RNG: rand.New(rand.NewPCG(1, 1))}))
		if table != nil {
			_ = table.Close() // it may fail too
		}
		if done < len(steps) { // the step that failed is repeated, and no earlier one
			must(t, steps[done](after))
			done++
		}
		if got := dump(t, after); got != states[done] {
			t.Fatalf("with a fault in call %d (%v), step %d leaves\n%s\nwant\n%s", fault, err, done, got, states[done])
		}
		must(t, after.Close())
	}
}

func filesIn(t *testing.T, dir string) (all []byte) {
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		content, _ := os.ReadFile(path)
		all = append(append(all, entry.Name()...), content...)
		return nil
	}))
	return all
}

func TestAFolderThatIsNoTableIsLeftUntouched(t *testing.T) {
	for name, content := range map[string]string{
		"notes.txt": "mine", "db/LOCK": "", manifestFile: `{"format":"other","version":1}`, "./" + manifestFile: `{"format":"rondo-table","version":2}`,
	} {
		dir := t.TempDir()
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		before := filesIn(t, dir)
		for _, path := range []string{dir, filepath.Join(dir, name)} {
			for _, mode := range []Mode{Read, Write, Create} {
				if _, err := Open(path, mode); !errors.Is(err, ErrNotTable) && (err == nil || !strings.Contains(err.Error(), "get a newer one")) || !bytes.Equal(filesIn(t, dir), before) {
					t.Errorf("%s: got %v, or it has changed", path, err)
				}
			}
		}
	}
}

func TestANewTableIsLockedUnderAnyName(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(t.TempDir(), link))
	table, err := Open(filepath.Join(link, "pages"), Create)
	must(t, err)
	defer table.Close()
	if _, err := Open(filepath.Join(link, "pages"), Create); !errors.Is(err, ErrInUse) {
		t.Errorf("a second opening: %v", err)
	}
}

func TestDamageIsNamedAndNeverSkipped(t *testing.T) {
	dir := t.TempDir()
	table, err := Open(dir, Create)
	must(t, err)
	add(t, table, warcOf(t, may...))
	must(t, table.db.Set(append(stampOf(day(1), 0).appendTo(captures.key(Key(mayB.url))), "12345678"...), []byte{0}, nil))
	skipping := crawl.Options{Executor: iterate.Local{SkipBad: 9, Skipped: func(error) {}}}
	if _, err := table.Add(t.Context(), []string{warcOf(t, mayB)}, AddOptions{Crawl: skipping}); err == nil {
		t.Error("a damaged capture was skipped")
	}
	must(t, table.Close())

	files, err := filepath.Glob(filepath.Join(dir, databaseDir, "*.sst"))
	must(t, err)
	for _, path := range files {
		content, err := os.ReadFile(path)
		must(t, err)
		content[3] ^= 0xff
		must(t, os.WriteFile(path, content, 0o600))
	}
	table, err = Open(dir, Read)
	must(t, err)
	defer table.Close()
	if _, err := table.Get(t.Context(), Key(mayB.url), Query{}); err == nil || !strings.Contains(err.Error(), "the table is damaged") {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsDeletedIsInNoFile(t *testing.T) {
	dir, secret := t.TempDir(), "q8Zk3VxT0pLw7RbN"
	table, err := Open(dir, Create)
	must(t, err)
	if _, err := Open(dir+"/.", Read); !errors.Is(err, ErrInUse) {
		t.Errorf("a second opening: %v", err)
	}
	add(t, table, warcOf(t, append(slices.Clone(may), pageAt(1, "https://private.example/", "<title>"+secret+"</title><a href=https://example.org/a>"+secret+"</a>"))...))
	if !bytes.Contains(filesIn(t, dir), []byte(secret)) {
		t.Fatal("the secret cannot be seen in the files")
	}
	removed, err := table.DeleteDomain(t.Context(), nil, "private.example")
	must(t, err)
	others := inMemory(t)
	if add(t, others, warcOf(t, may...)); dump(t, table) != dump(t, others) || removed != 1 {
		t.Errorf("after %d captures went, it has\n%s", removed, dump(t, table))
	}
	if must(t, table.Close()); bytes.Contains(filesIn(t, dir), []byte(secret)) {
		t.Error("the secret is still there")
	}
}

var writeGolden = flag.String("write-golden", "", "make a table in this `folder`, for a new version of the format")

func fillGolden(t *testing.T, table *Table) {
	waiting := record{url: "https://example.org/late", day: 21, status: 200, original: &record{url: "https://example.org/late", day: 2, html: "<a href=a>late</a>"}}
	add(t, table, warcOf(t, slices.Concat(may, june, []record{waiting})...))
	m := Mutation{Row: Key(mayB.url)}
	m.Put("rank", day(2), []byte("0.5"))
	m.Put("mine:note", day(3), []byte("kept"))
	must(t, table.Apply(m))
}

func TestATableOfFormat1OpensWhole(t *testing.T) {
	if *writeGolden != "" {
		table, err := Open(*writeGolden, Create)
		must(t, err)
		fillGolden(t, table)
		must(t, errors.Join(table.db.Compact(t.Context(), []byte{0}, []byte{0xff}, false), table.Close()))
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/format1")))
	golden, err := Open(dir, Write)
	must(t, err)
	defer golden.Close()
	fresh := inMemory(t)
	fillGolden(t, fresh)
	late := warcOf(t, pageAt(2, "https://example.org/late", "<a href=a>late</a>"), mayB)
	for _, table := range []*Table{golden, fresh} {
		add(t, table, late)
	}
	expect(t, scanned(t, golden.view, Query{Versions: 9}), strings.Join(scanned(t, fresh.view, Query{Versions: 9}), "\n"))
	g, err := golden.Graph(t.Context(), time.Time{}, crawl.Options{})
	if must(t, err); g.Nodes() != 4 || g.Edges() != 4 || len(scanned(t, golden.view, Query{Row: Key("https://example.org/late"), Since: day(21)})) != 4 {
		t.Errorf("it has the graph\n%s", describeGraph(g))
	}
}
