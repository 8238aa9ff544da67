package warcfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

var walks = []func(string) (*log, error){walkStream, func(file string) (*log, error) { return walkFile(file) }}

func TestEveryLayoutGivesTheSameRecords(t *testing.T) {
	inner := record("inner", "x")
	blocks := rapid.SampledFrom([]string{"", "x", "\r\n\r\n", "\n", noise(bufferBytes - 80), noise(historyBytes + 9), "-" + inner, "-" + stored(inner, inner)})
	ends := rapid.SampledFrom([]string{"\r\n\r\n", "", "\n", "\r\n", "\r\n\r\n\r\n\n"})
	heads := rapid.SampledFrom([]string{
		"WARC/1.0\r\nWARC-Type: resource\r\nWARC-Record-ID: %s\r\nContent-Length: %d\r\n\r\n",
		"WARC/0.17\nwarc-type:resource\nWARC-RECORD-ID:\n\t%s\ncontent-length: 0%d \n\n",
	})
	rapid.Check(t, func(t *rapid.T) {
		var file string
		var want log
		for range rapid.IntRange(0, 3).Draw(t, "parts") {
			var records []string
			for _, block := range rapid.SliceOfN(blocks, 0, 3).Draw(t, "blocks") {
				name := fmt.Sprint(len(want.events))
				records = append(records, fmt.Sprintf(heads.Draw(t, "head"), name, len(block))+block+ends.Draw(t, "end"))
				want.events, want.blocks = append(want.events, name), append(want.blocks, block[:min(len(block), 100)])
			}
			switch whole := strings.Join(records, ""); rapid.IntRange(0, 4).Draw(t, "layout") {
			case 0:
				file += whole
			case 1:
				file += gzipped(whole)
			case 2:
				file += gzipped(records...)
			case 3:
				file += stored(records...) + gzipped("")
			case 4: // by size, as bgzip does
				size := len(whole)/rapid.IntRange(2, 40).Draw(t, "members") + 1
				for part := range slices.Chunk([]byte(whole), size) {
					file += gzipped(string(part))
				}
			}
		}
		for _, walk := range walks {
			if got, err := walk(file); err != nil || !slices.Equal(got.events, want.events) || !slices.Equal(got.blocks, want.blocks) {
				t.Fatal(got, got.faults, err)
			}
		}
	})
}

func TestDamage(t *testing.T) {
	a, b, c := record("a", "first"), record("b", noise(300)), record("c", "third")
	za, zb, zc := gzipped(a), gzipped(b), gzipped(c)
	short, long := recordOfLength("b", "second", 4), recordOfLength("b", "second", 40)
	holder := stored(record("b", gzipped(a, a)+a+noise(200_000)))
	large := gzipped(a + record("b", noise(200_000)))
	afterA, afterZA := fmt.Sprintf("offset %d: ", len(a)), fmt.Sprintf("offset %d: ", len(za))
	for name, test := range map[string]struct{ file, want, fault string }{
		"short length":     {a + short + c, "a ! c", afterA + "the record does not end where its Content-Length, 4, says"},
		"long length":      {a + long + c + c, "a ! c c", afterA + "the record does not end"},
		"huge length":      {a + recordOfLength("b", "", 1<<30) + c, "a ! c", afterA + "the record is cut short, or"},
		"negative length":  {a + recordOfLength("b", "", -1) + c, "a ! c", afterA + `the WARC header's Content-Length is "-1"`},
		"no type":          {a + "WARC/1.0\nContent-Length: 0\n\n" + c, "a ! c", afterA + "the WARC header has no WARC-Type"},
		"garbage":          {a + "\x00junk WARC/1.0\n\x1f\x8b\x08" + c, "a ! c", afterA + "no WARC record starts here"},
		"two stretches":    {"junk" + a + short + long + c + "junk", "! a ! c !", "offset 0: no WARC record"},
		"broken header":    {a + b[:29] + c, "a ! c", afterA + "the WARC header has a line that is no field"},
		"merged headers":   {a + b[:27] + c, "a ! c", afterA + "the WARC header has two values for WARC-Record-ID"},
		"endless header":   {a + "WARC/1.0\n" + strings.Repeat("a: b\n", 20_000) + c, "a ! c", afterA + "the WARC header is too long"},
		"checksum":         {za + flipped(zb, len(zb)-6) + zc, "a ! c", afterZA + "the gzip data is damaged: gzip: invalid checksum"},
		"gzip header":      {za + flipped(zb, 3) + zc, "a ! c", afterZA + "the gzip data is"},
		"cut member":       {za + zb[:100] + zc + zc, "a ! c c", afterZA + "the gzip data is"},
		"no trailer":       {za + zb[:len(zb)-8] + zc, "a ! c", afterZA + "the gzip data is damaged"},
		"stored, and cut":  {za + stored(b)[:len(b)+15], "a !", afterZA + "the gzip data is cut short"},
		"plain after":      {za + flipped(zb, len(zb)-6) + c, "a ! c", afterZA + "the gzip data is damaged"},
		"gzipped body":     {a + recordOfLength("b", gzipped("<p>"), 4) + c, "a ! c", afterA + "the record does not end"},
		"short in member":  {gzipped(a, short, c), "a ! c", afterZA + "the record does not end"},
		"long in member":   {gzipped(a, recordOfLength("b", "", 1<<30), c), "a ! c", afterZA + "the record is cut short, or"},
		"between members":  {za + "junk" + zc, "a ! c", afterZA + "no WARC record"},
		"foreign member":   {gzipped(a, "junk", c), "a ! c", afterZA + "no WARC record"},
		"holds an archive": {za + flipped(holder, 100_000) + zc, "a ! c", afterZA + "the gzip data is damaged"},
		"gzipped whole":    {gzipped(a + long + c), "a ! c", fmt.Sprintf("offset %d in the unpacked data: ", len(a))},
		"joined":           {za + gzipped(a+long+c), "a a ! c", fmt.Sprintf("offset %d in the unpacked data of the gzip member at offset %d: ", len(a), len(za))},
		"late checksum":    {flipped(large, len(large)-6) + zc, "a ! c", "its earlier records (1) have been read"},
	} {
		for _, walk := range walks {
			if got, err := walk(test.file); err != nil || got.String() != test.want || !strings.Contains(got.faults[0], test.fault) {
				t.Errorf("%s: got %v, %q and %v", name, got, got.faults, err)
			}
		}
	}
}

