package main

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "write NOTICES.md")

func TestAllThatIsLinkedMayBePassedOnAndIsListed(t *testing.T) {
	var all []*dependency
	for _, target := range allTargets {
		linked, err := linkedInto("../..", target)
		if err != nil {
			t.Fatalf("%v: %v", target, err)
		}
		all = append(all, linked...)
		notices := string(fullNotices(linked))
		for text, want := range map[string]bool{
			"The Go Authors":            true,
			"AWS SDK for Go":            true, // a NOTICE file
			"internal/arenaskl/LICENSE": true, // one inside a module
			"Cephes":                    true, // in a folder of licences
			"inconshreveable/mousetrap": target.os == "windows",
			"pgregory.net/rapid":        false, // only tests link it
		} {
			if strings.Contains(notices, text) != want {
				t.Errorf("%v: the notices have %q: %t, want %t", target, text, !want, want)
			}
		}
	}
	const path = "../../NOTICES.md"
	if *record {
		if err := os.WriteFile(path, summary(all), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if recorded, err := os.ReadFile(path); err != nil || !bytes.Equal(recorded, summary(all)) {
		t.Errorf("NOTICES.md is out of date (%v); run: go test -C tools ./release -record", err)
	}
}

func TestOtherTermsAreRefused(t *testing.T) {
	apache, err := os.ReadFile("../../LICENSE")
	if err != nil {
		t.Fatal(err)
	}
	const mozilla = `This Source Code Form is subject to the terms of the Mozilla Public License, v. 2.0.
If a copy of the MPL was not distributed with this file, You can obtain one at http://mozilla.org/MPL/2.0/.`
	for want, texts := range map[string]map[string]string{
		"no licence":     {"NOTICE": "By someone."},
		"not recognised": {"LICENSE": string(apache), "inner/LICENSE": "Not for commercial use."},
		"MPL-2.0":        {"LICENSE": string(apache) + "\n" + mozilla},
	} {
		d := dependency{path: "example.org/module", texts: texts}
		if err := d.identify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
