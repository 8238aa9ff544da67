package table

import (
	"bytes"
	"errors"
	"flag"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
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

// closedTable has a crawl and a cell of a user's own, and returns their keys and values.
func closedTable(t *testing.T, disk vfs.FS) string {
	table := openOn(t, disk)
	add(t, table, warcOf(t, may...))
	m := Mutation{Row: "mine"}
	m.Put("note", day(1), []byte("kept"))
	must(t, table.Apply(m))
	all := dump(t, table)
	must(t, table.Close())
	return all
}

func TestDamageToPebblesOwnFilesUndoesNothing(t *testing.T) {
	sound := vfs.NewCrashableMem()
	want := closedTable(t, sound)
	names, err := sound.List("/pages/db")
	must(t, err)
	refusals := 0
	for _, name := range slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, "MANIFEST") && !strings.HasSuffix(name, ".log")
	}) {
		file, err := sound.Open("/pages/db/" + name)
		must(t, err)
		content, err := io.ReadAll(file)
		must(t, errors.Join(err, file.Close()))
		for at := len(content) - 1; at >= 0; at -= 1 + (len(content)-at)/4 {
			flipped := slices.Clone(content)
			flipped[at] ^= 4
			disk := sound.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: 100, RNG: rand.New(rand.NewPCG(1, 1))})
			file, err := disk.Create("/pages/db/"+name, vfs.WriteCategoryUnspecified)
			must(t, err)
			_, err = file.Write(flipped)
			must(t, errors.Join(err, file.Close()))
			table, err := open(folder{disk, "/pages"}, Write)
			if err != nil && strings.Contains(nameDamage(err).Error(), "the table is damaged") {
				refusals++
				continue
			}
			if must(t, err); dump(t, table) != want {
				t.Errorf("with byte %d of %s changed, the table opens with other content", at, name)
			}
			must(t, table.Close())
		}
	}
	if refusals == 0 {
		t.Error("no damage was reported")
	}
}

func TestAManifestThatACrashCutStillOpens(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/format1")))
	file, err := os.OpenFile(filepath.Join(dir, databaseDir, "MANIFEST-000001"), os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	_, err = file.WriteString("\x01\x02\x03\x04\xff\x00\x01half a record")
	must(t, errors.Join(err, file.Close()))
	if _, err := Open(dir, Read); err == nil || !strings.Contains(err.Error(), "the table is damaged") {
		t.Fatalf("with no sign of a crash: %v", err)
	}
	must(t, os.Mkdir(filepath.Join(dir, incomingDir), 0o700))
	for _, mode := range []Mode{Read, Write, Read} {
		table, err := Open(dir, mode)
		must(t, err)
		expect(t, scanned(t, table.view, Query{Columns: []string{"mine"}}), "https://example.org/b mine:note 3 kept")
		must(t, table.Close())
	}
}

func TestARefusedFirstAddLeavesNoTable(t *testing.T) {
	empty, kept := t.TempDir(), t.TempDir()
	for _, dir := range []string{filepath.Join(empty, "pages"), empty, kept, kept} {
		table, err := Open(dir, Create)
		must(t, err)
		if dir == kept && table.isNew {
			add(t, table, warcOf(t, mayB))
		}
		if _, err := table.Add(t.Context(), []string{"safety_test.go"}, AddOptions{}); err == nil {
			t.Fatal("Go source passed for a crawl")
		}
		must(t, table.Close())
		if left, err := os.ReadDir(empty); err != nil || len(left) > 0 || Is(t.Context(), dir) != (dir == kept) {
			t.Errorf("%s: %v is left (%v), or a table with pages is gone", dir, left, err)
		}
	}
}

// Permissions would not stop root.
func TestATableOnAReadOnlyDiskCanBeRead(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/format1")))
	disk := errorfs.Wrap(vfs.Default, errorfs.InjectorFunc(func(op errorfs.Op) error {
		if op.Kind.ReadOrWrite() == errorfs.OpIsWrite && op.Kind != errorfs.OpFileClose {
			return &fs.PathError{Op: "write", Path: op.Path, Err: syscall.EROFS}
		}
		return nil
	}))
	table, err := open(folder{disk, dir}, Read)
	must(t, err)
	expect(t, scanned(t, table.view, Query{Columns: []string{"mine"}}), "https://example.org/b mine:note 3 kept")
	must(t, table.Close())
	if _, err := open(folder{disk, dir}, Write); !errors.Is(err, syscall.EROFS) {
		t.Errorf("opening it to write: %v", err)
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
