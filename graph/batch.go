package graph

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/rondo/rondo/internal/kernel"
	"github.com/rondo/rondo/internal/segment"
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
	counted  bool // in the builder's holdings
	err      error
	labels   nameList // a name, its label, the next name, and so on

	losses  notes
	columns map[segment.Topic]*notes

	// Names wait here so that many lookups can miss the cache at once.
	waitingEnds, waitingNodes nameList
	waitingLabels             nameList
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

const mostSmallIDBits = 27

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
	t.waitingLabels.add(name)
	if t.waitingLabels.add(label); t.waitingLabels.full() {
		t.flushLabels()
	}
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
		t.addPageOfIDs(some, weights)
		if weights != nil {
			weights = weights[len(some)/2:]
		}
	}
}

func (t *Batch) addPageOfIDs(ends []int64, weights []float64) {
	t.enterWithIDs(ends)
	defer t.leave()
	room := t.newRun(smallIDs, len(ends)/2, weights)
	union := uint64(ends[0] | ends[len(ends)-1])
	if t.isSmall(union) {
		union = pack(room, ends)
	}
	if t.isSmall(union) {
		t.makeRoom(union)
		t.builder.held.smallIDs.Add(int64(kernel.Mark(endsOf(room), t.seen)))
	} else {
		t.runs[len(t.runs)-1].space = largeIDs
		pack(room, t.builder.ids.internIDs(&t.lookup, ends))
	}
}

// AddNodeIDs adds nodes whose names are integers.
func (t *Batch) AddNodeIDs(ids []int64) {
	for some := range slices.Chunk(ids, 2*pageEdges) {
		t.enterWithIDs(some)
		t.addNodeIDs(some)
		t.leave()
	}
}

func unionOf(ids []int64) (union uint64) {
	for ; len(ids) >= 8; ids = ids[8:] { // one at a time, this is a twentieth of a load
		union |= uint64(ids[0] | ids[1] | ids[2] | ids[3] | ids[4] | ids[5] | ids[6] | ids[7])
	}
	for _, id := range ids {
		union |= uint64(id)
	}
	return union
}

func (t *Batch) addNodeIDs(ids []int64) {
	union := unionOf(ids)
	if !t.isSmall(union) {
		t.builder.ids.internIDs(&t.lookup, ids)
		return
	}
	t.makeRoom(union)
	keys := t.lookup.keys[:0]
	for _, id := range ids {
		keys = append(keys, uint32(id))
	}
	t.lookup.keys = keys
	t.builder.held.smallIDs.Add(int64(kernel.Mark(keys, t.seen)))
}

func (t *Batch) isSmall(id uint64) bool {
	return bits.Len64(id) <= cmp.Or(t.builder.smallIDBits, mostSmallIDBits)
}

func (t *Batch) makeRoom(most uint64) {
	if grown := t.seen.makeRoom(most); grown > 0 {
		t.builder.held.other.Add(int64(grown))
		t.builder.held.smallBits.Or(most)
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
		t.enter(texts)
		defer t.leave()
		pack(t.newRun(texts, edges, t.waitingWeights), t.builder.texts.internTexts(&t.lookup, &t.waitingEnds))
		t.waitingEnds.reset()
		t.waitingWeights = t.waitingWeights[:0]
	}
}

func (t *Batch) flushNodes() {
	if t.waitingNodes.len() > 0 {
		t.enter(texts)
		defer t.leave()
		t.internNodes()
	}
}

func (t *Batch) internNodes() {
	t.builder.texts.internTexts(&t.lookup, &t.waitingNodes)
	t.waitingNodes.reset()
}

// newRun stores any weights, and returns room for the edges.
func (t *Batch) newRun(space keySpace, edges int, weights []float64) []uint64 {
	p := t.cutter.cut(&t.builder.slabs, edges, len(weights) > 0)
	for i := range p.Weights {
		p.Weights[i] = math.Float64bits(math.Abs(weights[i])) // -0 becomes 0
	}
	t.weighted = t.weighted || p.Weights != nil
	const runBytes = 256 // with the copies that ordering the runs takes
	t.builder.held.edges.Add(int64(8*(edges+len(p.Weights)) + runBytes))
	t.runs = append(t.runs, run{p, space, t.mirrored})
	return p.Edges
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
	t.flushLabels()
	t.losses.flush(t)
	for _, cells := range t.columns {
		cells.flush(t)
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
