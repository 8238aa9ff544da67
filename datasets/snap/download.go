package snap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"
)

// maxTries is how many requests in a row may fail without getting any further.
const maxTries = 4

type download struct {
	partial  partial
	progress func(bytes, total int64)
	patience time.Duration // with a silent server
	pause    time.Duration // before the second try; it then doubles

	furthest int64
	resumed  bool // the partial's bytes came from more than one response
}

// A passing error is one that another try may not meet.
type passing struct{ error }

func (e passing) Unwrap() error { return e.error }

// An absent error says that a server does not have a file under one name.
type absent struct{ error }

// run downloads the first source that exists, and hands it to land.
func (d *download) run(ctx context.Context, sources []*url.URL, land func(*url.URL) error) error {
	var missing []error
	for _, source := range sources {
		err := d.complete(ctx, source, land)
		if errors.As(err, new(badContent)) && d.resumed {
			err = d.complete(ctx, source, land) // the fault may have been in the older bytes
		}
		if err == nil {
			return nil
		}
		err = fmt.Errorf("%s: %w", source.Redacted(), err)
		if !errors.As(err, new(absent)) {
			return err
		}
		missing = append(missing, err)
	}
	return errors.Join(missing...)
}

func (d *download) complete(ctx context.Context, source *url.URL, land func(*url.URL) error) error {
	if err := d.retry(ctx, source); err != nil {
		return err
	}
	err := land(source)
	if err == nil || errors.As(err, new(badContent)) {
		d.partial.discard()
	}
	return err
}

func (d *download) retry(ctx context.Context, source *url.URL) error {
	d.furthest = 0
	for failures := 1; ; failures++ {
		before := d.furthest
		err := d.try(ctx, source)
		if !errors.As(err, new(passing)) {
			return err
		}
		if d.furthest > before {
			failures = 1
		}
		if failures == maxTries {
			return fmt.Errorf("gave up after %d tries: %w", maxTries, err)
		}
		select {
		case <-time.After(d.pause << (failures - 1)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// try makes one request for whatever the partial lacks.
func (d *download) try(ctx context.Context, source *url.URL) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.patience, func() { cancel(fmt.Errorf("the server sent nothing for %v", d.patience)) })
	defer watchdog.Stop()

	held, version := d.partial.held(source)
	response, err := request(ctx, source, held, version)
	if err != nil {
		return err
	}
	defer response.Body.Close()

	var first, last, total int64
	switch status, span := response.StatusCode, response.Header.Get("Content-Range"); {
	case status == http.StatusOK:
		held, total = 0, max(response.ContentLength, 0)
		if err := d.partial.begin(source, versionOf(response)); err != nil {
			return err
		}
	case status == http.StatusRequestedRangeNotSatisfiable && span == fmt.Sprintf("bytes */%d", held):
		d.resumed = true
		return nil // an earlier run was stopped after the last byte
	case status == http.StatusPartialContent, status == http.StatusRequestedRangeNotSatisfiable:
		_, err := fmt.Sscanf(span, "bytes %d-%d/%d", &first, &last, &total)
		// Some servers heed Range, but not If-Range.
		if now := versionOf(response); err != nil || held == 0 || first != held || now != "" && now != version {
			d.partial.discard()
			return passing{errors.New("the server sent a part that does not fit")}
		}
	default:
		return statusError(status)
	}
	d.resumed = held > 0
	return d.receive(response.Body, held, total, func() { watchdog.Reset(d.patience) })
}

func request(ctx context.Context, source *url.URL, held int64, version string) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, source.String(), nil)
	if err != nil {
		return nil, err
	}
	// Without this, Go unpacks a .gz file that the server labels as encoded.
	r.Header.Set("Accept-Encoding", "identity")
	r.Header.Set("User-Agent", "rondo")
	if held > 0 {
		r.Header.Set("Range", fmt.Sprintf("bytes=%d-", held))
		r.Header.Set("If-Range", version)
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return nil, passing{errors.Unwrap(err)} // without the URL, which run adds
	}
	return response, nil
}

func statusError(status int) error {
	err := fmt.Errorf("the server answered %d %s", status, http.StatusText(status))
	switch {
	case status == http.StatusNotFound, status == http.StatusGone, status == http.StatusForbidden: // the last as S3 does
		return absent{err}
	case status >= 500, status == http.StatusTooManyRequests, status == http.StatusRequestTimeout:
		return passing{err}
	}
	return err
}

// receive appends body to the partial, and calls alive before each read.
func (d *download) receive(body io.Reader, held, total int64, alive func()) (err error) {
	file, err := os.OpenFile(string(d.partial), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	buffer := make([]byte, 256<<10)
	for {
		alive()
		n, readErr := body.Read(buffer)
		if _, err := file.Write(buffer[:n]); err != nil {
			return err
		}
		held += int64(n)
		d.furthest = max(d.furthest, held)
		if d.progress != nil {
			d.progress(held, total)
		}
		if errors.Is(readErr, io.EOF) && held >= total {
			return file.Sync()
		} else if readErr != nil {
			return passing{fmt.Errorf("the download broke off after %d bytes: %w", held, readErr)}
		}
	}
}
