package tile

import (
	"cmp"
	"slices"
)

// Copy makes a set that shares all arrays with s, which must not be on demand.
func (s *Set) Copy(to *Set) {
	*to = Set{
		Shape: s.Shape, Names: s.Names, Columns: s.Columns, Weighted: s.Weighted, Rules: s.Rules, ReadWith: s.ReadWith,
		Tiles: slices.Clone(s.Tiles), Owners: s.Owners, Budget: s.Budget, Spans: s.Spans, original: s,
	}
}

// An Entry is one in-link.
type Entry struct {
	Source uint32
	Weight float64
}

// entries returns the in-links of a tile's node i: the near ones, and then the far.
func (p *Plain) entries(i int) (list []Entry) {
	for at := p.Starts[2*i]; at < p.Starts[2*i+2]; at++ {
		list = append(list, Entry{p.Sources[at], p.Weight(at)})
	}
	return list
}

func compareEntries(a, b Entry) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Weight, b.Weight))
}

// Rewrite gives a tile of a Copy new arrays, with each node's in-links as change returns them.
func (s *Set) Rewrite(t *Tile, slicer *Slicer, change func(node int, list []Entry) []Entry) {
	var old Plain
	s.Unslice(t, &old)
	s.Leave(t.First >> s.Shift)
	base, lists := s.Base(t.First), Plain{Starts: []int{0}}
	for i := range t.Len() {
		list := change(t.First+i*Colours, old.entries(i))
		slices.SortFunc(list, compareEntries)
		for _, near := range [...]bool{true, false} {
			for _, e := range list {
				if (s.Base(int(e.Source)) == base) != near {
					continue
				}
				if lists.Sources = append(lists.Sources, e.Source); s.Weighted {
					lists.Weights = append(lists.Weights, e.Weight)
				}
			}
			lists.Starts = append(lists.Starts, len(lists.Sources))
		}
	}
	t.MaxInDegree = 0
	if slicer.Slice(t, lists, base); s.Owners == nil {
		return
	}
	for at, node := range t.Near.Sources {
		t.Near.Sources[at] = s.slotOf(base + int(node))
	}
	for at, node := range t.Far.Sources {
		t.Far.Sources[at] = uint32(s.Base(int(node))) | uint32(s.slotOf(int(node)))
	}
}

func (s *Set) slotOf(node int) uint16 {
	t, i := s.Locate(node)
	return t.Slots[i]
}
