package blobs

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/rondo/rondo/internal/files"
)

// ErrURL marks a URL that cannot name a store, or a place in this one.
var ErrURL = errors.New("bad store URL")

func badURL(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrURL, fmt.Sprintf(format, args...))
}

// An address has a folder, or else a bucket.
type address struct {
	folder string // absolute
	bucket string
	path   string // in the bucket, with no slash at either end
	query  url.Values
}

// LocalPath turns a file:// URL into a path, and returns any other name as it is.
func LocalPath(name string) string {
	path, _ := files.PathOf(name)
	return path
}

// parsePlace takes a path or a URL. Its errors quote neither, which may hold a secret.
func parsePlace(name string) (a address, err error) {
	if folder, local := files.PathOf(name); local {
		a.folder, err = filepath.Abs(folder)
		return a, err
	}
	scheme, rest, _ := strings.Cut(name, "://")
	rest, query, _ := strings.Cut(rest, "?")
	host, below, _ := strings.Cut(rest, "/")
	switch scheme = strings.ToLower(scheme); {
	case scheme == "file":
		return a, badURL("file:// takes an absolute path, and so a third slash, as in file:///shared/rondo")
	case scheme != "s3":
		return a, badURL("%s:// is not supported; give file:///FOLDER or s3://BUCKET/PREFIX", scheme)
	case strings.Contains(host, "@") || strings.Contains(host, ":") && strings.Contains(below, "@"):
		return a, errCredentials
	case host == "" || strings.Contains(host, ":"):
		return a, badURL("s3:// is followed by a bucket, as in s3://BUCKET/PREFIX?endpoint=http://HOST:PORT")
	}
	// As in AWS's tools, a key is taken as it is written.
	a = address{bucket: host, path: strings.Trim(below, "/")}
	if a.query, err = url.ParseQuery(query); err != nil {
		return a, badURL("what follows the ? is not of the form NAME=VALUE&NAME=VALUE")
	}
	return a, nil
}

var errCredentials = badURL("it holds credentials, which would be recorded with the job; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY instead")

// parseAddress takes the place of a store.
func parseAddress(name string) (address, error) {
	if name == "" {
		return address{}, badURL("it is empty; give file:///FOLDER or s3://BUCKET/PREFIX")
	}
	a, err := parsePlace(name)
	if err != nil || a.bucket == "" {
		return a, err
	}
	for parameter, values := range a.query {
		if isSecret(parameter) || parameter == "endpoint" && strings.Contains(strings.Join(values, ""), "@") {
			return a, errCredentials
		}
	}
	if endpoint := a.query.Get("endpoint"); endpoint != "" && !files.IsURL(endpoint) {
		return a, badURL("its endpoint must start with http:// or https://")
	}
	if a.path != "" && checkInside(a.path) != nil {
		return a, badURL(`its prefix has an empty part, "." or ".."`)
	}
	return a, nil
}

func isSecret(parameter string) bool {
	letters := strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(parameter))
	return strings.Contains(letters, "secret") || strings.Contains(letters, "accesskey") ||
		strings.Contains(letters, "password") || strings.HasSuffix(letters, "token")
}

func (a address) String() string {
	if a.bucket == "" {
		return (&url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(a.folder))}).String()
	}
	query := strings.NewReplacer("%3A", ":", "%2F", "/").Replace(a.query.Encode())
	return strings.TrimSuffix("s3://"+path.Join(a.bucket, a.path)+"?"+query, "?")
}
