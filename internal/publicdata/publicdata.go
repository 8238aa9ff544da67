// Package publicdata finds the public data sets that tests read.
package publicdata

import (
	"os"
	"path/filepath"
	"testing"
)

// Dir returns the folder named by RONDO_DATA, and skips the test without it.
func Dir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("RONDO_DATA")
	if dir == "" {
		t.Skip("needs public data: set RONDO_DATA to a folder with the files listed in docs/testing.md")
	}
	return dir
}

// Path returns the place of one file, such as "snap/wiki-Vote.txt.gz".
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Dir(t), filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs %s under RONDO_DATA: docs/testing.md says where it comes from", name)
	}
	return path
}
