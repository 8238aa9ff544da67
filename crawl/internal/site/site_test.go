//go:build unix

package site

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/iterate"
)

func TestWhatAServerWouldServe(t *testing.T) {
	root := tree{
		"index.html": html, "UP.HTM": "no tags", "empty.xhtml": "", "_static/a b/index.html": "<p>b", "plain/x.html": html,
		"about": "\uFEFF\n<html\nlang=en>", "v1.2": html, "St._Louis": html, "x.asp": `<?xml version="1.0"?><html>`,
		"view.php?id=1&to=a%2Fb c#": html, "index.html?p=2": "text", "view.php?id=2.html": html, "100%#.html": html,
		"code.php": "<?php", "LICENSE": "Words", "feed": `<?xml version="1.0"?><rss>`,
		"notes.md": html, "x.html.orig": html, "x.html.1": html, "s.css?v=1": html,
		".git/x.html": html, "plain/.x.html": html,
	}.write(t)
	if err := syscall.Mkfifo(filepath.Join(root, "pipe.html"), 0o600); err != nil {
		t.Fatal(err)
	}
	found := expect(t, Source(base, root), map[fetch.Kind][]string{
		fetch.Page: {
			"index.html", "UP.HTM", "empty.xhtml", "_static/a%20b/index.html", "plain/x.html", "about", "v1.2", "St._Louis", "x.asp",
			"view.php?id=1&to=a%2Fb%20c%23", "index.html?p=2", "view.php%3Fid=2.html", "100%25%23.html",
		},
		fetch.Other:       {"code.php", "LICENSE", "feed", "notes.md", "x.html.orig", "x.html.1", "s.css?v=1"},
		fetch.Redirect:    {"_static/a%20b"},
		fetch.Bookkeeping: {"pipe.html"},
	})
	moved, page, other := found[base+"_static/a%20b"], found[base+"UP.HTM"], found[base+"LICENSE"]
	if moved.Status != 301 || moved.Location != base+"_static/a%20b/" || page.Status != 200 || string(page.HTML) != "no tags" || other.Status != 200 || other.HTML != nil {
		t.Errorf("got %+v, %+v and %+v", moved, page, other)
	}
}

func TestRoots(t *testing.T) {
	one, other := tree{"index.html": html}.write(t), tree{".saved.txt": html, "unread.html": html}.write(t)
	expect(t, Source(base+"docs/", one+"/", filepath.Join(other, ".saved.txt")), map[fetch.Kind][]string{
		fetch.Page: {"docs/index.html", "docs/.saved.txt"}, fetch.Redirect: {"docs"},
	})
	bare := tree{"a.css": "", "README": "Words", ".x.html": html}.write(t)
	for root, complaint := range map[string]string{
		bare: bare + ": there is no HTML page", bare + "/README": "no HTML page", t.TempDir(): "no HTML page",
		bare + "/missing": "no such file", os.DevNull: "neither a folder nor",
	} {
		expectError(t, Source(base, one, root), 0, complaint)
	}
}

func TestSymbolicLinks(t *testing.T) {
	root := tree{
		"secret.html": html, "current": "-> site", "shared/s.html": html,
		"site/v2/a.html": html, "site/latest": "-> v2", "site/b.html": "-> v2/a.html", "site/s": "-> ../shared",
		"site/gone.html": "-> nowhere", "site/self": "-> self", "site/v2/top": "-> ..", "site/out": "-> ..",
	}.write(t)
	expect(t, Source(base, filepath.Join(root, "current")), map[fetch.Kind][]string{
		fetch.Page:        {"v2/a.html", "latest/a.html", "b.html", "s/s.html"},
		fetch.Bookkeeping: {"gone.html", "self", "v2/top", "latest/top", "out"},
	})

	maze := tree{"index.html": html, "40/end.html": html}
	for i := range 40 {
		maze[fmt.Sprint(i, "/left")], maze[fmt.Sprint(i, "/right")] = fmt.Sprint("-> ../", i+1), fmt.Sprint("-> ../", i+1)
	}
	expectError(t, Source(base, maze.write(t)), 0, "more than 1000 ways")
}

func TestLargePages(t *testing.T) {
	root := tree{"most.html": html, "over.html": html, "over": html, "film": "Words"}.write(t)
	resize := func(name string, size int64) error { return os.Truncate(filepath.Join(root, name), size) }
	const most = fetch.MaxPageBytes
	if err := errors.Join(resize("most.html", most), resize("over.html", most+1), resize("over", most+1), resize("film", most+1)); err != nil {
		t.Fatal(err)
	}
	expect(t, Source(base, root), map[fetch.Kind][]string{fetch.Page: {"most.html"}, fetch.TooLarge: {"over.html", "over"}, fetch.Other: {"film"}})
	expectError(t, Source(base, root), 32<<20, "more --memory")
}

func TestSplitsShareOutTheBytes(t *testing.T) {
	site := tree{"video.mp4": strings.Repeat("x", splitBytes)}
	for i := range 9 {
		site[fmt.Sprint(i, ".html")] = strings.Repeat("x", splitBytes/4)
	}
	root := site.write(t)
	splits, err := Source(base, root).Splits(t.Context())
	if err != nil || len(splits) != 3 || splits[0].Bytes != splitBytes || splits[1].Bytes != splitBytes || splits[2].Bytes != splitBytes/4 {
		t.Fatalf("got %+v (%v)", splits, err)
	}

	planned := iterate.Splits[string, fetch.Record](splits)
	if err := os.Truncate(filepath.Join(root, "5.html"), splitBytes); err != nil {
		t.Fatal(err)
	}
	expectError(t, planned, 0, "5.html: the file has changed")
	if err := os.Remove(filepath.Join(root, "1.html")); err != nil {
		t.Fatal(err)
	}
	expectError(t, planned, 0, "1.html: cannot read the file")
}

func TestRecognise(t *testing.T) {
	for want, folders := range map[bool][]tree{
		true: {
			{"index.html": "", "a.csv": "", "b.csv": ""},
			{"a.test/blog/2020/post/index.html": "", "crawl.log": ""},
			{"a.test/about": html},
			{"a.css": "", "b.png": "", "robots.txt": ""},
			{"part-01.html": "", "part-02.html": "", "old.warc.gz": "", "manifest.json": "{}"},
		},
		false: {
			{},
			{"a.warc.gz": "", "b.WARC": "", "index.html": html},
			{"part-00000": "1\t2\n", "_SUCCESS": "", "report.html": html},
			{"manifest.json": `{"format": "rondo-store"}`, "report.html": html},
			{"a.csv": "", "b.csv": "", "plot.png": "", ".cache/index.html": html},
		},
	} {
		for _, folder := range folders {
			if Recognise(t.Context(), folder.write(t)) != want {
				t.Errorf("%q: want %v", folder, want)
			}
		}
	}
	root := tree{"a.html": "", "about": html, "edges": "1 2\n", "a.csv": html}.write(t)
	for name, want := range map[string]bool{"a.html": true, "about": true, "edges": false, "a.csv": false, "missing.html": false} {
		if Recognise(t.Context(), filepath.Join(root, name)) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
