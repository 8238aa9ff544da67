package graph

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rondo/rondo/internal/names"
)

// A Batch adds to a [Builder] from one goroutine. It copies what it is given,
// and needs no closing. The id 7 and the name "7" are one node.
type Batch struct {
	builder  *Builder
	cutter   cutter
	runs     []run
	seen     idBitmap
	weighted bool
	mirrored bool
	err      error
	labels   nameList // a name, its label, the next name, and so on

	losers      nodeList
	lostWeights []float64
	columns     map[columnKey]*cells

	// Names wait here so that many lookups can miss the cache at once.
	waitingEnds, waitingNodes nameList
	waitingWeights            []float64
	lookup                    lookup
}

// Until the nodes are numbered, each end of an edge is a 32-bit key in one of
// these spaces. A node may have a key in each.
type keySpace uint8

const (
	smallIDs keySpace = iota // the key is the id
	largeIDs                 // the key is from Builder.ids
	texts                    // the key is from Builder.texts
	keySpaces
)

const smallIDLimit = 1 << 27

// A run is some edges that were added together.
type run struct {
	page
	space    keySpace
	mirrored bool
}

// Add adds an edge, and its two nodes if they are new.
func (t *Batch) Add(source, target []byte) {
	if len(t.waitingWeights) > 0 {
		t.flushEnds()
	}
	t.wait(source, target)
}

// AddWeighted adds an edge with a weight, which must pass [CheckWeight].
func (t *Batch) AddWeighted(source, target []byte, weight float64) {
	if err := CheckWeight(weight); err != nil {
		t.fail(fmt.Errorf("the edge from %q to %q: %w", string(source), string(target), err))
		return
	}
	if len(t.waitingWeights) == 0 {
		t.flushEnds()
	}
	t.waitingWeights = append(t.waitingWeights, weight)
	t.wait(source, target)
}

// AddNode adds a node, which need not have edges.
func (t *Batch) AddNode(name []byte) {
	if t.waitingNodes.add(name); t.waitingNodes.full() {
		t.flushNodes()
	}
}

// Label adds a node, and has the graph call it by the label in place of its
// name. Where nodes would then share a name, each with a label becomes
// "label (name)", but see [Builder.MergeLabels]. Other methods still take the name.
func (t *Batch) Label(name, label []byte) {
	if id, ok := names.ParseID(name); ok {
		t.AddNodeIDs([]int64{id}) // most take a bit this way, and no place in a hash table
	} else {
		t.AddNode(name)
	}
	t.labels.add(name)
	t.labels.add(label)
}

// AddIDs adds edges between nodes whose names are integers, and is the fastest
// way in. The ends are source, target, source, target, and so on; weights is
// nil, or has one for each edge.
func (t *Batch) AddIDs(ends []int64, weights []float64) {
	if len(ends)%2 != 0 || weights != nil && len(weights) != len(ends)/2 {
		t.fail(errors.New("AddIDs needs two ends for each edge, and one weight or none"))
		return
	}
	for i, weight := range weights {
		if err := CheckWeight(weight); err != nil {
			t.fail(fmt.Errorf("the edge from %d to %d: %w", ends[2*i], ends[2*i+1], err))
			return
		}
	}
	for some := range slices.Chunk(ends, 2*pageEdges) {
		edges := len(some) / 2
		room := t.newRun(smallIDs, edges, weights)
		union := uint64(some[0] | some[len(some)-1])
		if union < smallIDLimit {
			union = pack(room, some)
		}
		if union < smallIDLimit {
			t.seen.addEnds(room, union)
		} else {
			t.runs[len(t.runs)-1].space = largeIDs
			pack(room, t.builder.ids.internIDs(&t.lookup, some))
		}
		if weights != nil {
			weights = weights[edges:]
		}
	}
}

// AddNodeIDs adds nodes whose names are integers.
func (t *Batch) AddNodeIDs(ids []int64) {
	for some := range slices.Chunk(ids, 2*pageEdges) {
		if slices.Min(some) < 0 || slices.Max(some) >= smallIDLimit {
			t.builder.ids.internIDs(&t.lookup, some)
			continue
		}
		t.seen.makeRoom(uint64(slices.Max(some)))
		for _, id := range some {
			t.seen.add(uint32(id))
		}
	}
}

func (t *Batch) wait(source, target []byte) {
	t.waitingEnds.add(source)
	t.waitingEnds.add(target)
	if t.waitingEnds.full() {
		t.flushEnds()
	}
}

func (t *Batch) flushEnds() {
	if edges := t.waitingEnds.len() / 2; edges > 0 {
		pack(t.newRun(texts, edges, t.waitingWeights), t.builder.texts.internTexts(&t.lookup, &t.waitingEnds))
		t.waitingEnds.reset()
		t.waitingWeights = t.waitingWeights[:0]
	}
}

func (t *Batch) flushNodes() {
	t.builder.texts.internTexts(&t.lookup, &t.waitingNodes)
	t.waitingNodes.reset()
}

// newRun stores any weights, and returns room for the edges.
func (t *Batch) newRun(space keySpace, edges int, weights []float64) []uint64 {
	p := t.cutter.cut(&t.builder.slabs, edges, len(weights) > 0)
	for i := range p.weights {
		p.weights[i] = math.Float64bits(math.Abs(weights[i])) // -0 becomes 0
	}
	t.weighted = t.weighted || p.weights != nil
	t.runs = append(t.runs, run{p, space, t.mirrored})
	return p.edges
}

// pack returns all the bits that any key has, and so whether they all fitted.
func pack[Key int64 | uint32](edges []uint64, ends []Key) (union uint64) {
	for i := range edges {
		pair := (*[2]Key)(ends[2*i : 2*i+2 : 2*i+2])
		union |= uint64(pair[0] | pair[1])
		edges[i] = uint64(pair[0])<<32 | uint64(pair[1])
	}
	return union
}

func (t *Batch) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *Batch) finish() error {
	t.flushEnds()
	t.flushNodes()
	t.losers.flush(t)
	for _, c := range t.columns {
		c.nodes.flush(t)
	}
	t.cutter.close()
	return t.err
}

// A nameList is names in one buffer.
type nameList struct {
	text []byte
	ends []int
}

func (l *nameList) add(name []byte) {
	l.text = append(l.text, name...)
	l.ends = append(l.ends, len(l.text))
}

func (l *nameList) at(i int) []byte {
	if i == 0 {
		return l.text[:l.ends[0]]
	}
	return l.text[l.ends[i-1]:l.ends[i]]
}

func (l *nameList) len() int   { return len(l.ends) }
func (l *nameList) full() bool { return len(l.ends) >= 1024 || len(l.text) >= 1<<20 }
func (l *nameList) reset()     { l.text, l.ends = l.text[:0], l.ends[:0] }
