package table

import (
	"slices"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
)

// shortBounds is Parquet's string type, with the least and greatest value of a
// page cut short. The library keeps them in memory for the footer, and its
// option to skip them writes an index that would make readers drop rows.
type shortBounds struct{ parquet.Type }

func (t shortBounds) NewColumnBuffer(column, values int) parquet.ColumnBuffer {
	return shortBoundsBuffer{t.Type.NewColumnBuffer(column, values)}
}

type shortBoundsBuffer struct{ parquet.ColumnBuffer }

func (b shortBoundsBuffer) Page() parquet.Page { return shortBoundsPage{b.ColumnBuffer.Page()} }

type shortBoundsPage struct{ parquet.Page }

func (p shortBoundsPage) Bounds() (least, greatest parquet.Value, ok bool) {
	least, greatest, ok = p.Page.Bounds()
	if start, cut := cutBound(least.ByteArray()); cut {
		least = parquet.ByteArrayValue(start)
	}
	if start, cut := cutBound(greatest.ByteArray()); cut {
		greatest = parquet.ByteArrayValue(utf8.AppendRune(slices.Clip(start), utf8.MaxRune))
	}
	return least, greatest, ok
}

// cutBound cuts before a character that is below the greatest.
func cutBound(text []byte) (start []byte, cut bool) {
	const boundBytes, greatestFirstByte = 128, 0xf4
	for at := boundBytes; at < len(text); at++ {
		if utf8.RuneStart(text[at]) && text[at] < greatestFirstByte {
			return text[:at], true
		}
	}
	return text, false
}
