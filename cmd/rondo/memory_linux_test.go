package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rondo/rondo/internal/publicdata"
)

type watched struct {
	code    int
	stderr  string
	digest  string
	peakMiB int
}

// installCopy puts a plain copy of the command first on the path. The kernel may
// cache what the linker wrote in huge pages, which count as resident once any byte is touched.
func installCopy(t *testing.T) {
	path, err := exec.LookPath("rondo")
	must(t, err)
	program, err := os.ReadFile(path)
	must(t, err)
	dir := t.TempDir()
	file, err := os.OpenFile(filepath.Join(dir, "rondo"), os.O_CREATE|os.O_WRONLY, 0o700)
	must(t, err)
	for piece := range slices.Chunk(program, 32<<10) {
		_, err = file.Write(piece)
		must(t, err)
	}
	must(t, file.Close())
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

// watch reads the peak from the process itself, since the one that its parent is
// told starts from the parent's own.
func watch(t *testing.T, dir string, args ...string) (w watched) {
	command, stderr := rondo(t, dir, args...)
	hash, ended := sha256.New(), make(chan error)
	command.Stdout = hash
	must(t, command.Start())
	go func() { ended <- command.Wait() }()
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
		var peakKiB int
		if _, peak, found := strings.Cut(string(status), "VmHWM:"); found {
			_, _ = fmt.Sscan(peak, &peakKiB) // a peak of 0 fails the test
			w.peakMiB = (peakKiB + 1023) >> 10
		}
		select {
		case err := <-ended:
			w.code, w.stderr, w.digest = exitCode(err), stderr.String(), fmt.Sprintf("%x", hash.Sum(nil))
			return w
		case <-time.After(2 * time.Millisecond):
		}
	}
}

func TestTheLeastMemoryThatIsNamedIsKeptAndChangesNoByte(t *testing.T) {
	installCopy(t)
	dir := t.TempDir()
	script := "rondo generate lift " + publicdata.Path(t, "webgraph/cnr-2000/cnr-2000.graph") + " --copies 2 -o input" +
		` && rondo convert input -o plain.rondo && sed -E 's|[0-9]+|https://example.org/pages/&.html|g' input | head -n 2000000 >urls; head -n 1000000 input >points && test -s urls`
	if output, code := shell(t, dir, script); code != 0 {
		t.Fatal(output)
	}
	least := regexp.MustCompile(`too little for .*; the least that would do is --memory (\d+)MiB`)
	for _, line := range []string{
		"pagerank input --tol 1e-4", "pagerank urls --tol 1e-4", "pagerank plain.rondo --tol 1e-4 --threads 8",
		"bfs plain.rondo --from 8", "scc input", "lcc plain.rondo", "kmeans points -k 2 --tol 0.1",
	} {
		args := strings.Fields(line + " --temp scratch")
		free, refused := watch(t, dir, args...), watch(t, dir, append(args, "--memory=48MiB")...)
		named := least.FindStringSubmatch(refused.stderr)
		if free.code != 0 || refused.code != 1 || named == nil {
			t.Errorf("%s: %+v, and in 48MiB %+v", line, free, refused)
			continue
		}
		memory, _ := strconv.Atoi(named[1])
		capped := watch(t, dir, append(args, "--memory="+named[1]+"MiB")...)
		t.Logf("%s: %d MiB without a cap, and %d within %d", line, free.peakMiB, capped.peakMiB, memory)
		if capped.code != 0 || capped.digest != free.digest || capped.peakMiB == 0 || capped.peakMiB > memory {
			t.Errorf("%s in %d MiB: %+v, want %s", line, memory, capped, free.digest)
		}
	}
	if left, _ := shell(t, dir, "ls -A scratch"); left != "" {
		t.Errorf("left %s", left)
	}
}

func TestAHubsBallotIsInTheBudget(t *testing.T) {
	installCopy(t)
	dir := t.TempDir()
	if output, code := shell(t, dir, `awk 'BEGIN{for(i=1;i<700000;i++)for(h=0;h<6;h++)print i,h*110000}' | rondo convert - -o hubs.rondo`); code != 0 {
		t.Fatal(output)
	}
	if w := watch(t, dir, "cdlp", "hubs.rondo", "--rounds=2", "--threads=16", "--memory=100MiB"); w.code != 0 || w.peakMiB == 0 || w.peakMiB > 100 {
		t.Errorf("%+v", w)
	}
}

func TestAFullDiskWhileAGraphIsBuiltLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	output, code := shell(t, dir, "rondo generate rmat --scale 19 -o input && ulimit -f 4000 && rondo convert input --memory 90MiB --temp scratch -o out.rondo")
	if code != 1 || !strings.Contains(output, "cannot write a temporary file in scratch: file too large") {
		t.Errorf("got %d and %q", code, output)
	}
	checkNothingIsLeft(t, dir)
}
