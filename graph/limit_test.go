package graph

import "testing"

// Numbering small ids together with other keys takes several times the memory.
func TestSmallIDsAreSealedBeforeAKeyThatWouldOverfillTheirSegment(t *testing.T) {
	small := make([]int64, 50_000)
	for id := range small {
		small[id] = int64(id)
	}
	for name, add := range map[string]func(*Batch){
		"a large id": func(b *Batch) { b.AddNodeIDs([]int64{1 << 40}) },
		"a text":     func(b *Batch) { b.AddNode([]byte("a")); b.flushNodes() },
	} {
		b := &Builder{limit: &limit{ctx: t.Context(), fail: func(err error) { t.Error(err) }, segmentBytes: 1 << 20}}
		b.pile.Budget.Temp = t.TempDir()
		batch := b.NewBatch()
		if batch.AddNodeIDs(small); b.held.smallIDs.Load() != int64(len(small)) {
			t.Fatal("the small ids alone do not fit")
		}
		add(batch)
		if held, others := b.held.smallIDs.Load(), b.ids.count.Load()+b.texts.count.Load(); held != 0 || others != 1 {
			t.Errorf("after %s, it holds %d small ids and %d other keys", name, held, others)
		}
		b.pile.Close()
	}
}
