package clustertest

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/rondo/rondo/internal/publicdata"
	"github.com/rondo/rondo/internal/testserver"
)

func commands(t *testing.T) (all [][]string) {
	seeds := filepath.Join(t.TempDir(), "seeds.txt")
	must(t, os.WriteFile(seeds, []byte("30\n1412 2\n"), 0o600))
	edits := filepath.Join(t.TempDir(), "edits.txt")
	must(t, os.WriteFile(edits, []byte("+ 30 1412\n- 0 1\n"), 0o600))
	expand := strings.NewReplacer("$EDITS", edits, "$GRAPH", gnutella(t), "$SEEDS", seeds, "$DATA", publicdata.Dir(t)).Replace
	for line := range strings.Lines(`pagerank $GRAPH --seeds $SEEDS -o ranks.parquet
		pagerank $DATA/webgraph/cnr-2000/cnr-2000.graph --top 1000
		pagerank $GRAPH --max-rounds 2
		pagerank $DATA/warc/iana.warc.gz --top 1 --prove --report report.html
		explain $GRAPH --node 30
		whatif $GRAPH --edits $EDITS
		suggest $GRAPH --node 30 --seeds $SEEDS
		bfs $GRAPH --from 30
		sssp $DATA/snap/soc-sign-bitcoinotc.csv.gz --weight 4 --from 1
		wcc $GRAPH
		scc $GRAPH
		cdlp $GRAPH
		lcc $GRAPH
		hits $GRAPH
		harmonic $DATA/snap/p2p-Gnutella08.txt
		kmeans $DATA/points/birch2.txt.gz -k 20 --restarts 2 --centres centres.csv --report report.html
		convert $GRAPH -o graph.rondo
		info $DATA/graphalytics/example/example-directed.e
		links $DATA/seo/ecotechlab-2025-all_inlinks.csv.gz -o links.csv.gz
		wordcount $DATA/snap/ca-GrQc.txt $GRAPH
		sort $DATA/snap/p2p-Gnutella08.txt -
		grep ^123 $DATA/graphalytics/pr $GRAPH
		index $DATA/matrix
		sums
		spread
		walk $GRAPH
		bfs $GRAPH --from nobody
		pagerank $GRAPH --level host
		pagerank $DATA/points/digits.csv.gz --source 99
		urlcount $GRAPH --skip-bad 2`) {
		args := strings.Fields(line)
		for i := range args {
			args[i] = expand(args[i])
		}
		all = append(all, args)
	}
	return all
}

func TestEveryJobGivesTheSameBytesOnEveryExecutor(t *testing.T) {
	t.Parallel()
	piped := launch{stdin: "piped\nlines\n"}
	inFolder, inBucket, bucket := newCluster(t, "a", "b", "c"), newCluster(t), testserver.S3(t)
	inBucket.store = bucket.URL("jobs")
	inBucket.add("a", "--threads", "2")
	inBucket.add("b", "--memory", "100MiB")
	const onS3 = "a cluster on S3"
	executors := map[string][]string{
		"within a budget":       {"--memory", "100MiB", "--threads", "1"},
		"a cluster on a folder": {"--cluster", inFolder.address, "--store", "file://" + inFolder.store},
		onS3:                    {"--cluster", inBucket.address, "--store", inBucket.store},
	}
	for i, args := range commands(t) {
		t.Run(args[0], func(t *testing.T) {
			alone := piped.start(t, args...)
			for name, flags := range executors {
				if name == onS3 && i%2 == 1 { // which differs only in its store, and is slow
					continue
				}
				t.Run(name, func(t *testing.T) { piped.start(t, slices.Concat(args, flags)...).equals(alone) })
			}
		})
	}
	inFolder.holdsOnly()
	eventually(t, "the bucket is empty", func() bool { return len(bucket.Keys(t, "")) == 0 })
}

func TestInputsAndOutputsMayLieInTheStore(t *testing.T) {
	t.Parallel()
	c, bucket := newCluster(t), testserver.S3(t)
	c.store = bucket.URL("jobs")
	c.add("a")
	c.add("b")
	edges, err := os.Open(gnutella(t))
	must(t, err)
	defer edges.Close()
	_, err = bucket.Client.PutObject(t.Context(), &s3.PutObjectInput{Bucket: new(testserver.Bucket), Key: new("in/edges.txt.gz"), Body: edges})
	must(t, err)

	c.submit("convert", "s3://rondo/in/edges.txt.gz", "-o", "s3://rondo/graph.rondo").exits(0)
	var ranking *process
	eventually(t, "both workers hold partitions", func() bool { // one may still be tidying up after the job before
		ranking = c.submit("pagerank", "s3://rondo/graph.rondo", "-o", "s3://rondo/ranks.tsv", "--stats", statsFile).exits(0)
		workers := ranking.stats().Workers
		return len(workers) == 2 && workers[0].Partitions > 0 && workers[1].Partitions > 0
	})
	stored, err := bucket.Client.GetObject(t.Context(), &s3.GetObjectInput{Bucket: new(testserver.Bucket), Key: new("ranks.tsv")})
	must(t, err)
	defer stored.Body.Close()
	if ranks, err := io.ReadAll(stored.Body); string(ranks) != (launch{}).start(t, "pagerank", gnutella(t)).exits(0).read("stdout") {
		t.Errorf("got %.200q (%v)", ranks, err)
	}

	if workers := ranking.stats().Workers; workers[0].Share+workers[1].Share < 0.999 {
		t.Errorf("two workers should share the work: %+v", workers)
	}
	eventually(t, "the jobs' own data is gone", func() bool { return len(bucket.Keys(t, "jobs")) == 0 })
	c.submit("pagerank", "s3://other/edges.txt").exits(2).says("the bucket other is not part of the store")
	c.submit("pagerank", "s3://rondo/absent.txt").exits(1).says("s3://rondo/absent.txt: no such file")
	launch{}.start(t, "pagerank", "s3://rondo/graph.rondo").exits(2).says("give --cluster")
}

func TestTasksPreferTheWorkerThatHoldsTheirInput(t *testing.T) {
	t.Parallel()
	job, alone := newCluster(t, "a", "b").run([]string{"sums"})
	job.equals(alone)
	if s := job.stats().Cluster; s["locality_hits"] < 2 || s["locality_hits"]+s["locality_misses"] != keys {
		t.Errorf("each of the second job's %d tasks is a hit or a miss, and each worker starts with a hit: %v", keys, s)
	}
}
