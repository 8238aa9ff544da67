package store

import (
	"cmp"
	"errors"
	"slices"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/array"
	"github.com/apache/arrow/go/v15/arrow/memory"

	"github.com/rondo/rondo/internal/names"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/tile"
)

// A partition is a record batch, with a row for each tile. The first column is
// the tile's longest in-list, and each other is a list that holds one section.

// A section is one of a tile's arrays.
type section struct {
	name    string
	element arrow.FixedWidthDataType
	bytes   func(*tile.Tile) []byte
	set     func(*tile.Tile, []byte)
}

func sectionOf[T any](name string, element arrow.DataType, field func(*tile.Tile) *[]T) section {
	return section{
		name, element.(arrow.FixedWidthDataType),
		func(t *tile.Tile) []byte { return paged.View[byte](*field(t)) },
		func(t *tile.Tile, data []byte) { *field(t) = paged.View[T](data) },
	}
}

func (m *manifest) sections() []section {
	types := arrow.PrimitiveTypes
	all := []section{
		sectionOf("out_weight", types.Float64, func(t *tile.Tile) *[]float64 { return &t.OutWeight }),
		sectionOf("slots", types.Uint16, func(t *tile.Tile) *[]uint16 { return &t.Slots }),
		sectionOf("loops", types.Uint16, func(t *tile.Tile) *[]uint16 { return &t.Loops }),
		sectionOf("loop_weights", types.Float64, func(t *tile.Tile) *[]float64 { return &t.LoopWeights }),
		sectionOf("near_counts", types.Uint32, func(t *tile.Tile) *[]uint32 { return &t.Near.Counts }),
		sectionOf("near_targets", types.Uint16, func(t *tile.Tile) *[]uint16 { return &t.Near.Targets }),
		sectionOf("near_sources", types.Uint16, func(t *tile.Tile) *[]uint16 { return &t.Near.Sources }),
		sectionOf("near_weights", types.Float64, func(t *tile.Tile) *[]float64 { return &t.Near.Weights }),
		sectionOf("far_counts", types.Uint32, func(t *tile.Tile) *[]uint32 { return &t.Far.Counts }),
		sectionOf("far_targets", types.Uint16, func(t *tile.Tile) *[]uint16 { return &t.Far.Targets }),
		sectionOf("far_sources", types.Uint32, func(t *tile.Tile) *[]uint32 { return &t.Far.Sources }),
		sectionOf("far_weights", types.Float64, func(t *tile.Tile) *[]float64 { return &t.Far.Weights }),
	}
	if m.LostWeights {
		all = append(all,
			sectionOf("losers", types.Uint16, func(t *tile.Tile) *[]uint16 { return &t.Losers }),
			sectionOf("lost_weights", types.Float64, func(t *tile.Tile) *[]float64 { return &t.LostWeights }))
	}
	return all
}

// column wraps the buffers that follow Arrow's validity bitmap, which is never needed here.
func column(kind arrow.DataType, rows int, children []arrow.ArrayData, buffers ...[]byte) arrow.ArrayData {
	wrapped := []*memory.Buffer{nil}
	for _, buffer := range buffers {
		wrapped = append(wrapped, memory.NewBufferBytes(buffer))
	}
	return array.NewData(kind, rows, wrapped, children, 0, 0)
}

func record(titles []string, columns ...arrow.ArrayData) arrow.Record {
	fields, arrays := make([]arrow.Field, len(columns)), make([]arrow.Array, len(columns))
	for i, data := range columns {
		fields[i], arrays[i] = arrow.Field{Name: titles[i], Type: data.DataType()}, array.MakeFromData(data)
	}
	return array.NewRecord(arrow.NewSchema(fields, nil), arrays, int64(columns[0].Len()))
}

// partitionRecord joins the sections in room, which has a buffer for each and may be used again.
func (m *manifest) partitionRecord(tiles []tile.Tile, room map[string][]byte) arrow.Record {
	longest := make([]int64, len(tiles))
	for i := range tiles {
		longest[i] = int64(tiles[i].MaxInDegree)
	}
	titles, columns := []string{"max_in_degree"}, []arrow.ArrayData{column(arrow.PrimitiveTypes.Int64, len(tiles), nil, paged.View[byte](longest))}
	for _, s := range m.sections() {
		joined, starts := room[s.name][:0], []int64{0}
		for i := range tiles {
			joined = append(joined, s.bytes(&tiles[i])...)
			starts = append(starts, int64(len(joined)/s.element.Bytes()))
		}
		room[s.name] = joined
		elements := column(s.element, int(starts[len(tiles)]), nil, joined)
		titles = append(titles, s.name)
		columns = append(columns, column(arrow.LargeListOf(s.element), len(tiles), []arrow.ArrayData{elements}, paged.View[byte](starts)))
	}
	return record(titles, columns...)
}

var errLayout = errors.New("its columns are not those of a store")

// mapPartition points the tiles at the buffers of their record.
func (m *manifest) mapPartition(tiles []tile.Tile, buffers [][]byte) error {
	const plainBuffers, listBuffers = 2, 4
	all := m.sections()
	if len(buffers) != plainBuffers+listBuffers*len(all) || len(buffers[1]) < 8*len(tiles) {
		return errLayout
	}
	for i := range tiles {
		tiles[i].MaxInDegree = int(paged.View[int64](buffers[1])[i])
	}
	for at, s := range all {
		list, width := buffers[plainBuffers+listBuffers*at:], int64(s.element.Bytes())
		starts, elements := paged.View[int64](list[1]), list[3]
		if !cuts(starts, len(tiles), int64(len(elements))/width) {
			return errLayout
		}
		for i := range tiles {
			s.set(&tiles[i], elements[starts[i]*width:starts[i+1]*width])
		}
	}
	return nil
}

// edgesIn reads a partition's counts from the message of its record.
func (m *manifest) edgesIn(message []byte) (near, far int, _ error) {
	elements := func(name string) (int, error) {
		return fieldLength(message, 2+2*slices.IndexFunc(m.sections(), func(s section) bool { return s.name == name }))
	}
	near, badNear := elements("near_sources")
	far, badFar := elements("far_sources")
	return near, far, cmp.Or(badNear, badFar)
}

// cuts says whether starts cut n pieces, in order, from an array of a size.
func cuts(starts []int64, n int, size int64) bool {
	if len(starts) <= n || starts[0] < 0 || starts[n] > size {
		return false
	}
	for i := range n {
		if starts[i] > starts[i+1] {
			return false
		}
	}
	return true
}

// namesRecord returns no record for a range of ids.
func namesRecord(table *names.Table) (nameForm, arrow.Record) {
	switch {
	case table.Starts != nil:
		return map[bool]nameForm{true: integerText, false: anyText}[table.Numeric], textRecord("name", table.Starts, table.Text)
	case table.IDs != nil:
		return idList, integerRecord("name", table.IDs)
	}
	return idRange, nil
}
