package graph

import "github.com/rondo/rondo/internal/names"

// notes are values that one Batch has given to nodes, kept until those are numbered.
type notes struct {
	keys   []uint32 // in the space of texts
	values nameList

	waitingNodes, waitingValues nameList
}

// noteBytes is what a note takes beside its text, with its place in a sort.
const noteBytes = 48

func (n *notes) add(t *Batch, name, value []byte) {
	n.waitingNodes.add(name)
	if n.waitingValues.add(value); n.waitingNodes.full() || n.waitingValues.full() {
		n.flush(t)
	}
}

func (n *notes) flush(t *Batch) {
	if n.waitingNodes.len() == 0 {
		return
	}
	t.enter(texts)
	defer t.leave()
	n.keys = append(n.keys, t.builder.texts.internTexts(&t.lookup, &n.waitingNodes)...)
	t.keep(&n.values, &n.waitingValues)
	n.waitingNodes.reset()
}

func (n *notes) forget() { n.keys, n.values = nil, nameList{} }

// keep empties one list into another.
func (t *Batch) keep(kept, waiting *nameList) {
	const growth = 3 // a list and its copy, as it grows
	for i := range waiting.len() {
		kept.add(waiting.at(i))
	}
	t.builder.held.other.Add(int64(growth*len(waiting.text) + noteBytes*waiting.len()))
	waiting.reset()
}

// flushLabels keeps labels by name, so that most ids take a bit, and no place in a hash table.
func (t *Batch) flushLabels() {
	if t.waitingLabels.len() == 0 {
		return
	}
	var ids []int64
	for i := 0; i < t.waitingLabels.len(); i += 2 {
		if id, ok := names.ParseID(t.waitingLabels.at(i)); ok {
			ids = append(ids, id)
		} else {
			t.waitingNodes.add(t.waitingLabels.at(i))
		}
	}
	if t.waitingNodes.len() > 0 {
		t.enter(texts)
	} else {
		t.enterWithIDs(ids)
	}
	defer t.leave()
	t.addNodeIDs(ids)
	t.internNodes()
	t.keep(&t.labels, &t.waitingLabels)
}
