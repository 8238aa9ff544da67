package response

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"math/rand/v2"
	"net/http/httputil"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/rondo/rondo/crawl/internal/header"
)

// A packer has the label of a coding, and applies it.
type packer struct {
	label string
	open  func(io.Writer) io.WriteCloser
	// piece is the size of its writes.
	piece int
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	asGzip    = packer{"gzip", func(w io.Writer) io.WriteCloser { return must(gzip.NewWriterLevel(w, 1)) }, 1 << 20}
	asZlib    = packer{"deflate", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }, 1 << 20}
	asDeflate = packer{"deflate", func(w io.Writer) io.WriteCloser { return must(flate.NewWriter(w, 5)) }, 1 << 20}
	asStored  = packer{"deflate", func(w io.Writer) io.WriteCloser { return must(flate.NewWriter(w, 0)) }, 1 << 20}
	asBrotli  = packer{"br", func(w io.Writer) io.WriteCloser { return brotli.NewWriterLevel(w, 2) }, 1 << 20}
	asZstd    = packer{"zstd", func(w io.Writer) io.WriteCloser {
		return must(zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<17)))
	}, 1 << 20}
	inChunks   = packer{"chunked", httputil.NewChunkedWriter, 700}
	inOneChunk = packer{"chunked", httputil.NewChunkedWriter, 1 << 30}

	compressions = []packer{asGzip, asZlib, asDeflate, asBrotli, asZstd}
)

func (p packer) pack(text string) string {
	var out bytes.Buffer
	w := p.open(&out)
	for piece := range slices.Chunk([]byte(text), p.piece) {
		must(w.Write(piece))
	}
	must(0, w.Close())
	if p.label == "chunked" {
		out.WriteString("\r\n")
	}
	return out.String()
}

func words(seed uint64, size int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var out strings.Builder
	for out.Len() < size {
		out.WriteString([]string{"<a href=", "é", "</a>\n", " ", "link", ">"}[random.IntN(6)])
		out.WriteByte(byte('a' + random.IntN(26)))
	}
	return out.String()
}

var errNotHTML = errors.New("not HTML")

func (d *Decoder) page(fields, body string, truncated bool) (string, error) {
	in := bufio.NewReaderSize(strings.NewReader("HTTP/1.1 200 OK\r\n"+fields+"\r\n"+body), BufferBytes)
	html, isHTML, err := d.HTML(must(ReadHead(in, new(header.Reader))), in, truncated)
	if !isHTML {
		return "", errNotHTML
	}
	return string(html), err
}

func labelled(labels ...string) string {
	return "Content-Type: text/html\r\nContent-Encoding: " + strings.Join(labels, ", ") + "\r\n"
}

func roomy() *Decoder { return &Decoder{Room: 1 << 30} }
