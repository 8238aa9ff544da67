// Package columnstest has what the tests of the typed formats share.
package columnstest

import (
	"bytes"
	"encoding/csv"
	"os/exec"
	"runtime/metrics"
	"slices"
	"testing"
)

// DuckDB runs SQL in a folder, and returns the rows that it prints. It skips
// the test if there is no duckdb program.
func DuckDB(t *testing.T, dir, sql string) [][]string {
	t.Helper()
	if _, err := exec.LookPath("duckdb"); err != nil {
		t.Skip("needs the duckdb program on the PATH")
	}
	const offline = "SET autoinstall_known_extensions = false; SET autoload_known_extensions = false; "
	var complaint bytes.Buffer
	command := exec.CommandContext(t.Context(), "duckdb", "-no-init", "-bail", "-csv", "-noheader", "-c", offline+sql)
	command.Dir, command.Stderr = dir, &complaint
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("duckdb: %v: %s", err, &complaint)
	}
	rows, err := csv.NewReader(bytes.NewReader(printed)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// EachDamage calls read with copies of file that are damaged at each byte in
// turn. It fails the test if a call reserves far more than so small a file needs.
func EachDamage(t *testing.T, file []byte, read func(at int, damaged []byte)) {
	t.Helper()
	const limit = 32 << 20
	for at := range file {
		for _, patch := range [][]byte{{file[at] ^ 1}, {file[at] ^ 0x40}, {0xfe, 0xff, 0xff, 0xff, 0x07}} {
			damaged := slices.Clone(file)
			copy(damaged[at:], patch)
			before := allocated()
			read(at, damaged)
			if used := allocated() - before; used > limit {
				t.Fatalf("%x at byte %d of %d reserved %d MiB", patch, at, len(file), used>>20)
			}
		}
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
