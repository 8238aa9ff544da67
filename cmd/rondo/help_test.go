//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rondo/rondo/internal/publicdata"
)

// Only the flags of these examples are checked. They need a server, or take seconds.
var notRun = regexp.MustCompile(`^rondo (cluster|worker|jobs|datasets fetch|bench$)|snap:|web16|rmat22`)

func TestEachCommandsHelpHasExamplesThatWork(t *testing.T) {
	checkExamples(t, filesForExamples(t), "rondo")
}

func checkExamples(t *testing.T, files, command string) {
	help := runScript(t, files, command+" --help")
	examples := helpSection(strings.ReplaceAll(help, "\\\n", ""), "Examples")
	if !strings.Contains(strings.Join(examples, "\n"), command) {
		t.Errorf("%s --help has no example of it", command)
	}
	dir := t.TempDir()
	runScript(t, dir, "cp -RP '"+files+"'/. .")
	for _, example := range examples {
		if notRun.MatchString(example) {
			example += " --help"
		}
		runScript(t, dir, example)
	}
	for _, line := range helpSection(help, "Available Commands") {
		if name := strings.Fields(line)[0]; name != "help" {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				checkExamples(t, files, command+" "+name)
			})
		}
	}
}

func helpSection(help, heading string) (lines []string) {
	_, section, _ := strings.Cut(help, "\n"+heading+":\n")
	section, _, _ = strings.Cut(section, "\n\n")
	for line := range strings.Lines(section) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

func runScript(t *testing.T, dir, script string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "sh", "-ec", script)
	command.Dir = dir
	command.Env = append(command.Environ(), "RONDO_CACHE="+filepath.Join(dir, "cache"))
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, text)
	}
	return string(text)
}

// filesForExamples has the real file wherever an example names a public one.
func filesForExamples(t *testing.T) string {
	dir := t.TempDir()
	archive, err := txtar.ParseFile("testdata/help.txtar")
	if err != nil {
		t.Fatal(err)
	}
	archive.Files = append(archive.Files, txtar.File{Name: "crawl.warc.gz", Data: smallCrawl()}, txtar.File{Name: "points.npy", Data: smallArray()})
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"snap/wiki-Vote.txt.gz", "snap/facebook_combined.txt.gz", "matrix/karate.mtx", "points/iris.csv",
		"webgraph/cnr-2000/cnr-2000.graph", "webgraph/cnr-2000/cnr-2000.properties",
	} {
		if err := os.Symlink(publicdata.Path(t, name), filepath.Join(dir, filepath.Base(name))); err != nil {
			t.Fatal(err)
		}
	}
	runScript(t, dir, string(archive.Comment))
	return dir
}

func smallCrawl() []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	for _, page := range [][2]string{{"", "pricing"}, {"pricing", "a"}, {"a", "blog/"}, {"blog/", ""}} {
		response := fmt.Sprintf("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<title>A page</title><a href='/%s'>next</a>", page[1])
		fmt.Fprintf(w, "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.org/%s\r\nWARC-Date: 2026-05-01T00:00:00Z\r\n"+
			"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", page[0], len(response), response)
	}
	w.Close()
	return packed.Bytes()
}

func smallArray() []byte {
	const header = "{'descr': '|u1', 'fortran_order': False, 'shape': (20, 2), }\n"
	array := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)
	for i := range byte(20) {
		array = append(array, i, i%3)
	}
	return array
}
