package crawl_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rondo/rondo/crawl"
)

func TestACrawlersFolderGivesAllItsWARCs(t *testing.T) {
	dir := t.TempDir()
	for i, name := range []string{"job/a.warc", "job/b.warc.1", "disk2/c.warc.open"} {
		writeFile(dir, name, pageAt(fmt.Sprint(site, "/", i), 1, linksTo("x")))
	}
	writeFile(dir, "job/index.cdx", " CDX N b a m s k r M S V g\n")
	must(0, os.Symlink("../disk2", dir+"/job/more"))
	must(0, os.Symlink("../job", dir+"/disk2/back"))
	if got := extract(t, crawl.Options{}, dir+"/job").short(); got != "/0 /x, /1 /x, /2 /x" {
		t.Error(got)
	}
	writeFile(dir, "job/old.arc.gz", gzipped("filedesc://old.arc"))
	if _, err := crawl.Open(t.Context(), dir+"/job", crawl.Options{}); err == nil || !strings.Contains(err.Error(), "old.arc.gz") {
		t.Error(err)
	}
}

func TestLinksMeetTheirFilesOrAreReported(t *testing.T) {
	dir := t.TempDir()
	writeFile(dir, "index.html", linksTo("C%2B%2B.html", "caf%c3%a9.html?q=%2B", "100%25.html", "about", "//other.com/%2B"))
	for _, name := range []string{"C++", "café", "100%", "about"} {
		writeFile(dir, name+".html", "")
	}
	got := extract(t, crawl.Options{BaseURL: site}, dir)
	if got.short() != "/ /100%25.html, / /C++.html, / /about, / /caf%C3%A9.html?q=%2B, / http://other.com/%2B" ||
		len(got.Warnings) != 1 || !strings.HasSuffix(got.Warnings[0], `no file: 1, such as "http://a.com/about"`) {
		t.Errorf("%+v", got)
	}
}

func TestPlainGraphsAreNotTakenForCrawls(t *testing.T) {
	dir := t.TempDir()
	edges := writeFile(dir, "edges.tsv", "1\t2\n")
	for _, labels := range []string{"1\tnumpy.linalg\n2\tscipy.sparse\n", "1\twww.example.com\n2\texample.org\n", "1\t2\n"} {
		if vertices := writeFile(dir, "vertices.tsv", labels); crawl.Recognise(t.Context(), []string{vertices, edges}, crawl.Options{}) {
			t.Errorf("%q was taken for reversed hosts", labels)
		}
	}
	if crawl.Recognise(t.Context(), []string{writeFile(dir, "triples", "<a> <b>\n")}, crawl.Options{}) {
		t.Error("names in angle brackets were taken for HTML")
	}
}

func TestManyRevisitsOfOneURLEachFindTheirVersion(t *testing.T) {
	const versions, revisits = 20, 5000
	var records, want []string
	for day := 1; day <= versions; day++ {
		records = append(records, pageAt(site, day, linksTo(fmt.Sprint("/v", day))))
	}
	for i := range revisits {
		day := i%versions + 1
		fields := fmt.Sprintf("WARC-Refers-To-Target-URI: %s\r\nWARC-Refers-To-Date: 2026-01-%02dT00:00:00Z\r\n", site, day)
		records, want = append(records, record("revisit", fmt.Sprintf("%s/r%04d", site, i), 30, fields, "")), append(want, fmt.Sprintf("/r%04d /v%d", i, day))
	}
	if got := extract(t, crawl.Options{}, writeFile(t.TempDir(), "a.warc", records...)); got.short() != "/ /v20, "+strings.Join(want, ", ") {
		t.Errorf("%.300s", got.short())
	}
}

func TestAFoldersXHTMLMayCloseAnyTagByItself(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.xhtml", "b.html"} {
		writeFile(dir, name, `<script src="s.js"/>`, linksTo("x"))
	}
	if got := extract(t, crawl.Options{BaseURL: site}, dir).short(); got != "/a.xhtml /x" {
		t.Error(got)
	}
}
