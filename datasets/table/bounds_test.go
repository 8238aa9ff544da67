package table_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v15/parquet/file"

	"github.com/rondo/rondo/datasets/table"
)

func TestParquetBoundsOfLongTextAreShortAndTrue(t *testing.T) {
	for _, long := range []string{strings.Repeat("z", 5000), "a" + strings.Repeat("é", 5000), strings.Repeat("\U0010FFFF", 40) + strings.Repeat("b", 5000)} {
		reader := must(file.NewParquetReader(bytes.NewReader(must(written(oneRow("text", "n", long), table.Parquet)))))
		stats := must(reader.MetaData().RowGroup(0).ColumnChunk(0)).Statistics
		bounds := must(stats())
		least, greatest := string(bounds.EncodeMin()), string(bounds.EncodeMax())
		if least == "" || least > long || greatest < long || len(least)+len(greatest) > 400 {
			t.Errorf("%.20q has the bounds %q and %q", long, least, greatest)
		}
	}
}
