package snap

import (
	"archive/tar"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/output"
)

// A badContent error says that a finished download is not worth keeping.
type badContent struct{ error }

// land checks the download from source to its end, and only then makes the
// target of it.
func (g Graph) land(ctx context.Context, source *url.URL, download, target string) error {
	file, err := os.Open(download)
	if err != nil {
		return err
	}
	defer file.Close()
	stored := bufio.NewReader(file)
	content := checked{ctx, stored}
	isPacked := strings.HasSuffix(source.Path, ".gz")
	if isPacked {
		if err := expect(stored, "application/x-gzip", "a gzip file"); err != nil {
			return err
		}
		if content.Reader, err = gzip.NewReader(stored); err != nil {
			return damaged(err)
		}
	}
	switch {
	case !isPacked:
		return pack(ctx, target, func(w io.Writer) error { return copyText(w, content) })
	case strings.HasSuffix(source.Path, ".tar.gz"):
		return pack(ctx, target, func(w io.Writer) error { return copyMember(ctx, w, content, g.member) })
	}
	if err := copyText(io.Discard, content); err != nil {
		return err
	}
	file.Close() // Windows cannot rename an open file
	return os.Rename(download, target)
}

func pack(ctx context.Context, target string, fill func(io.Writer) error) error {
	return output.Write(ctx, target, func(w io.Writer) error { return output.Compress(w, target, fill) })
}

func copyMember(ctx context.Context, w io.Writer, content io.Reader, name string) error {
	for archive := tar.NewReader(content); ; {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return badContent{fmt.Errorf("the archive has no %s", input.Quote(name))}
		case err != nil && ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return damaged(err)
		case path.Base(header.Name) == name:
			if err := copyText(w, checked{ctx, archive}); err != nil {
				return err
			}
			_, err := io.Copy(io.Discard, content) // gzip's checksum comes last
			return err
		}
	}
}

func copyText(w io.Writer, content io.Reader) error {
	text := bufio.NewReaderSize(content, 256<<10)
	if err := expect(text, "text/plain", "a list of edges"); err != nil {
		return err
	}
	_, err := text.WriteTo(w)
	return err
}

// expect looks at the first bytes of r for a media type.
func expect(r *bufio.Reader, mediaType, inWords string) error {
	first, err := r.Peek(512)
	switch found := http.DetectContentType(first); {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case len(first) == 0:
		return badContent{errors.New("the download is empty")}
	case strings.HasPrefix(found, "text/html"), strings.HasPrefix(found, "text/xml"):
		return badContent{fmt.Errorf("the server sent a web page, not %s; a proxy or a login may be in the way", inWords)}
	case !strings.HasPrefix(found, mediaType):
		return badContent{fmt.Errorf("the download is not %s: it starts with %s", inWords, input.Quote(first))}
	}
	return nil
}

func damaged(err error) error {
	if errors.As(err, new(badContent)) {
		return err
	}
	return badContent{fmt.Errorf("the download is cut short or damaged: %w", err)}
}

// checked tells faults in what is read from an interruption, or a fault in writing.
type checked struct {
	ctx context.Context
	io.Reader
}

func (c checked) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := c.Reader.Read(p)
	switch {
	case err == nil, errors.Is(err, io.EOF):
		return n, err
	case c.ctx.Err() != nil:
		return n, c.ctx.Err()
	}
	return n, damaged(err)
}
