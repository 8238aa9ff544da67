package points

import (
	"io"
	"math"

	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/paged"
)

// share returns one of some equal parts of a budget.
func share(b paged.Budget, parts int64) int64 {
	if b.Memory <= 0 {
		return math.MaxInt64 / parts
	}
	return b.Memory / parts
}

// roomForPoints leaves an eighth of the budget, and a window, first to those who
// read the files, and then to the job's sums and threads.
func roomForPoints(b paged.Budget, rows int) int64 {
	return max(0, share(b, 1)-share(b, 8)-paged.Window-int64(rows)*b.NodeBytes)
}

// readingThreads is how many have room for their blocks of text, or their pages.
func readingThreads(b paged.Budget, wanted int) int {
	const bytesEach = 6 << 20
	return int(min(int64(wanted), 1+share(b, 8)/bytesEach))
}

// admit refuses a count of further rows before they are read. Only that of the last
// file will do, since the refusal must name a budget that is enough.
func (l *loader) admit(rows int) error {
	if l.filesLeft > 0 {
		return nil
	}
	return paged.Admit(l.options.Budget, l.rows+rows, "points")
}

// random is [input.File.Random], but what is large and not stored in place goes
// to a temporary file, which lasts until the next file is read.
func (l *loader) random(file *input.File) (content *io.SectionReader, err error) {
	if l.inPlace {
		return file.Random()
	}
	content, l.release, err = inputs.Hold(file, share(l.options.Budget, 32), l.options.Budget.Temp)
	return content, err
}
