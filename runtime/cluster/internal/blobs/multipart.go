package blobs

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"golang.org/x/sync/errgroup"
)

const (
	firstPartBytes = 8 << 20
	partsAtOnce    = 3
)

// An upload sends an object whole if it is small, and otherwise in parts, each
// with its own retries. gocloud's writer can neither do that, nor clear its
// parts away once cancelled, and it logs a failure to standard error.
type upload struct {
	ctx     context.Context
	bucket  *bucket
	named   *s3.CopyObjectInput
	pending []byte
	id      *string
	parts   []*types.CompletedPart
	senders *errgroup.Group
	sending context.Context
	err     error
}

func (b *bucket) put(ctx context.Context, key string, fill func(io.Writer) error) error {
	u := &upload{ctx: ctx, bucket: b, named: b.spell(ctx, key, key)}
	if u.named.Key == nil {
		return fmt.Errorf("S3 cannot hold %q, whose name is not UTF-8; rename it, or use a folder as the store", key)
	}
	sending, stop := context.WithCancel(ctx)
	defer stop()
	u.senders, u.sending = errgroup.WithContext(sending)
	u.senders.SetLimit(partsAtOnce)
	err := fill(u)
	if err = cmp.Or(u.err, err); err == nil {
		err = u.finish()
	}
	if err != nil && u.id != nil {
		stop()
		_ = u.senders.Wait() // err is the cause
		// Parts that stay behind are invisible, and wait for removeAll.
		_ = b.abort(context.WithoutCancel(ctx), u.named.Bucket, u.named.Key, u.id)
	}
	return err
}

func (u *upload) Write(p []byte) (n int, _ error) {
	for n < len(p) && u.err == nil {
		// Parts grow, so that S3's 10,000 hold the largest object.
		room := firstPartBytes<<(len(u.parts)/1000) - len(u.pending)
		if room == 0 {
			u.err = u.sendPart()
			continue
		}
		some := p[n:min(len(p), n+room)]
		if u.pending == nil && u.id != nil {
			u.pending = make([]byte, 0, room)
		}
		u.pending, n = append(u.pending, some...), n+len(some)
	}
	return n, u.err
}

func (u *upload) checksum() types.ChecksumAlgorithm {
	if u.bucket.client.Options().RequestChecksumCalculation == aws.RequestChecksumCalculationWhenRequired {
		return ""
	}
	return types.ChecksumAlgorithmCrc32
}

func (u *upload) begin() error {
	return u.bucket.persist(u.ctx, func() error {
		begun, err := u.bucket.client.CreateMultipartUpload(u.ctx, &s3.CreateMultipartUploadInput{
			Bucket: u.named.Bucket, Key: u.named.Key, ChecksumAlgorithm: u.checksum(),
			ServerSideEncryption: u.named.ServerSideEncryption, SSEKMSKeyId: u.named.SSEKMSKeyId,
		})
		if err == nil {
			u.id = begun.UploadId
		}
		return err
	})
}

func (u *upload) sendPart() error {
	if u.id == nil {
		if err := u.begin(); err != nil {
			return err
		}
	}
	content, part := u.pending, &types.CompletedPart{PartNumber: new(int32(len(u.parts) + 1))}
	u.pending, u.parts = nil, append(u.parts, part)
	u.senders.Go(func() error {
		return u.bucket.persist(u.sending, func() error {
			sent, err := u.bucket.client.UploadPart(u.sending, &s3.UploadPartInput{
				Bucket: u.named.Bucket, Key: u.named.Key, ChecksumAlgorithm: u.checksum(),
				UploadId: u.id, PartNumber: part.PartNumber, Body: bytes.NewReader(content),
			})
			if err == nil {
				part.ETag, part.ChecksumCRC32 = sent.ETag, sent.ChecksumCRC32
			}
			return err
		})
	})
	return context.Cause(u.sending)
}

func (u *upload) finish() error {
	if u.id == nil {
		return u.bucket.persist(u.ctx, func() error {
			_, err := u.bucket.client.PutObject(u.ctx, &s3.PutObjectInput{
				Bucket: u.named.Bucket, Key: u.named.Key, Body: bytes.NewReader(u.pending),
				ServerSideEncryption: u.named.ServerSideEncryption, SSEKMSKeyId: u.named.SSEKMSKeyId,
			})
			return err
		})
	}
	if err := cmp.Or(u.sendPart(), u.senders.Wait()); err != nil {
		return err
	}
	var all types.CompletedMultipartUpload
	for _, part := range u.parts {
		all.Parts = append(all.Parts, *part)
	}
	return u.bucket.persist(u.ctx, func() error {
		_, err := u.bucket.client.CompleteMultipartUpload(u.ctx, &s3.CompleteMultipartUploadInput{
			Bucket: u.named.Bucket, Key: u.named.Key, UploadId: u.id, MultipartUpload: &all,
		})
		return err
	})
}

func (b *bucket) abort(ctx context.Context, name, key, id *string) error {
	_, err := b.client.AbortMultipartUpload(ctx, &s3.AbortMultipartUploadInput{Bucket: name, Key: key, UploadId: id})
	if codeOf(err) == "NoSuchUpload" {
		return nil
	}
	return err
}

// abortUploads clears the parts that dead writers left under a key, if the server lets it.
func (b *bucket) abortUploads(ctx context.Context, key string) error {
	named := b.spell(ctx, key, key)
	return b.persist(ctx, func() error {
		left, err := b.client.ListMultipartUploads(ctx, &s3.ListMultipartUploadsInput{Bucket: named.Bucket, Prefix: named.Key})
		for i := 0; err == nil && i < len(left.Uploads); i++ {
			if u := left.Uploads[i]; isWithin(aws.ToString(u.Key), *named.Key) {
				err = b.abort(ctx, named.Bucket, u.Key, u.UploadId)
			}
		}
		if mayPassOnS3(err) {
			return err
		}
		return nil
	})
}
