package graph

// A nodeList adds nodes and remembers them in order, so that values can be
// kept beside it until the nodes are numbered.
type nodeList struct {
	keys    []uint32 // in the space of texts
	waiting nameList
}

func (l *nodeList) add(t *Batch, name []byte) {
	if l.waiting.add(name); l.waiting.full() {
		l.flush(t)
	}
}

func (l *nodeList) flush(t *Batch) {
	l.keys = append(l.keys, t.builder.texts.internTexts(&t.lookup, &l.waiting)...)
	l.waiting.reset()
}
