package clustertest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/internal/testserver"
)

var plans = []string{"local", "global", "distributed", "auto"}

func unzipped(t *testing.T, name string) []byte {
	file, err := os.Open(publicdata.Path(t, name))
	must(t, err)
	defer file.Close()
	zip, err := gzip.NewReader(file)
	must(t, err)
	content, err := io.ReadAll(zip)
	must(t, err)
	return content
}

// halves cuts before the first mark past the middle, but for the mark's first byte.
func halves(content []byte, mark string) [][]byte {
	cut := len(content)/2 + bytes.Index(content[len(content)/2:], []byte(mark)) + 1
	return [][]byte{content[:cut], content[cut:]}
}

// words are of a small vocabulary, and so count down to little.
func words(seed uint64, size int) (text []byte) {
	for random := rand.New(rand.NewPCG(seed, 0)); len(text) < size; {
		text = fmt.Appendf(text, "w%d x%d y%d\n", random.IntN(300), random.IntN(300), random.IntN(300))
	}
	return text
}

func amounts(seed uint64, size int) []byte {
	text, random := []byte("key,amount,note\n"), rand.New(rand.NewPCG(seed, 0))
	for len(text) < size {
		text = fmt.Appendf(text, "k%d,%g,\"%x\n%[3]x\"\n", random.IntN(20), random.NormFloat64(), random.Uint64())
	}
	return text
}

func TestEveryPlanGivesTheBytesOfOneMachine(t *testing.T) {
	t.Parallel()
	w, bucket := newWorld(t, "eu"), testserver.S3(t)
	w.sites["eu"].store = bucket.URL("jobs")
	w.staff("eu-1")
	w.staff("us-1")
	w.staff("us-2")
	text := w.put("text", words(1, 9<<20), words(2, 1<<20))
	small := w.put("small", words(3, 1<<16), words(4, 1<<17))
	edges := w.put("edges.txt", halves(unzipped(t, "snap/p2p-Gnutella31.txt.gz"), "\n")...)
	for _, c := range []struct {
		command string
		in      inputs
		merges  bool
		// distributed is to move at most this share of what local does.
		share float64
	}{
		{"wordcount", text, true, 0.1},
		{"totals", w.put("amounts.csv", amounts(1, 17<<20), amounts(2, 1<<20)), true, 0.01},
		{"pagerank", w.put("crawl.warc", halves(unzipped(t, "warc/iana.warc.gz"), "\nWARC/1.0\r\n")...), true, 0},
		{"kmeans -k 5", w.put("points.txt", halves(unzipped(t, "points/birch2.txt.gz"), "\n")...), false, 0},
		{"sort", small, true, 0},
		{"grep w12", small, true, 0},
		{"index", small, true, 0},
		{"longest", small, false, 0},
		{"wordcount", inputs{"eu": small["eu"]}, true, 0},
		{"pagerank", edges, false, 0},
		{"wcc", edges, false, 0},
		{"urlcount", small, true, 0},
	} {
		args := strings.Fields(c.command)
		t.Run(args[0], func(t *testing.T) {
			alone, crossed := w.alone(t, c.in, args...), map[string]int{}
			for _, plan := range plans {
				job := w.across(t, c.in, append(args, "--plan", plan)...)
				if plan == "distributed" && !c.merges {
					job.exits(2).says("--plan distributed does not suit")
				} else if job.prints(alone); job.code() == 0 {
					s := job.stats()
					if crossed[plan] = s.crossed(); s.Plan != plan && (plan != "auto" || !slices.Contains(plans[:3], s.Plan)) {
						t.Errorf("--plan %s ran %q", plan, s.Plan)
					}
				}
			}
			if c.share > 0 && float64(crossed["distributed"]) > c.share*float64(crossed["local"]) {
				t.Errorf("the bytes over the link are %v", crossed)
			}
		})
	}
	w.sites["us"].holdsOnly()
	eventually(t, "the bucket is empty", func() bool { return len(bucket.Keys(t, "")) == 0 })
}

const slowLink = "[[links]]\nbetween = ['eu', 'us']\nbytes_per_second = 10_000\n"

