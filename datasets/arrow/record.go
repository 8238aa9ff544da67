package arrow

import (
	"context"
	"errors"
	"strconv"

	"github.com/apache/arrow/go/v15/arrow"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/graph"
)

// AddRecord adds one edge to b for each row of a record, and keeps nothing of
// it. Like b's own Add methods, it is for one goroutine. After an error, b
// holds some of the edges and should be dropped.
func AddRecord(b *graph.Builder, record arrow.Record, o Options) error {
	if err := columns.Options(o).Validate(); err != nil {
		return err
	}
	if record == nil {
		return errors.New("the Arrow record is nil")
	}
	return columns.Locate("the Arrow record", addRecord(b, record, columns.Options(o)))
}

func addRecord(b *graph.Builder, record arrow.Record, o columns.Options) error {
	var table []columns.Column
	var shapes []shape
	for _, f := range record.Schema().Fields() {
		extension, _ := f.Metadata.GetValue(extensionKey)
		s := shapeOfType(f.Type, extension)
		table, shapes = append(table, columns.Column{Name: f.Name, Type: s.Type}), append(shapes, s)
	}
	layout, err := columns.OfTyped("Arrow", table, o)
	if err != nil {
		return err
	}
	var arrays []*array
	for _, column := range layout.Columns {
		a, err := arrayOf(shapes[column], record.Column(column).Data())
		if err != nil {
			return err
		}
		arrays = append(arrays, a)
	}
	// A Batch holds megabytes until the graph is built, too much for each of many small records.
	const batchRows = 1 << 16
	var sink columns.Sink = byName{b}
	if record.NumRows() >= batchRows {
		sink = b.NewBatch()
	}
	return layout.NewAdder(sink).Add(context.Background(), 0, record.NumRows(), cursorsAt(arrays, 0))
}

func shapeOfType(t arrow.DataType, extension string) shape {
	switch t := t.(type) {
	case arrow.ExtensionType:
		return shapeOfType(t.StorageType(), t.ExtensionName())
	case *arrow.DictionaryType:
		if s := shapeOfType(t.ValueType, extension); !s.hasDictionary() {
			s.index = shapeOfType(t.IndexType, "").Type
			return s
		}
	case *arrow.Int8Type, *arrow.Int16Type, *arrow.Int32Type, *arrow.Int64Type:
		return fixed(columns.Signed, widthOf(t))
	case *arrow.Uint8Type, *arrow.Uint16Type, *arrow.Uint32Type, *arrow.Uint64Type:
		return fixed(columns.Unsigned, widthOf(t))
	case *arrow.Float16Type, *arrow.Float32Type, *arrow.Float64Type:
		return fixed(columns.Float, widthOf(t))
	case arrow.DecimalType:
		return decimal(widthOf(t), int(t.GetScale()))
	case *arrow.StringType, *arrow.BinaryType:
		return varying(smallOffsets)
	case *arrow.LargeStringType, *arrow.LargeBinaryType:
		return varying(largeOffsets)
	case arrow.BinaryViewDataType:
		return varying(views)
	case *arrow.FixedSizeBinaryType:
		return fixedBytes(t.ByteWidth, extension)
	case *arrow.Date32Type, *arrow.Date64Type, arrow.TemporalWithUnit:
		return other("dates or times")
	case *arrow.BooleanType:
		return other("booleans")
	case *arrow.NullType:
		return other("only nulls")
	}
	return other(nestedOrOther)
}

func widthOf(t arrow.DataType) int { return t.(arrow.FixedWidthDataType).BitWidth() / 8 }

func arrayOf(s shape, data arrow.ArrayData) (*array, error) {
	a := &array{shape: s, offset: data.Offset(), length: data.Len()}
	buffers := make([][]byte, max(2, len(data.Buffers())))
	for i, buffer := range data.Buffers() {
		if buffer != nil && buffer.Len() > 0 {
			buffers[i] = buffer.Bytes()
		}
	}
	if a.rows, a.texts = buffers[1], buffers[2:]; data.NullN() != 0 {
		a.valid = buffers[0]
	}
	if s.hasDictionary() && a.length > 0 {
		entries, err := arrayOf(s.entries(), data.Dictionary())
		if err != nil {
			return nil, err
		}
		a.dictionary = a.dictionary.with(entries)
	}
	return a, a.check()
}

// byName adds through the Builder's own methods.
type byName struct{ b *graph.Builder }

func (n byName) Add(source, target []byte) { n.b.Add(string(source), string(target)) }

func (n byName) AddWeighted(source, target []byte, weight float64) {
	n.b.AddWeighted(string(source), string(target), weight)
}

func (n byName) AddIDs(ends []int64, weights []float64) {
	var source, target [20]byte
	for i := range len(ends) / 2 {
		from, to := strconv.AppendInt(source[:0], ends[2*i], 10), strconv.AppendInt(target[:0], ends[2*i+1], 10)
		if weights != nil {
			n.AddWeighted(from, to, weights[i])
		} else {
			n.Add(from, to)
		}
	}
}
