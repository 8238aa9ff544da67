package sites_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/seam"
	"github.com/rondo/rondo/runtime/sites"
)

const cleanFile = `output = "us" # where the result is to end up
[sites.us]
store = "file:///data/us"
inputs = ["/logs/us.txt"]
[sites.eu]
store = "s3://eu-bucket"
inputs = ["/logs/eu.txt"]
[[links]]
between = ["us", "eu"]
bytes_per_second = 500_000
`

func editedFile(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanFile) }

func readSites(t *testing.T, text string) (*layout.Layout, error) {
	path := filepath.Join(t.TempDir(), "sites.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := sites.Read(t.Context(), path)
	if err != nil {
		return nil, err
	}
	return seam.Of(file).Layout, nil
}

func TestEverySpellingOfAFileGivesOneLayout(t *testing.T) {
	want := &layout.Layout{
		Sites: []layout.Site{
			{Name: "eu", Store: "s3://eu-bucket", Inputs: []string{"/logs/eu.txt"}},
			{Name: "us", Store: "file:///data/us", Inputs: []string{"/logs/us.txt"}},
		},
		Output: 1, Rates: [][]float64{{0, 500_000}, {500_000, 0}},
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(editedFile("\n", "\r\n"))
	for _, text := range []string{
		cleanFile, wide, "\uFEFF" + cleanFile, strings.TrimSpace(cleanFile), editedFile(`"`, "'"), editedFile("[[links]]", "[links]"),
		editedFile("output", "Output", "sites.eu", "SITES.eu", "store", "Store", "links", "Links", `"us"`, `"US"`),
		editedFile(`["/`, `"/`, `.txt"]`, `.txt"`), editedFile(`["us", "eu"]`, "[\n'eu', # far\n'us',\n]"), cleanFile + "[sites]\n",
		editedFile("500_000", "5e5"), editedFile("500_000", "500_000.0"), editedFile("500_000", `"500KB"`), editedFile("500_000", `"0.5 MB/s"`),
		`links = [{between = ["eu", "us"], bytes_per_second = 0x7a120}]
		sites.eu = {store = "s3://eu-bucket", inputs = "/logs/eu.txt"}
		sites.us.store = "file:///data/us"
		sites."us".inputs = ["/logs/us.txt"]
		output = "us"`,
	} {
		if got, err := readSites(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestWhatAFileMayLeaveOut(t *testing.T) {
	got, err := readSites(t, "[sites.a]\nstore = '/s'\ninputs = ['s3://b/me@2x', 'in']")
	want := &layout.Layout{Sites: []layout.Site{{Name: "a", Store: "/s", Inputs: []string{"s3://b/me@2x", "in"}}}, Rates: [][]float64{{0}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("one site: got %v, %v", got, err)
	}
	const store = "s3://b?endpoint=http://127.0.0.1:9000&region=x"
	got, err = readSites(t, cleanFile+"[sites.Z]\nstore = '"+store+"'\n[[links]]\nbetween = ['z', 'us']")
	if err != nil || !reflect.DeepEqual(got.Sites[0], layout.Site{Name: "Z", Store: store}) || got.Output != 2 ||
		!reflect.DeepEqual(got.Rates, [][]float64{{0, 0, 0}, {0, 0, 500_000}, {0, 500_000, 0}}) {
		t.Errorf("no inputs and no rate: got %v, %v", got, err)
	}
}

// Each is a file, how its message starts, and a piece of the rest.
var mistakenFiles = [][3]string{
	{"", "1: sites: there are no sites", "[sites.us]"},
	{editedFile(`output = "us"`, "output = us"), "1: output: this is not TOML", "quotes"},
	{editedFile(`"s3://eu-bucket"`, `"s3://me:hunter2@b`), "6: sites.eu.store: this is not TOML", "quotes"},
	{editedFile(`"/logs/eu.txt"`, "\n'a'\n'b'"), "9: sites.eu.inputs: this is not TOML", "','"},
	{editedFile("[sites.eu]", "[sites.eu"), "5: sites.eu: this is not TOML", "']'"},
	{editedFile("500_000", "500 KB"), "10: links.bytes_per_second: this is not TOML", "quotes"},
	{editedFile("/logs/us.txt", `C:\logs`), "4: sites.us.inputs: this is not TOML", "single quotes"},
	{editedFile("/logs/us.txt", `C:\temp`), "4: sites.us.inputs: it holds a control", "single quotes"},
	{editedFile("us.txt", "caf\xe9"), "4: sites.us.inputs: this is not TOML", "save the file as UTF-8"},
	{editedFile("output", "ouptut"), "1: ouptut: there is no such key", "mean output?"},
	{editedFile("sites.eu", "site.eu"), "5: site: there is no such key", "mean sites?"},
	{editedFile("store", "stroe"), "3: sites.us.stroe: there is no such key", "mean store?"},
	{editedFile("bytes_per_second", "speed"), "10: links.speed: there is no such key", "bytes_per_second"},
	{editedFile("output", "#") + "output = 'us'", "11: links.output: this key belongs", "above the first"},
	{editedFile("output", "#"), "1: output: the site where", `output = "eu"`},
	{editedFile(`output = "us"`, `output = "usa"`), `1: output: there is no site "usa"`, "mean us?"},
	{editedFile(`output = "us"`, `output = "s3://me:hunter2@b"`), "1: output: there is no site", "eu, us"},
	{editedFile(`output = "us"`, `output = ["us"]`), "1: output: this is a list", "quotes"},
	{editedFile("[sites.eu]", "[sites.us]"), "5: sites.us: it is also given on line 2", "once"},
	{editedFile("[sites.eu]", "[sites.US]"), "5: sites.US: the name differs only", "line 2"},
	{editedFile("[sites.eu]", "STORE = 'x'"), "5: sites.us.store: it is also given on line 3", "once"},
	{editedFile("[sites.eu]", "store.x = 1"), "5: sites.us.store: it is also given on line 3", "once"},
	{editedFile("[sites.eu]", `[sites."e\u001b u"]`), `5: sites."e\x1b u": `, "rename"},
	{editedFile("[sites.eu]", "[[sites.eu]]"), "5: sites.eu: this is a list, not a table", "[sites.us]"},
	{"\nsites = ['us']", "2: sites: this is a list, not a table", "[sites.us]"},
	{editedFile("inputs", "#"), "2: sites.us.inputs: no site has any", "inputs = "},
	{editedFile(`store = "s3`, "#"), "5: sites.eu.store: it is missing", "store = "},
	{editedFile(`"s3://eu-bucket"`, "true"), "6: sites.eu.store: this is true, not", "store = "},
	{editedFile("s3://eu-bucket", "gs://me:hunter2@b"), `6: sites.eu.store: the scheme "gs"`, "s3://"},
	{editedFile("s3://eu-bucket", "git+ssh://me:hunter2@b"), `6: sites.eu.store: the scheme "git+ssh"`, "s3://"},
	{editedFile("eu-bucket", "me:hunter2/x@b"), "6: sites.eu.store: the URL holds credentials", "AWS_"},
	{editedFile("eu-bucket", "b?Secret_Key=hunter2"), "6: sites.eu.store: the URL holds credentials", "AWS_"},
	{editedFile("eu-bucket", "b?endpoint=http://me:hunter2@h"), "6: sites.eu.store: the URL holds credentials", "AWS_"},
	{editedFile("/logs/eu.txt", "s3://hunter2@b/x"), "7: sites.eu.inputs: the URL holds credentials", "AWS_"},
	{editedFile("eu-bucket", ""), "6: sites.eu.store: the URL has no bucket", "BUCKET"},
	{editedFile("s3://", " s3://"), "6: sites.eu.store: it starts or ends", "remove"},
	{editedFile("file:///", "file://"), "3: sites.us.store: file:// takes", "third slash"},
	{editedFile(`"/logs/eu.txt"`, "'a',\n''"), "8: sites.eu.inputs: it is empty", "give a path"},
	{editedFile(`"/logs/eu.txt"`, "'a',\n7"), "8: sites.eu.inputs: this is a number", "give a path"},
	{editedFile("/logs/eu.txt", "-"), "7: sites.eu.inputs: standard input", "give a path"},
	{editedFile("/logs/eu.txt", "snap:wiki-Vote"), "7: sites.eu.inputs: standard input and snap:", "give a path"},
	{editedFile(`"eu"]`, `"asia"]`), `9: links.between: there is no site "asia"`, "eu, us"},
	{editedFile(`"eu"]`, `"US"]`), "9: links.between: the link goes from us to itself", "two sites"},
	{editedFile(`, "eu"]`, "]"), "9: links.between: a link has 2 ends, not 1", "two sites"},
	{editedFile("between", "#"), "8: links.between: a link has 2 ends, not 0", "two sites"},
	{cleanFile + "[[links]]\nbetween = ['eu', 'us']", "12: links.between: the link between eu and us is also on line 9", "once"},
	{editedFile("500_000", "0"), `10: links.bytes_per_second: "0" is not`, "500KB"},
	{editedFile("500_000", "-1.5"), `10: links.bytes_per_second: "-1.5" is not`, "500KB"},
	{editedFile("500_000", "nan"), `10: links.bytes_per_second: "nan" is not`, "500KB"},
	{editedFile("500_000", "inf"), `10: links.bytes_per_second: "inf" is not`, "500KB"},
	{editedFile("500_000", "'4Mbps'"), `10: links.bytes_per_second: "4Mbps" is not`, "500KB"},
	{editedFile("500_000", "'4 Mb/s'"), `10: links.bytes_per_second: "4 Mb/s" could be bits`, "by 8"},
	{editedFile("500_000", "'100mb'"), `10: links.bytes_per_second: "100mb" could be bits`, "by 8"},
	{editedFile("500_000", "'500 kb/s'"), `10: links.bytes_per_second: "500 kb/s" could be bits`, "by 8"},
}

func TestAMistakeNamesItsLineAndKey(t *testing.T) {
	for _, c := range mistakenFiles {
		_, err := readSites(t, c[0])
		_, rest, found := strings.Cut(fmt.Sprint(err), "sites.toml:"+c[1])
		if !errors.Is(err, sites.ErrFile) || !found || !strings.Contains(rest, c[2]) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v\nwant %s ... %s", err, c[1], c[2])
		}
	}
	if _, err := sites.Read(t.Context(), filepath.Join(t.TempDir(), "none")); !errors.Is(err, fs.ErrNotExist) || errors.Is(err, sites.ErrFile) {
		t.Errorf("a missing file: %v", err)
	}
}

func TestTheLimitsOfAFile(t *testing.T) {
	for limit, fileOf := range map[int]func(int) string{
		1 << 20: func(n int) string { return cleanFile + strings.Repeat("#", n-len(cleanFile)) },
		4096:    func(n int) string { return editedFile(`"/logs/eu.txt"`, strings.Repeat("'a',", n-1)) },
		256: func(n int) string {
			text := []byte(cleanFile)
			for i := range n - 2 {
				text = fmt.Appendf(text, "[sites.s%d]\nstore = '/s'\n", i)
			}
			return string(text)
		},
	} {
		_, atLimit := readSites(t, fileOf(limit))
		if _, past := readSites(t, fileOf(limit+1)); atLimit != nil || !errors.Is(past, sites.ErrFile) {
			t.Errorf("%d: got %v, and past it %v", limit, atLimit, past)
		}
	}
	for name, good := range map[string]bool{"eu-West_1": true, strings.Repeat("a", 64): true, strings.Repeat("a", 65): false, "": false, "a.b": false, "é": false, "a\n": false} {
		if err := layout.CheckName(name); (err == nil) != good {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(cleanFile)
	for _, c := range mistakenFiles {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, err := readSites(t, "#\n"+text) // so that it is never taken for compressed data
		if err != nil {
			var fault *input.Error
			if !errors.Is(err, sites.ErrFile) || !errors.As(err, &fault) || fault.Fix == "" || fault.Line > int64(2+strings.Count(text, "\n")) ||
				strings.ContainsAny(fault.Err.Error(), "\x1b\r\n") {
				t.Fatalf("%q", err)
			}
			return
		}
		for i, site := range l.Sites {
			if layout.CheckName(site.Name) != nil || site.Store == "" || slices.Contains(site.Inputs, "") || i > 0 && l.Sites[i-1].Name >= site.Name {
				t.Fatal(l)
			}
			for j := range l.Sites {
				if rate := l.Rates[i][j]; rate != l.Rates[j][i] || rate < 0 || math.IsInf(rate, 0) || l.Rates[l.Output][l.Output] != 0 {
					t.Fatal(l)
				}
			}
		}
	})
}
