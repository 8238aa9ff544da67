package frogheader

import (
	"flag"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/publicdata"
)

// TestMain fixes the seed of the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var headers = map[string]bool{
	`"Type","Source","Destination","Alt Text","Anchor","Status Code","Status","Follow"`: true,
	"Type,From,To,Anchor Text,Alt Text,Follow,Target,Rel,Status Code,Status":            true,
	"Type,Source,Destination,Taille (octets),Texte Alt,Ancrage,Suivre":                  true,
	"type,source,destination,status_code,follow":                                        true,
	"Type,Source,Destination,Anchor\nHyperlink,https://a.test/,https://b.test/,B":       true,

	"Source,Target,Type,Weight":                           false,
	"Source,Target,Type,Anchor,Follow":                    false,
	"type,source,destination\nhyperlink,a,b":              false,
	"type,from,to,follow\nfriend,ann,bob,true":            false,
	"Type,Source,Destination,Size (Bytes),Status Code":    false,
	"source,target,anchor,nofollow":                       false,
	"Address,Content Type,Status Code,Status,Follow":      false,
	"Type,Source\nDestination,Anchor,Follow":              false,
	`{"Type":1,"From":2,"To":3,"Anchor":4,"Follow":true}`: false,
	"": false,
}

func TestHeadersAsSpreadsheetsSaveThem(t *testing.T) {
	for header, want := range headers {
		rapid.Check(t, func(t *rapid.T) {
			pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }
			text := pick("", "\"All Inlinks\"\n", "sep=;\n", "Übersicht,,,\n,,,\n") + header + pick("", "\n")
			text = strings.NewReplacer(",", pick(",", ";", "\t", "|", ", "), "\n", pick("\n", "\r\n", "\r")).Replace(text)
			head := []byte(pick("", "\uFEFF") + text)
			if rapid.Bool().Draw(t, "UTF-16") {
				head, _ = unicode.UTF16(unicode.Endianness(rapid.Bool().Draw(t, "order")), unicode.IgnoreBOM).NewEncoder().Bytes(head)
			}
			if Is(head) != want {
				t.Fatalf("%q: want %v", head, want)
			}
		})
	}
}

func TestPublicExports(t *testing.T) {
	for name, want := range map[string]bool{
		"data-seo-2017-all_outlinks.csv.gz":        true,
		"catalystdigital-2019-all_outlinks.csv.gz": true,
		"ecotechlab-2025-all_inlinks.csv.gz":       true,
		"catalystdigital-2019-pagerank.csv":        false,
	} {
		file, err := input.Open(t.Context(), publicdata.Path(t, "seo/"+name), nil)
		if err != nil {
			t.Fatal(err)
		}
		if Is(file.Head()) != want {
			t.Errorf("%s: want %v", name, want)
		}
		file.Close()
	}
}

func FuzzATitleChangesNothing(f *testing.F) {
	for header := range headers {
		f.Add(header)
	}
	f.Fuzz(func(t *testing.T, head string) {
		if Is([]byte(head)) != Is([]byte("All Inlinks\r\n"+head)) {
			t.Errorf("a title changes the answer for %q", head)
		}
	})
}
