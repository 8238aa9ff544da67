package testserver

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/rondo/rondo/internal/devserver/child"
)

// The one bucket of an [S3Server], and the keys that it asks for.
const (
	Bucket      = "rondo"
	S3AccessKey = "test-access-key"
	S3SecretKey = "test-secret-key"
)

// s3Env also keeps AWS's client from the user's own settings, and from a cloud's metadata service.
var s3Env = []string{
	"AWS_ACCESS_KEY_ID=" + S3AccessKey, "AWS_SECRET_ACCESS_KEY=" + S3SecretKey, "AWS_SESSION_TOKEN=", "AWS_PROFILE=",
	"AWS_CONFIG_FILE=" + os.DevNull, "AWS_SHARED_CREDENTIALS_FILE=" + os.DevNull, "AWS_EC2_METADATA_DISABLED=true",
}

// adoptS3Env does without t.Setenv, which a parallel test cannot call.
var adoptS3Env = sync.OnceFunc(func() {
	for _, setting := range s3Env {
		name, value, _ := strings.Cut(setting, "=")
		os.Setenv(name, value)
	}
})

// An S3Server is SeaweedFS, from the weed command on the PATH.
type S3Server struct {
	// Address is the HOST:PORT of its S3 endpoint.
	Address string
	// Client reaches it directly.
	Client *s3.Client
}

// S3 starts a server with an empty [Bucket], and gives this process its [S3Server.Env].
func S3(t testing.TB) *S3Server {
	t.Helper()
	adoptS3Env()
	dir, port := t.TempDir(), FreePort(t)
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := weed(t, dir, port)
	command.Stdout, command.Stderr = log, log
	process, err := child.Start(command)
	if err != nil {
		t.Fatalf("%v; install seaweedfs from conda-forge", err)
	}
	t.Cleanup(process.Kill)

	s := &S3Server{Address: fmt.Sprint("127.0.0.1:", port)}
	s.Client = s3.New(s3.Options{
		BaseEndpoint: new("http://" + s.Address), UsePathStyle: true, Region: "us-east-1", Retryer: aws.NopRetryer{},
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: S3AccessKey, SecretAccessKey: S3SecretKey}, nil
		}),
	})
	if err := s.makeBucket(t.Context(), process.Done()); err != nil {
		said, _ := os.ReadFile(log.Name())
		t.Fatalf("SeaweedFS did not come up: %v\n%s", err, said[max(0, len(said)-4000):])
	}
	return s
}

func weed(t testing.TB, dir string, port int) *exec.Cmd {
	args := []string{
		"-logtostderr", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.ip.bind=127.0.0.1",
		"-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=1024", "-volume.max=64", "-volume.minFreeSpace=0",
		"-filer", "-filer.localSocket=filer.sock", "-s3", "-s3.localSocket=s3.sock", "-s3.iam=false", "-s3.port.iceberg=0",
	}
	for _, part := range []string{"master", "volume", "filer", "s3"} {
		http, grpc := port, FreePort(t)
		if part != "s3" {
			http = FreePort(t)
		}
		args = append(args, fmt.Sprintf("-%s.port=%d", part, http), fmt.Sprintf("-%s.port.grpc=%d", part, grpc))
		t.Cleanup(func() { os.Remove(fmt.Sprintf("/tmp/seaweedfs-%s-grpc-%d.sock", part, grpc)) }) // no flag moves it
	}
	command := exec.Command("weed", args...)
	command.Dir, command.Env = dir, append([]string{"HOME=" + dir}, s3Env...)
	return command
}

// makeBucket returns once objects can be stored, which is later than the port opens.
// SeaweedFS takes a first one at once, and then none until it is 15 s old.
func (s *S3Server) makeBucket(ctx context.Context, exited <-chan struct{}) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	bucket, key := new(Bucket), new("probe")
	probe := func() error {
		_, err := s.Client.PutObject(ctx, &s3.PutObjectInput{Bucket: bucket, Key: key, Body: strings.NewReader("probe")})
		return err
	}
	for {
		_, _ = s.Client.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: bucket}) // an earlier try may have made it
		err := cmp.Or(probe(), probe())
		if err == nil {
			_, err = s.Client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: bucket, Key: key})
			return err
		}
		select {
		case <-time.After(50 * time.Millisecond):
		case <-exited:
			return err
		case <-ctx.Done():
			return err
		}
	}
}

// Env returns the AWS variables that a process needs to use the server.
func (*S3Server) Env() []string { return append([]string{}, s3Env...) }

// URL returns that of a store in the bucket. An input or an output there is plain s3://BUCKET/KEY.
func (s *S3Server) URL(prefix string) string { return s.URLThrough(s.Address, prefix) }

// URLThrough is [S3Server.URL] by way of another HOST:PORT, such as a [Proxy]'s.
func (*S3Server) URLThrough(address, prefix string) string {
	return "s3://" + path.Join(Bucket, prefix) + "?endpoint=http://" + address + "&use_path_style=true"
}

// Keys returns those of the objects that start with a prefix, and then
// "KEY (unfinished)" for each multipart upload that is still open there.
func (s *S3Server) Keys(t testing.TB, prefix string) (keys []string) {
	t.Helper()
	for pages := s3.NewListObjectsV2Paginator(s.Client, &s3.ListObjectsV2Input{Bucket: new(Bucket), Prefix: &prefix}); pages.HasMorePages(); {
		page, err := pages.NextPage(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, object := range page.Contents {
			keys = append(keys, *object.Key)
		}
	}
	open, err := s.Client.ListMultipartUploads(t.Context(), &s3.ListMultipartUploadsInput{Bucket: new(Bucket), Prefix: &prefix})
	if err != nil {
		t.Fatal(err)
	}
	for _, upload := range open.Uploads {
		keys = append(keys, *upload.Key+" (unfinished)")
	}
	return keys
}
