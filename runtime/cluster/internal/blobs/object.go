package blobs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"gocloud.dev/blob"
)

const (
	// A stream asks for little at first, and for more each time it reads to the end of that.
	leastWindow  = 256 << 10
	windowGrowth = 16
	mostWindow   = 1 << 30

	mostSkipBytes   = 256 << 10
	mostIdleStreams = 32
)

type objectFile struct {
	*io.SectionReader
	object *object
}

func (f objectFile) Stat() (fs.FileInfo, error) { return f.object.info, nil }

func (f objectFile) Close() error {
	f.object.mu.Lock()
	defer f.object.mu.Unlock()
	for _, s := range f.object.idle {
		s.close()
	}
	f.object.idle = nil
	return nil
}

// An object keeps each response open, for a read that goes on where the last one stopped.
type object struct {
	ctx    context.Context
	bucket *bucket
	key    string
	info   fs.FileInfo // nil if it is only read whole

	mu   sync.Mutex
	idle []*stream
	etag string
}

// ReadAt is never asked for bytes past the end.
func (o *object) ReadAt(p []byte, offset int64) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	s := o.take(offset)
	s.window = max(s.window, int64(len(p)))
	var n int
	_, err := io.CopyN(io.Discard, s, offset-s.offset)
	if err == nil {
		n, err = io.ReadFull(s, p)
	}
	o.leave(s)
	return n, err
}

func (o *object) take(offset int64) *stream {
	o.mu.Lock()
	defer o.mu.Unlock()
	for i, s := range slices.Backward(o.idle) {
		if s.offset == offset || s.offset < offset && offset < min(s.end, s.offset+mostSkipBytes) {
			o.idle = slices.Delete(o.idle, i, i+1)
			return s
		}
	}
	return &stream{object: o, offset: offset, window: leastWindow}
}

func (o *object) leave(s *stream) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.idle = append(o.idle, s); len(o.idle) > mostIdleStreams {
		o.idle[0].close()
		o.idle = slices.Delete(o.idle, 0, 1)
	}
}

// checkSame makes sure that all responses are of one content.
func (o *object) checkSame(body *blob.Reader) error {
	var response s3.GetObjectOutput
	body.As(&response)
	o.mu.Lock()
	defer o.mu.Unlock()
	etag := aws.ToString(response.ETag)
	if o.etag != "" && o.etag != etag || o.info != nil && o.info.Size() != body.Size() {
		return fmt.Errorf("%s was replaced while it was being read", o.key)
	}
	o.etag = etag
	return nil
}

// A stream reads on from an offset, through as many responses as it takes.
type stream struct {
	object      *object
	offset, end int64 // end is that of the last response
	window      int64 // of the next request; negative for all the rest
	atEOF       bool
	body        *blob.Reader
}

func (s *stream) Read(p []byte) (n int, err error) {
	if s.atEOF {
		return 0, io.EOF
	}
	err = s.object.bucket.persist(s.object.ctx, func() (err error) {
		if s.body == nil {
			if err := s.request(); err != nil {
				return err
			}
		}
		n, err = s.body.Read(p)
		s.offset += int64(n)
		if errors.Is(err, io.EOF) && s.offset == s.end {
			s.atEOF, err = s.offset == s.body.Size(), nil
			s.window = min(s.window*windowGrowth, mostWindow)
			s.close()
		} else if err != nil {
			if s.close(); errors.Is(err, io.EOF) {
				err = fmt.Errorf("%w: %w", errConnection, io.ErrUnexpectedEOF)
			}
		}
		if n > 0 && s.offset < s.end {
			return nil // the next read meets the failure again, or resumes
		}
		return err
	})
	return n, err
}

func (s *stream) request() error {
	body, err := s.object.bucket.blobs.NewRangeReader(s.object.ctx, s.object.key, s.offset, s.window, nil)
	if err != nil {
		return orAbsent(err)
	}
	if s.body, s.end = body, body.Size(); s.window > 0 {
		s.end = min(s.end, s.offset+s.window)
	}
	if err = s.object.checkSame(body); err != nil {
		s.close()
	}
	return err
}

func (s *stream) close() {
	if s.body != nil {
		_ = s.body.Close() // nothing more is wanted of it
		s.body = nil
	}
}
