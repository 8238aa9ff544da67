// Release builds the archives of the checked-out commit, and puts them in dist.
// Its arguments are the targets, such as linux/arm64; without any it builds all six.
//
//	go run -C tools ./release
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// root is the repository, as seen from the tools module.
const root = ".."

type target struct{ os, arch string }

func (t target) String() string { return t.os + "/" + t.arch }

var allTargets = []target{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	targets, err := parseTargets(os.Args[1:])
	if err == nil {
		err = release(targets, filepath.Join(root, "dist"))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func parseTargets(names []string) (targets []target, _ error) {
	if len(names) == 0 {
		return allTargets, nil
	}
	for _, name := range names {
		i := slices.IndexFunc(allTargets, func(t target) bool { return t.String() == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no target %q; give some of %v, or none for all", name, allTargets)
		}
		targets = append(targets, allTargets[i])
	}
	return targets, nil
}

func release(targets []target, dist string) error {
	scratch, err := os.MkdirTemp("", "rondo-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	native, err := build(root, target{runtime.GOOS, runtime.GOARCH}, scratch)
	if err != nil {
		return err
	}
	common, err := commonFiles(native)
	if err != nil {
		return err
	}
	var archives []file
	for _, t := range targets {
		archive, err := archiveFor(t, common, scratch)
		if err != nil {
			return fmt.Errorf("%v: %w", t, err)
		}
		log.Printf("%s has %.1f MB", archive.name, float64(len(archive.content))/1e6)
		archives = append(archives, archive)
	}
	return writeAll(dist, append(archives, checksums(archives)))
}

// commonFiles asks the program itself, so they cannot disagree with it.
func commonFiles(native binary) ([]file, error) {
	files, err := manPages(native.run, native.version, native.committed)
	if err != nil {
		return nil, err
	}
	for shell, name := range map[string]string{"bash": "rondo.bash", "zsh": "_rondo", "fish": "rondo.fish", "powershell": "rondo.ps1"} {
		script, err := native.run("completion", shell)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: "completions/" + name, content: []byte(script)})
	}
	tracked, err := output(root, nil, "git", "ls-files", "-z", "LICENSE", "README.md", "docs", "examples/links.tsv", "examples/bakery")
	if err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(tracked, "\x00"), "\x00") {
		content, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: name, content: content})
	}
	return files, nil
}

func archiveFor(t target, common []file, scratch string) (file, error) {
	linked, err := linkedInto(root, t)
	if err != nil {
		return file{}, err
	}
	built, err := build(root, t, scratch)
	if err != nil {
		return file{}, err
	}
	program, err := os.ReadFile(built.path)
	if err != nil {
		return file{}, err
	}
	files := slices.Concat(common, []file{
		{name: filepath.Base(built.path), content: program, executable: true},
		{name: "NOTICES.txt", content: fullNotices(linked)},
	})
	return pack(t, built.version, built.committed, files)
}

// checksums is for sha256sum -c.
func checksums(archives []file) file {
	var list bytes.Buffer
	for _, a := range archives {
		fmt.Fprintf(&list, "%x  %s\n", sha256.Sum256(a.content), a.name)
	}
	return file{name: "SHA256SUMS", content: list.Bytes()}
}

func writeAll(dir string, files []file) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		if err := os.WriteFile(filepath.Join(dir, f.name), f.content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
