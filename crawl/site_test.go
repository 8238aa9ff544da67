package crawl_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/rondo/rondo/crawl"
)

// linksByTree reads a site with a full HTML parser and net/url, neither of which Rondo uses.
func linksByTree(dir, base string) (pages, edges []string) {
	name := func(u *url.URL) string {
		if u.Path == "" || strings.HasSuffix(u.Path, "/index.html") {
			u.Path, u.RawPath = strings.TrimSuffix(u.Path, "/index.html")+"/", ""
		}
		u.Host = strings.ToLower(u.Host)
		return u.String()
	}
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		page := must(url.Parse(base + "/" + path))
		pages = append(pages, page.String())
		source := name(must(url.Parse(page.String())))
		document := strings.NewReader(string(must(os.ReadFile(filepath.Join(dir, path)))))
		for node := range must(html.ParseWithOptions(document, html.ParseOptionEnableScripting(false))).Descendants() {
			at := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "href" })
			if at < 0 || node.Data != "a" && node.Data != "area" {
				continue
			}
			href, _, _ := strings.Cut(strings.TrimSpace(node.Attr[at].Val), "#")
			if target := must(page.Parse(href)); strings.HasPrefix(target.Scheme, "http") && name(target) != source {
				edges = append(edges, source+" "+name(target))
			}
		}
		return nil
	}))
	slices.Sort(edges)
	return pages, slices.Compact(edges)
}

func TestARealSiteAsAFolderAndThroughWget(t *testing.T) {
	dir := os.Getenv("RONDO_SITE")
	if _, err := exec.LookPath("wget"); dir == "" || err != nil {
		t.Skip("this needs wget, and RONDO_SITE set to the HTML of Debian's python3.11-doc")
	}
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	pages, want := linksByTree(dir, server.URL)
	work := t.TempDir()
	wget := exec.CommandContext(t.Context(), "wget", "--no-proxy", "--no-config", "--no-hsts", "-q", "-O", os.DevNull, "--warc-file", "site", "-i", writeFile(work, "pages", strings.Join(pages, "\n")))
	wget.Dir = work
	if output, err := wget.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for path, base := range map[string]string{dir: server.URL, filepath.Join(work, "site.warc.gz"): ""} {
		got := extract(t, crawl.Options{BaseURL: base, NoFollow: crawl.Follow}, path)
		if len(want) < 10_000 || got.Records.Used["pages"] != int64(len(pages)) || !slices.Equal(got.edges, want) {
			t.Errorf("%s: got %+v, want %d pages and %d links\nextra: %q\nmissing: %q", path, got.Summary, len(pages), len(want), lacking(got.edges, want), lacking(want, got.edges))
		}
	}
}

func lacking(all, sorted []string) []string {
	lacks := slices.DeleteFunc(slices.Clone(all), func(edge string) bool {
		_, found := slices.BinarySearch(sorted, edge)
		return found
	})
	return lacks[:min(len(lacks), 10)]
}
