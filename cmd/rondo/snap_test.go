package main

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rondo/rondo/internal/publicdata"
)

// Each script has an empty cache, and a plain file server for a mirror.
func TestSNAPScripts(t *testing.T) {
	data := filepath.Dir(publicdata.Path(t, "snap/wiki-Vote.txt.gz"))
	mirror := httptest.NewServer(http.FileServer(http.Dir(data)))
	t.Cleanup(mirror.Close)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/snap",
		Setup: func(env *testscript.Env) error {
			env.Setenv("FILES", data)
			env.Setenv("RONDO_SNAP_MIRROR", mirror.URL)
			env.Setenv("RONDO_CACHE", filepath.Join(env.WorkDir, "cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "stat": stat},
	})
}
