package output

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Compression returns ".gz" or ".zst" if name ends so in any case, or else "".
func Compression(name string) string {
	if suffix := strings.ToLower(filepath.Ext(name)); suffix == ".gz" || suffix == ".zst" {
		return suffix
	}
	return ""
}

// zstdWindowBytes is that of the zstd command at this level, and suits the least --memory.
const zstdWindowBytes = 512 << 10

// Compress lets fill write to w through the [Compression] of name, if it has
// any. If fill fails, the stream gets no end, so no reader takes it for whole.
func Compress(w io.Writer, name string, fill func(io.Writer) error) (err error) {
	var packer io.WriteCloser
	switch Compression(name) {
	case ".gz":
		packer, err = gzip.NewWriterLevel(w, gzip.BestSpeed)
	case ".zst":
		packer, err = zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(zstdWindowBytes))
	default:
		return fill(w)
	}
	if err != nil {
		return err
	}
	if err := fill(packer); err != nil {
		return err
	}
	return packer.Close()
}