func TestAutoMovesLittleOverASlowLink(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "eu")
	w.links = slowLink
	w.staff("eu-1")
	w.staff("us-1")
	random, points := rand.New(rand.NewPCG(1, 1)), []byte(nil)
	for row := range 100_000 {
		for range 16 {
			points = fmt.Appendf(points, "%.9f ", float64(row%4*10)+random.NormFloat64())
		}
		points = append(points, '\n')
	}
	for command, in := range map[string]inputs{
		"wordcount":   w.put("text", words(1, 4<<20), words(2, 4<<20)),
		"kmeans -k 4": w.put("points.txt", halves(points, "\n")...),
		"pagerank":    w.put("crawl.warc", halves(unzipped(t, "warc/iana.warc.gz"), "\nWARC/1.0\r\n")...),
	} {
		args := strings.Fields(command)
		auto := w.across(t, in, args...).prints(w.alone(t, in, args...)).stats()
		local := w.across(t, in, append(args, "--plan=local")...).exits(0).stats()
		if auto.Plan == "local" || auto.crossed() == 0 || auto.crossed() > local.crossed()/2 {
			t.Errorf("%s: the plan %s moved %v, and local %v", command, auto.Plan, auto.Links, local.Links)
		}
		if predicted := auto.Predictions["local"].Bytes; predicted < local.crossed()/4 || predicted > 2*local.crossed() {
			t.Errorf("%s: local was to move %d bytes, and moved %v", command, predicted, local.Links)
		}
		if local.Phases["push"] <= 0 || auto.Phases["push"] != 0 || auto.Phases["sample"] <= 0 {
			t.Errorf("%s: the phases are %v, and local's %v", command, auto.Phases, local.Phases)
		}
	}
}

func TestASiteMayOnlyHoldData(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "asia", "eu")
	w.staff("asia-1", "--serve-only")
	w.staff("eu-1")
	w.staff("us-1", "--serve-only")
	in := w.put("text", words(1, 1<<18), words(2, 1<<18), words(3, 1<<18))
	alone := w.alone(t, in, "wordcount").exits(0)
	for _, plan := range plans {
		result := filepath.Join(w.sites["us"].store, plan+".tsv")
		job := w.across(t, in, "wordcount", "--plan", plan, "-o", result).exits(0)
		if got, err := os.ReadFile(result); string(got) != alone.read("stdout") {
			t.Errorf("%s: got %.200q (%v)", plan, got, err)
		}
		for _, worker := range job.stats().Workers {
			if worker.Name != "eu-1" && worker.Tasks > 0 {
				t.Errorf("%s: %+v", plan, worker)
			}
		}
	}
	w.sites["us"].holdsOnly("auto.tsv", "distributed.tsv", "global.tsv", "local.tsv")
	w.sites["asia"].holdsOnly()
	w.sites["eu"].holdsOnly()
}

func TestSitesMayCallTheirInputsAlike(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "eu")
	for name, site := range w.sites {
		w.staff(name + "-1")
		must(t, os.Mkdir(filepath.Join(site.dir, "logs"), 0o700))
		must(t, os.WriteFile(filepath.Join(site.dir, "logs", "today"), []byte("hello "+name), 0o600))
	}
	for _, plan := range plans {
		job := w.across(t, inputs{"eu": {"logs"}, "us": {"logs"}}, "wordcount", "--plan", plan).exits(0)
		if got := job.read("stdout"); got != "word\tcount\neu\t1\nhello\t2\nus\t1\n" {
			t.Errorf("%s: got %q", plan, got)
		}
	}
}

func TestADryRunOnlyPredicts(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "eu")
	w.links = slowLink
	w.staff("eu-1")
	w.staff("us-1")
	job := w.across(t, w.put("text", words(1, 1<<20), words(2, 1<<20)), "wordcount", "--dry-run", "-o", "counts.tsv").exits(0)
	for _, want := range []string{"\nlocal  ", "\nglobal  ", "\ndistributed  ", "would use the plan distributed, because"} {
		if !strings.Contains(job.read("stdout"), want) {
			t.Errorf("no %q in\n%s", want, job.read("stdout"))
		}
	}
	if job.read("counts.tsv") != "" || job.stats().Phases["map"] > 0 {
		t.Errorf("the job has run: %v", job.stats().Phases)
	}
	w.isTidy()
}

func TestMistakesAboutSitesAreNamed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, "eu")
	w.staff("eu-1", "--offer", w.sites["eu"].dir)
	w.staff("us-1")
	in := w.put("text", []byte("a"), []byte("b"))
	w.across(t, in, "wordcount", "more.txt").exits(2).says(`leave out "more.txt"`)
	w.across(t, in, "wordcount", "--store", w.store).exits(2).says("--store does not go with --sites")
	w.submit("wordcount", "x", "--plan", "local").exits(2).says("need --sites")
	w.across(t, inputs{"eu": in["us"]}, "wordcount").exits(1).says("the site eu: .*us-text: no such file")
	w.across(t, inputs{"eu": {filepath.Join(w.whole, "eu-text")}}, "wordcount").exits(1).says("the site eu cannot offer")
	w.start(t, "worker", "--store", w.store, "--serve-only").exits(2).says("need --site")
	w.links = "[[links]]\nbetween = ['us', 'asia']"
	w.across(t, in, "wordcount").exits(2).says(`sites.toml:9: links.between: there is no site "asia"`)
	w.isTidy()
}
