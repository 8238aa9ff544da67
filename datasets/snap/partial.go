package snap

import (
	"net/http"
	"net/url"
	"os"
	"strings"
)

// A partial is the path of an unfinished download. A note beside it says which
// version of which URL its bytes are from.
type partial string

func (p partial) notePath() string { return string(p) + ".from" }

// held returns 0 unless there are bytes from source that can be built on.
func (p partial) held(source *url.URL) (size int64, version string) {
	note, _ := os.ReadFile(p.notePath()) // without one, start again
	from, version, _ := strings.Cut(string(note), "\n")
	info, err := os.Stat(string(p))
	if err != nil || from != source.Redacted() || version == "" {
		return 0, ""
	}
	return info.Size(), version
}

// begin empties the file first, so that the note never vouches for older bytes.
func (p partial) begin(source *url.URL, version string) error {
	if err := os.WriteFile(string(p), nil, 0o666); err != nil {
		return err
	}
	return os.WriteFile(p.notePath(), []byte(source.Redacted()+"\n"+version), 0o666)
}

func (p partial) discard() {
	os.Remove(p.notePath())
	os.Remove(string(p))
}

// versionOf returns a value for If-Range, which does not take weak tags.
func versionOf(response *http.Response) string {
	if tag := response.Header.Get("ETag"); strings.HasPrefix(tag, `"`) {
		return tag
	}
	return response.Header.Get("Last-Modified")
}
