package examples_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The linter sees only direct imports, and so not what comes through internal.
func TestTheLightPackagesLinkLittle(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}",
		"../graph", "../runtime", "../iterate", "../pagerank", "../jobs/text")
	listed, err := list.Output()
	got := slices.Compact(slices.Sorted(strings.FieldsSeq(string(listed))))
	want := []string{"github.com/edsrzf/mmap-go", "github.com/klauspost/compress", "github.com/rondo/rondo", "golang.org/x/sys"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("they link %q (%v), want %q", got, err, want)
	}
}
