package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	someTime  = time.Date(2026, time.May, 3, 10, 30, 0, 0, time.UTC)
	someFiles = []file{{name: "rondo", content: []byte("program"), executable: true}, {name: "man/man1/rondo.1", content: []byte("page")}}
)

func packed(t *testing.T, system string, modified time.Time, files []file) file {
	t.Helper()
	archive, err := pack(target{system, "arm64"}, "v1.2.3", modified, files)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func checkUnpacked(t *testing.T, unpacked fs.FS, folder string) {
	t.Helper()
	for _, f := range someFiles {
		content, _ := fs.ReadFile(unpacked, folder+"/"+f.name)
		info, err := fs.Stat(unpacked, folder+"/"+f.name)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(content, f.content) || (info.Mode()&0o100 != 0) != f.executable || !info.ModTime().Equal(someTime) {
			t.Errorf("%s has %q, the mode %v and the time %v", f.name, content, info.Mode(), info.ModTime())
		}
	}
}

func TestTarUnpacksAnArchive(t *testing.T) {
	dir := t.TempDir()
	if err := writeAll(dir, []file{packed(t, "darwin", someTime, someFiles)}); err != nil {
		t.Fatal(err)
	}
	if _, err := output(dir, nil, "tar", "-xzf", "rondo_1.2.3_darwin_arm64.tar.gz"); err != nil {
		t.Fatal(err)
	}
	checkUnpacked(t, os.DirFS(dir), "rondo_1.2.3_darwin_arm64")
}

func TestWindowsGetsAZipFile(t *testing.T) {
	archive := packed(t, "windows", someTime, someFiles)
	unpacked, err := zip.NewReader(bytes.NewReader(archive.content), int64(len(archive.content)))
	if err != nil || filepath.Ext(archive.name) != ".zip" {
		t.Fatal(archive.name, err)
	}
	checkUnpacked(t, unpacked, "rondo_1.2.3_windows_arm64")
}

func TestNeitherOrderNorTimeZoneChangesAByte(t *testing.T) {
	reversed := slices.Clone(someFiles)
	slices.Reverse(reversed)
	for _, system := range []string{"linux", "windows"} {
		if !bytes.Equal(packed(t, system, someTime, someFiles).content, packed(t, system, someTime.In(time.FixedZone("", 3600)), reversed).content) {
			t.Errorf("the archives for %s differ", system)
		}
	}
}

func TestChecksums(t *testing.T) {
	const want = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  a.zip\n" // FIPS 180's example
	if got := checksums([]file{{name: "a.zip", content: []byte("abc")}}).content; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnknownTargetIsRefused(t *testing.T) {
	if _, err := parseTargets([]string{"linux/arm64", "macos/arm64"}); err == nil || !strings.Contains(err.Error(), "darwin/arm64") {
		t.Errorf("got %v, want the list of targets", err)
	}
}
