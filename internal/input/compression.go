package input

import (
	"bufio"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// decompress returns the content of r, whether it is compressed or not.
func (o Opener) decompress(ctx context.Context, r *bufio.Reader) (io.ReadCloser, error) {
	first, err := r.Peek(10)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch magic := string(first); {
	case o.Raw:
	case strings.HasPrefix(magic, "\x1f\x8b\x08"):
		z, err := gzip.NewReader(r)
		if err != nil {
			return nil, explain("gzip", err)
		}
		return stream{z, "gzip"}, nil
	case IsZstd(first):
		options, err := zstdOptions(ctx, r)
		if err != nil {
			return nil, err
		}
		z, err := zstd.NewReader(r, options...)
		if err != nil {
			return nil, explain("zstd", err)
		}
		return stream{z.IOReadCloser(), "zstd"}, nil
	case isBzip2(magic):
		return stream{io.NopCloser(bzip2.NewReader(r)), "bzip2"}, nil
	}
	return io.NopCloser(r), nil
}

// IsZstd also knows the skippable frame that parallel compressors put first.
func IsZstd(head []byte) bool {
	return len(head) >= 4 && (string(head[:4]) == "\x28\xb5\x2f\xfd" || head[0]>>4 == 5 && string(head[1:4]) == "\x2a\x4d\x18")
}

// isBzip2 looks past "BZh", which could start a name, to the mark of the first
// block or of an empty stream.
func isBzip2(magic string) bool {
	return len(magic) == 10 && magic[:3] == "BZh" && (magic[4:] == "1AY&SY" || magic[4:] == "\x17\x72\x45\x38\x50\x90")
}

// stream words the errors of a decompressor for the user.
type stream struct {
	io.ReadCloser
	format string
}

func (s stream) Read(p []byte) (int, error) {
	n, err := s.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = explain(s.format, err)
	}
	return n, err
}

func explain(format string, err error) error {
	switch {
	case errors.Is(err, ErrRead), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return ErrWindow
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s data is cut short: %w", format, io.ErrUnexpectedEOF)
	}
	return fmt.Errorf("the %s data is damaged: %w", format, err)
}
