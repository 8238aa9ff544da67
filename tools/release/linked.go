package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A dependency is a module, or Go itself, with the licences and notices of what is linked from it.
type dependency struct {
	path, version string
	// texts are by the names of their files.
	texts map[string]string
	// licences are SPDX identifiers.
	licences []string
}

// linkedInto fails unless every dependency may be passed on.
func linkedInto(repository string, t target) ([]*dependency, error) {
	listing, err := output(repository, t.environment(), "go", "list", "-deps", "-json=Dir,Module", mainPackage)
	if err != nil {
		return nil, err
	}
	toolchain, err := output(repository, nil, "go", "env", "GOROOT", "GOVERSION")
	if err != nil {
		return nil, err
	}
	type module struct {
		Path, Version, Dir string
		Main               bool
	}
	goItself := module{Path: "Go"}
	goItself.Dir, goItself.Version, _ = strings.Cut(strings.TrimSpace(toolchain), "\n")

	byPath, visited := map[string]*dependency{}, map[string]bool{}
	for packages := json.NewDecoder(strings.NewReader(listing)); packages.More(); {
		var p struct {
			Dir    string
			Module *module
		}
		if err := packages.Decode(&p); err != nil {
			return nil, err
		}
		m := cmp.Or(p.Module, &goItself)
		if m.Main {
			continue
		} else if byPath[m.Path] == nil {
			byPath[m.Path] = &dependency{path: m.Path, version: m.Version, texts: map[string]string{}}
		}
		// A package may have terms of its own, in any folder up to the module's.
		for dir := p.Dir; len(dir) >= len(m.Dir) && !visited[dir]; dir = filepath.Dir(dir) {
			visited[dir] = true
			if err := byPath[m.Path].readTexts(m.Dir, dir, false); err != nil {
				return nil, err
			}
		}
	}
	linked := slices.SortedFunc(maps.Values(byPath), func(a, b *dependency) int { return strings.Compare(a.path, b.path) })
	for _, d := range linked {
		if err := d.identify(); err != nil {
			return nil, fmt.Errorf("%s %s: %w", d.path, d.version, err)
		}
	}
	return linked, nil
}

var (
	legalFile   = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|patents)(-\w+)*(\.txt|\.md)?$`)
	legalFolder = regexp.MustCompile(`(?i)^(third_party_)?licen[cs]es$`)
)

func (d *dependency) readTexts(moduleDir, dir string, all bool) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if entry.IsDir() && legalFolder.MatchString(entry.Name()) {
			err = d.readTexts(moduleDir, path, true)
		} else if !entry.IsDir() && (all || legalFile.MatchString(entry.Name())) {
			var text []byte
			text, err = os.ReadFile(path)
			d.texts[filepath.ToSlash(path[len(moduleDir)+1:])] = string(text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
