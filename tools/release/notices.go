package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// fullNotices gives each text once, since most are alike.
func fullNotices(linked []*dependency) []byte {
	var notices bytes.Buffer
	notices.WriteString("Rondo is under the Apache License 2.0, which is in LICENSE.\nThis program also contains the following software.\n")
	firstSeen := map[string]string{}
	for _, d := range linked {
		fmt.Fprintf(&notices, "\n%s\n%s %s\n", strings.Repeat("=", 80), d.path, d.version)
		if remark := remarks[d.path]; remark != "" {
			fmt.Fprintf(&notices, "\n%s\n", remark)
		}
		for _, name := range slices.Sorted(maps.Keys(d.texts)) {
			if first, seen := firstSeen[d.texts[name]]; seen {
				fmt.Fprintf(&notices, "\n--- %s: the same as %s, above\n", name, first)
				continue
			}
			firstSeen[d.texts[name]] = name + " of " + d.path
			fmt.Fprintf(&notices, "\n--- %s\n\n%s\n", name, strings.TrimRight(d.texts[name], "\r\n"))
		}
	}
	return notices.Bytes()
}

// summary is the repository's NOTICES.md. It has no versions, which go.mod gives.
func summary(linked []*dependency) []byte {
	rows := map[string]bool{}
	for _, d := range linked {
		rows[fmt.Sprintf("| %s | %s | %s |\n", d.path, strings.Join(d.licences, ", "), remarks[d.path])] = true
	}
	return []byte(`# Notices

Rondo is under the [Apache License 2.0](LICENSE). The command links the software below on one or more of
its six targets. Each [archive](docs/release.md) has the full licences and notices for its own target in NOTICES.txt.
A module's files may also name licences for parts that are not linked.

| Module | Licences that its files name | Remark |
| --- | --- | --- |
` + strings.Join(slices.Sorted(maps.Keys(rows)), ""))
}
