package datasets

import (
	"context"
	"io"

	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/input"
)

// random is [input.File.Random] within the budget: a large pipe or compressed
// file is copied to a temporary one, which done removes.
func (l *loader) random(ctx context.Context, path string, file *input.File) (content *io.SectionReader, done func(), err error) {
	info, statErr := files.Stat(ctx, path)
	if inPlace := path != "-" && statErr == nil && info.Mode().IsRegular() && !file.Compressed(); inPlace || l.Budget.Memory <= 0 {
		content, err = file.Random()
		return content, func() {}, err
	}
	if content, done, err = inputs.Hold(file, l.Budget.Memory/16, l.Budget.Temp); err != nil {
		done()
		return nil, nil, &input.Error{File: file.Name, Err: err}
	}
	return content, done, nil
}
