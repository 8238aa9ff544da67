package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/google/licensecheck"
)

// permissive licences ask of a binary at most that their notices go with it.
var permissive = []string{"Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "HPND", "ISC", "MIT", "NCSA", "OpenSSL", "Unlicense", "Zlib"}

// excused are findings that are no obstacle, as "MODULE FILE FINDING".
var excused = []string{
	"github.com/apache/arrow/go/v15 LICENSE.txt CC-BY-3.0",                          // a photograph among Snappy's test data
	"gonum.org/v1/gonum THIRD_PARTY_LICENSES/Bogaert-LICENSE " + unrecognised,       // a disclaimer, for integrate/quad
	"gonum.org/v1/gonum THIRD_PARTY_LICENSES/Sun-LICENSE " + unrecognised,           // any use, if the notice is kept
	"gonum.org/v1/gonum THIRD_PARTY_LICENSES/W3C-TestSuite-LICENSE " + unrecognised, // test data
}

const unrecognised = "terms that are not recognised"

// Temporal's SDK cannot be linked without this module.
const unlicensed, unlicensedVersion = "github.com/nexus-rpc/nexus-proto-annotations", "v0.1.0"

// remarks are what a module's files do not say.
var remarks = map[string]string{
	"golang.org/x/net": "Its package publicsuffix holds the Public Suffix List, which is under the Mozilla Public License 2.0 " +
		"(https://mozilla.org/MPL/2.0/). The list's source is at https://publicsuffix.org/list/.",
	unlicensed: "It states no licence. Temporal's API imports it, and it is one generated file that declares two Protocol Buffers options. " +
		"go.temporal.io/api has the same code, but for its package options, under the MIT licence.",
}

var grantsNoLicence = regexp.MustCompile(`(?i)(^|/)(copyright|notice|patents)[^/]*$`)

// identify fills in the licences, and fails unless they let the code be passed on.
func (d *dependency) identify() error {
	for name, text := range d.texts {
		if grantsNoLicence.MatchString(name) {
			continue
		}
		for _, found := range licencesIn(text) {
			if slices.Contains(permissive, found) {
				d.licences = append(d.licences, found)
			} else if !slices.Contains(excused, d.path+" "+name+" "+found) {
				return fmt.Errorf("its %s has %s; read it, and either do without the module or allow it in tools/release/licences.go", name, found)
			}
		}
	}
	slices.Sort(d.licences)
	if d.licences = slices.Compact(d.licences); d.licences == nil && (d.path != unlicensed || d.version != unlicensedVersion) {
		return errors.New("it has no licence, so do without it")
	}
	return nil
}

// scanned is by text. A scan is slow, and most texts recur.
var scanned = map[string][]string{}

func licencesIn(text string) []string {
	if scanned[text] == nil {
		for _, match := range licensecheck.Scan([]byte(text)).Match {
			scanned[text] = append(scanned[text], match.ID)
		}
	}
	if scanned[text] == nil {
		scanned[text] = []string{unrecognised}
	}
	return scanned[text]
}