func TestAFileCutAnywhere(t *testing.T) {
	a, b := record("a", "first"), record("b", strings.Repeat("second", 20))
	for _, form := range []struct {
		first, second string
		spare         int
	}{{a, b, len("\r\n\r\n")}, {gzipped(a), gzipped(b), 0}} {
		for kept := 1; kept < len(form.second)-form.spare; kept++ {
			for _, walk := range walks {
				if got, err := walk(form.first + form.second[:kept]); err != nil || got.String() != "a !" {
					t.Fatal(kept, got, got.faults, err)
				}
			}
		}
	}
	whole := stored(a + a + b)
	if got, err := walkFile(whole[:len(whole)-50]); err != nil || got.String() != "a a !" {
		t.Error(got, err)
	}
}

func TestAnyDamagedByteCostsOneMemberAtMost(t *testing.T) {
	block := strings.Repeat("some text ", 9)
	before, middle, after := gzipped(record("a", "")), gzipped(record("b", block)), gzipped(record("c", ""))
	for at := range len(middle) {
		got, err := walkFile(before + flipped(middle, at) + after)
		if unharmed := got.String() == "a b c" && got.blocks[1] == block; err != nil || !unharmed && got.String() != "a ! c" {
			t.Fatal(at, got, got.faults, err)
		}
	}
}

// The inflater can run on from a cut, and stop exactly at a later member's trailer.
func TestACutMemberCostsOnlyItself(t *testing.T) {
	const headerBytes, trailerBytes = 10, 8
	a, b, c := gzipped(record("a", "")), gzipped(record("b", "")), gzipped(record("c", ""))
	length := byte(len(b) - trailerBytes)
	cut := a[:headerBytes] + string([]byte{1, length, 0, ^length, 0xff}) // a last, stored block without its bytes
	for _, walk := range walks {
		if got, err := walk(a + cut + b + c); err != nil || got.String() != "a ! b c" {
			t.Fatal(got, got.faults, err)
		}
	}
}

func TestAStreamSaysWhatItCannotGoBackOver(t *testing.T) {
	file := recordOfLength("a", "", 1<<30) + record("b", noise(2*historyBytes)) + record("c", "")
	if got, err := walkStream(file); err != nil || got.String() != "! c" || !strings.Contains(got.faults[0], "bytes are lost with it") {
		t.Error(got, got.faults, err)
	}
	if got, err := walkFile(file); err != nil || got.String() != "! b c" {
		t.Error(got, err)
	}
}

// A worn disk fails once it has given some bytes.
type worn struct {
	*strings.Reader
	left int
}

var errWorn = errors.New("worn out")

func (w *worn) ReadAt(p []byte, offset int64) (int, error) {
	if w.left -= len(p); w.left < 0 {
		return 0, errWorn
	}
	return w.Reader.ReadAt(p, offset)
}

func TestAFailureOfTheDiskIsNotDamage(t *testing.T) {
	records := slices.Repeat([]string{record("a", noise(20_000))}, 12)
	for _, file := range []string{strings.Join(records, ""), gzipped(records...), gzipped(strings.Join(records, ""))} {
		size := int64(len(file))
		for good := 0; good < len(file)-bufferBytes; good += 9_999 {
			var l log
			errFile := walker.File(&worn{strings.NewReader(file), good}, size, 0, size, &l)
			errStream := walker.Stream(io.MultiReader(strings.NewReader(file[:good]), iotest.ErrReader(errWorn)), &l)
			errShort := walker.File(strings.NewReader(file[:good]), size, 0, size, &l)
			if !errors.Is(errFile, errWorn) || !errors.Is(errStream, errWorn) || !strings.Contains(fmt.Sprint(errShort), "became shorter") || l.faults != nil {
				t.Fatal(good, errFile, errStream, errShort, l.faults)
			}
		}
	}
}

func TestFalseStartsAreNotReadOverAndOver(t *testing.T) {
	// Each is a gzip header and a stored block, inside the blocks of those before it.
	const falseStart = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x00" + "\x00\xff\xff\x00\x00"
	file := strings.Repeat(falseStart, 100_000)
	size := int64(len(file))
	var l log
	if err := walker.File(&worn{strings.NewReader(file), 50 * len(file)}, size, 0, size, &l); err != nil || l.String() != "!" {
		t.Error(l.String(), err)
	}
}

func FuzzWalk(f *testing.F) {
	a := record("a", "first")
	f.Add(a+gzipped(a, a[:30], a[30:])+recordOfLength("b", "x", 9)+a, stored(a+a))
	f.Fuzz(func(t *testing.T, raw, inMember string) {
		file := raw + stored(inMember)
		fromFile, errFile := walkFile(file)
		fromStream, errStream := walkStream(file)
		if errors.Join(errFile, errStream) != nil || !slices.Equal(fromFile.places, fromStream.places) || len(fromFile.faults) != len(fromStream.faults) {
			t.Fatal(fromFile, fromStream, errFile, errStream)
		}
	})
}
