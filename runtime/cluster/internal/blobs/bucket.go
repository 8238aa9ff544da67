package blobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"
	"gocloud.dev/blob"
	"gocloud.dev/blob/s3blob"
	"gocloud.dev/gcerrors"
)

type bucket struct {
	blobs  *blob.Bucket
	client *s3.Client
	patience
}

// openBucket lets gocloud read the URL, and then makes its client quiet, watchful, and free of retries of its own.
func openBucket(ctx context.Context, a address, p patience) (*bucket, error) {
	var opener s3blob.URLOpener
	plain, err := opener.OpenBucketURL(ctx, &url.URL{Scheme: "s3", Host: a.bucket, RawQuery: a.query.Encode()})
	if err != nil {
		if cause := errors.Unwrap(err); cause != nil {
			err = cause // without the URL, whose unknown parameter may be a secret
		}
		return nil, fmt.Errorf("%w: %w", ErrURL, err)
	}
	defer plain.Close()
	p.mayPass = mayPassOnS3
	b := &bucket{patience: p}
	plain.As(&b.client)
	b.client = s3.New(b.client.Options(), func(o *s3.Options) {
		o.Logger, o.Retryer, o.RetryMaxAttempts = logging.Nop{}, aws.NopRetryer{}, 0
		o.HTTPClient = watchdog{o.HTTPClient, p.stall()}
		if o.Region == "" {
			o.Region = "us-east-1"
		}
	})
	b.blobs, err = s3blob.OpenBucket(ctx, b.client, a.bucket, &opener.Options)
	return b, err
}

func (b *bucket) Close() error { return b.blobs.Close() }

func mayPassOnS3(err error) bool {
	var response interface{ HTTPStatusCode() int }
	if errors.Is(err, errConnection) || codeOf(err) == "RequestTimeout" {
		return true
	} else if !errors.As(err, &response) {
		return false
	}
	// A copy or a multipart upload can fail after its status has been sent.
	status := response.HTTPStatusCode()
	return status >= 500 || status == http.StatusOK || status == http.StatusRequestTimeout || status == http.StatusTooManyRequests
}

func codeOf(err error) string {
	if refusal, ok := errors.AsType[smithy.APIError](err); ok {
		return refusal.ErrorCode()
	}
	return ""
}

// orAbsent tells a missing object from a missing bucket, which gocloud does not.
func orAbsent(err error) error {
	if gcerrors.Code(err) == gcerrors.NotFound && (codeOf(err) == "NoSuchKey" || codeOf(err) == "NotFound") {
		return fs.ErrNotExist
	}
	return err
}

func (b *bucket) get(ctx context.Context, key string) ([]byte, error) {
	whole := &stream{object: &object{ctx: ctx, bucket: b, key: key}, window: -1}
	defer whole.close()
	return io.ReadAll(whole)
}

// list returns the first objects under a key, or all for a most of 0.
func (b *bucket) list(ctx context.Context, key string, most int) (objects []*blob.ListObject, _ error) {
	for token := blob.FirstPageToken; len(token) > 0 && (most == 0 || len(objects) < most); {
		err := b.persist(ctx, func() error {
			page, next, err := b.blobs.ListPage(ctx, token, cmp.Or(most, 1000), &blob.ListOptions{Prefix: key + "/"})
			if err == nil {
				objects, token = append(objects, page...), next
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// mostCopyBytes is far below S3's limit, since a server may be silent while it copies.
const mostCopyBytes = 128 << 20

func (b *bucket) copyInside(ctx context.Context, toKey, fromKey string, size int64) (bool, error) {
	if size > mostCopyBytes {
		return false, nil
	}
	request := b.spell(ctx, toKey, fromKey)
	return true, b.persist(ctx, func() error {
		_, err := b.client.CopyObject(ctx, request)
		return orAbsent(err)
	})
}

// spell returns gocloud's request for a copy, unsent. It has the keys as
// gocloud escapes them and the URL's choice of encryption, for requests that gocloud lacks.
func (b *bucket) spell(ctx context.Context, toKey, fromKey string) *s3.CopyObjectInput {
	request := new(s3.CopyObjectInput)
	_ = b.blobs.Copy(ctx, toKey, fromKey, &blob.CopyOptions{BeforeCopy: func(as func(any) bool) error {
		as(&request)
		// Not every server takes a plus for a space.
		request.CopySource = new(strings.ReplaceAll(*request.CopySource, "+", "%20"))
		return errors.ErrUnsupported
	}})
	return request
}

func (b *bucket) removeAll(ctx context.Context, key string) error {
	if err := b.abortUploads(ctx, key); err != nil {
		return err
	}
	objects, err := b.list(ctx, key, 0)
	if err != nil {
		return err
	}
	return inParallel(ctx, append(objects, &blob.ListObject{Key: key}), func(ctx context.Context, o *blob.ListObject) error {
		named := b.spell(ctx, o.Key, o.Key)
		return b.persist(ctx, func() error {
			_, err := b.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: named.Bucket, Key: named.Key})
			if codeOf(err) == "NoSuchKey" {
				return nil
			}
			return err
		})
	})
}
