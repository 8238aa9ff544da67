package app

import (
	"os"
	"slices"
	"testing"
)

func TestCompanionsAreTheFilesReadBesideAnInput(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, name := range []string{"g.v.zst", "g.e", "g.properties", "g.txt", "g.graph", "bare.graph"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string][]string{
		"g.e": {"g.v.zst", "g.properties"}, "./g.v.zst": {"./g.e", "./g.properties"}, "g.graph": {"g.properties"},
		"g.txt": nil, "bare.graph": nil, "-": nil,
		"file://" + dir + "/g.graph": {"file://" + dir + "/g.properties"}, "file://" + dir + "/bare.graph": nil,
		"s3://b/g.e.gz": {"s3://b/g.v.gz", "s3://b/g.v", "s3://b/g.v.zst", "s3://b/g.v.bz2", "s3://b/g.v.zstd", "s3://b/g.properties"},
	} {
		if got := companionsOf(name); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
