package points

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/paged"
	"github.com/rondo/rondo/internal/parallel"
)

// Read returns the points in files, folders of parts, or standard input ("-"),
// in order. Each may be compressed with gzip, zstd or bzip2. Where they name
// their columns, later files are matched to the first by name. Files with no
// points give a matrix with no rows.
func Read(ctx context.Context, paths []string, o Options) (*Matrix, error) {
	return forCluster{}.ReadAfter(ctx, paths, o, nil)
}

// ReadAfter reads files as [Read] would after those of earlier, which may be nil,
// and returns only their own rows.
func (forCluster) ReadAfter(ctx context.Context, paths []string, o Options, earlier *Matrix) (*Matrix, error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, errors.New(`there are no files to read: give a path, or "-" for standard input`)
	}
	o.Columns = slices.Clone(o.Columns)
	l := &loader{Matrix: &Matrix{options: o, path: paths[0]}, later: earlier != nil && earlier.values != nil}
	if l.later {
		l.choice, l.values = earlier.choice, newChunks(earlier.values.width, o.Budget)
	}
	return l.load(ctx, paths)
}

// ReadLike reads further points, such as centres, with the columns of like.
// The file has a format, a delimiter and a header of its own. It names those
// columns in any order, has just as many, or is laid out like the file of like.
func ReadLike(ctx context.Context, path string, like *Matrix) (*Matrix, error) {
	if like == nil || like.values == nil {
		return nil, errors.New("the points to read a file like have no columns")
	}
	m := &Matrix{options: like.options, choice: like.choice, values: newChunks(like.values.width, paged.Budget{})}
	m.options.Format, m.options.Progress, m.options.Budget = "", nil, paged.Budget{}
	return (&loader{Matrix: m, alike: true}).load(ctx, []string{path})
}

// A loader adds the rows of one file after another to a matrix.
type loader struct {
	*Matrix
	alike      bool // the options and the choice are those of other points
	later      bool // the choice is that of earlier files
	threads    int
	fileStarts []int // the rows above each file

	// These are about the current file.
	name      string
	inPlace   bool   // its content is stored as it is
	release   func() // frees any copy of it
	filesLeft int

	telling     sync.Mutex
	read, total int64
}

func (l *loader) load(ctx context.Context, paths []string) (*Matrix, error) {
	l.threads = readingThreads(l.options.Budget, parallel.Threads(l.options.Threads))
	var all []string
	for _, path := range paths {
		parts, err := inputs.FilesAt(ctx, path)
		if err != nil {
			return nil, err
		}
		all = append(all, parts...)
	}
	if !slices.ContainsFunc(all, func(path string) bool { return isPipe(ctx, path) }) {
		for _, file := range all {
			if info, err := files.Stat(ctx, file); err == nil {
				l.total += info.Size()
			}
		}
	}
	if err := l.readFiles(input.WithinShare(ctx, l.options.Budget.Memory), all); err != nil {
		if l.values != nil && l.values.file != nil {
			_ = l.values.file.Close() // nothing in it is wanted
		}
		return nil, err
	}
	return l.Matrix, nil
}

func (l *loader) readFiles(ctx context.Context, paths []string) error {
	for i, path := range paths {
		l.filesLeft, l.fileStarts = len(paths)-1-i, append(l.fileStarts, l.rows)
		if err := l.readFile(ctx, path); err != nil {
			return err
		}
	}
	if l.values == nil {
		return nil
	}
	if err := l.admit(0); err != nil {
		return err
	}
	if err := l.warnOfRowNumbers(ctx); err != nil {
		return err
	}
	return l.values.keepWithin(ctx, roomForPoints(l.options.Budget, l.rows))
}

func isPipe(ctx context.Context, path string) bool {
	info, err := files.Stat(ctx, path)
	return path == "-" || err == nil && !info.Mode().IsRegular()
}

func (l *loader) readFile(ctx context.Context, path string) error {
	file, err := input.Open(ctx, path, l.advance)
	if err != nil {
		return err
	}
	defer file.Close()
	l.name, l.inPlace, l.release = file.Name, !isPipe(ctx, path) && !file.Compressed(), nil
	format := formatNamed(l.options.Format)
	if format == "" {
		format, err = guessFormat(file)
	}
	switch {
	case err != nil:
	case format == textFormat:
		err = l.readText(ctx, file)
	case !l.alike && (l.options.Header != delimited.HeaderGuess || l.options.Delimiter != ""):
		err = rows.BadOption(l.name, "leave them out", "--header and --delimiter do not apply to the format %s", format)
	case format == npyFormat:
		err = l.readNpy(ctx, file)
	case format == parquetFormat:
		err = l.readParquet(ctx, file)
	default:
		err = l.readArrow(ctx, file)
	}
	if l.release != nil {
		l.release()
	}
	if err == nil && l.values != nil {
		err = l.values.settle(ctx, l.rows)
	}
	return columns.Locate(l.name, err)
}

func (l *loader) advance(bytes int64) {
	if l.options.Progress == nil {
		return
	}
	l.telling.Lock()
	defer l.telling.Unlock()
	if l.read += bytes; l.total > 0 {
		l.read = min(l.read, l.total) // some bytes of Parquet are read twice
	}
	l.options.Progress(l.read, l.total)
}

func (l *loader) warn(line int64, format string, args ...any) {
	l.warnings = append(l.warnings, (&input.Error{File: l.name, Line: line, Err: fmt.Errorf(format, args...)}).Error())
}
