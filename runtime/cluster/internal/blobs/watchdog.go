package blobs

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
)

var (
	errConnection = errors.New("the connection failed")
	errStalled    = errors.New("the server does not answer")
)

// A watchdog ends a request that has waited too long for a byte to move, either way.
type watchdog struct {
	client s3.HTTPClient
	limit  time.Duration
}

func (w watchdog) Do(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	alarm := time.AfterFunc(w.limit, func() { cancel(errStalled) })
	defer alarm.Stop()
	request = request.WithContext(ctx)
	if request.Body != nil && request.Body != http.NoBody {
		request.Body = sending{request.Body, alarm, w.limit}
	}
	response, err := w.client.Do(request)
	if err != nil {
		defer cancel(nil)
		return nil, connectionError(ctx, err)
	}
	response.Body = receiving{response.Body, ctx, cancel, alarm, w.limit}
	return response, nil
}

func connectionError(ctx context.Context, err error) error {
	if untrusted := new(tls.CertificateVerificationError); errors.As(err, &untrusted) {
		return err
	}
	if errors.Is(context.Cause(ctx), errStalled) {
		err = errStalled
	}
	return fmt.Errorf("%w: %w", errConnection, err)
}

type sending struct {
	io.ReadCloser
	alarm *time.Timer
	limit time.Duration
}

func (s sending) Read(p []byte) (int, error) {
	s.alarm.Reset(s.limit)
	return s.ReadCloser.Read(p)
}

// receiving counts only the time inside Read: a reader may pause as long as it likes.
type receiving struct {
	body   io.ReadCloser
	ctx    context.Context
	cancel context.CancelCauseFunc
	alarm  *time.Timer
	limit  time.Duration
}

func (r receiving) Read(p []byte) (int, error) {
	r.alarm.Reset(r.limit)
	defer r.alarm.Stop()
	n, err := r.body.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = connectionError(r.ctx, err)
	}
	return n, err
}

func (r receiving) Close() error {
	defer r.cancel(nil)
	return r.body.Close()
}
