package webgraph

import (
	"maps"
	"strings"
	"testing"
	"unicode"
)

const plainProperties = `graphclass=it.unimi.dsi.webgraph.BVGraph
version=0
nodes=10
arcs=90
windowsize=7
minintervallength=4
`

func TestPropertiesSyntax(t *testing.T) {
	got, err := parseProperties("\ufeffa=1\r\n" +
		"# b=0 \\\r\n" +
		" \t! b=0\n" +
		"\n" +
		"  b : 2 \r" +
		"c 3\n" +
		"d=x |\\\r\n    y\n" +
		`e\ f\:=\u0041\=\t\\` + "\n" +
		"g\n" +
		"h=old\n" +
		"h==new\\")
	want := map[string]property{
		"a": {"1", 1}, "b": {"2", 5}, "c": {"3", 6}, "d": {"x |y", 7},
		"e f:": {"A=\t\\", 9}, "g": {"", 10}, "h": {"=new", 12},
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestHeaderDialects(t *testing.T) {
	for extra, want := range map[string]codes{
		"": defaultCodes,
		"graphclass=it.unimi.dsi.big.webgraph.BVGraph":       defaultCodes,
		"graphclass=class it.unimi.dsi.big.webgraph.BVGraph": defaultCodes,
		"compressionflags=OFFSETS_DELTA":                     defaultCodes,
		"zetak=5":                                            {gamma, unary, gamma, gamma, gamma, 5},
		"zetak=2\ncompressionflags=RESIDUALS_ZETA":           {gamma, unary, gamma, gamma, gamma, 2},

		"compressionflags=OUTDEGREES_DELTA | BLOCK_COUNT_UNARY | REFERENCES_GAMMA": {delta, gamma, unary, gamma, gamma, 3},
		"compressionflags=BLOCKS_DELTA":                                            {gamma, unary, gamma, delta, gamma, 3},
		"compressionflags=BLOCKS_DELTA\nendianness=big":                            {gamma, unary, delta, delta, gamma, 3},
		"compressionflags=INTERVALS_DELTA|RESIDUALS_ZETA4\nversion=1":              {gamma, unary, gamma, gamma, delta, 4},
	} {
		if got, err := parseHeader(plainProperties+extra, 10); err != nil || got != (header{10, 90, 7, 4, want}) {
			t.Errorf("%q: got %+v (%v), want the codes %+v", extra, got, err, want)
		}
	}
}

func TestBadHeadersAreNamed(t *testing.T) {
	for extra, want := range map[string]string{
		"graphclass=it.unimi.dsi.webgraph.EFGraph":         `line 7: graphclass is "it.unimi.dsi.webgraph.EFGraph", but only BVGraph`,
		"compressionflags=RESIDUALS_GOLOMB":                `"RESIDUALS_GOLOMB" is not supported`,
		"compressionflags=BLOCKS_DELTA | RESIDUALS_NIBBLE": `"RESIDUALS_NIBBLE" is not supported`,
		"compressionflags=RESIDUALS_PI2":                   `"RESIDUALS_PI2" is not supported`,
		"compressionflags=RESIDUALS_ZETA0":                 `"RESIDUALS_ZETA0" is not supported`,
		"compressionflags=GAMMA":                           `"GAMMA" is not supported`,
		"version=2":                                        `line 7: version is "2"`,
		"version=1\nendianness=little":                     `line 8: endianness is "little"`,
		"zetak=0":                                          `line 7: zetak is "0", not a whole number from 1`,
		"windowsize=-1":                                    `line 7: windowsize is "-1"`,
		"nodes=1e3\x1b":                                    `line 7: nodes is "1e3\x1b"`,
		"nodes=81":                                         "more than a .graph file of 10 bytes can hold",
		"nodes=2147483648":                                 "above the limit of 2147483647",
		"arcs=101":                                         "more than 10 nodes can have",
		"windowsize=0\nminintervallength=0":                `line 4: arcs is "90", more than a .graph file`,
		`note=\u00`:                                        `line 7: "note=\\u00" has a \u without`,
	} {
		if _, err := parseHeader(plainProperties+extra, 10); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", extra, err, want)
		}
	}
}

func TestMissingKeysAreNamed(t *testing.T) {
	for line := range strings.Lines(plainProperties) {
		key, _, _ := strings.Cut(line, "=")
		_, err := parseHeader(strings.Replace(plainProperties, line, "", 1), 10)
		if err == nil || !strings.Contains(err.Error(), "no line sets "+key) {
			t.Errorf("without %s: got %v", key, err)
		}
	}
}

// A header that is accepted fits its file and survives being written again; an
// error is safe to print.
func FuzzHeader(f *testing.F) {
	f.Add(plainProperties, uint32(10))
	f.Add(plainProperties+"zetak : \\u0035\r\ncompressionflags=BLOCKS_DELTA |\\\n RESIDUALS_ZETA", uint32(2))
	f.Fuzz(func(t *testing.T, text string, size uint32) {
		h, err := parseHeader(text, int64(size))
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("control character in %q", err)
			}
			return
		}
		if h.nodes > 8*int64(size) || h.arcs > h.nodes*h.nodes {
			t.Fatalf("accepted %+v for %d bytes", h, size)
		}
		if again, err := parseHeader(h.properties(), int64(size)); err != nil || again != h {
			t.Fatalf("%+v reads back as %+v (%v)", h, again, err)
		}
	})
}
