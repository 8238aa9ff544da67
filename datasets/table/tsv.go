package table

import (
	"fmt"

	"github.com/rondo/rondo/internal/input"
)

// tsv has no quoting, so that cut and awk see each cell as it is.
func tsv(columns []Column) syntax {
	return separated(columns, "\t", func(line, text []byte) ([]byte, error) {
		for _, c := range text {
			if c <= '\r' && (c == '\t' || c == '\n' || c == '\r') {
				return nil, fmt.Errorf("TSV cannot hold %s, which has a tab or a line end; write to a .csv file", input.Quote(text))
			}
		}
		return append(line, text...), nil
	})
}
