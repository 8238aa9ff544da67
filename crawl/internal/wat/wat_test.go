package wat

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/rondo/rondo/crawl/internal/page"
	"github.com/rondo/rondo/crawl/internal/response"
)

func describing(html string) []byte {
	return []byte(`{"Envelope":{"Format":"WARC/1.0","WARC-Header-Metadata":{"WARC-Type":"response"},"Payload-Metadata":
		{"HTTP-Response-Metadata":{"Response-Message":{"Status":"200"},"HTML-Metadata":` + html + `}}}}`)
}

func contentOf(t rapid.TB, html string, date int64) page.Content {
	d, err := Parse(describing(html), 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	return *d.HTML.Content(date)
}

func TestRulesAreThoseForPages(t *testing.T) {
	keywords := rapid.StringMatching(`((nofollow|NoFollow|none|ugc|sponsored|canonical|robots|x)[ ,;:\t]?){0,3}`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[aé \t\n]{0,9}`).Draw(t, "text")
		text = strings.Repeat(text, rapid.SampledFrom([]int{1, 400}).Draw(t, "repeats"))
		rel, name, rules := keywords.Draw(t, "rel"), keywords.Draw(t, "name"), keywords.Draw(t, "rules")
		want := new(page.Parser).Parse([]byte(`<title>`+text+`</title><link href=c rel="`+rel+`"><meta name="`+name+`" content="`+rules+`">`+
			`<a href=u rel="`+rel+`">`+text+`</a>`), "text/html; charset=utf-8")
		type object = map[string]any
		html, err := json.Marshal(object{
			"Head":  object{"Title": text, "Link": []object{{"url": "c", "rel": rel}}, "Metas": []object{{"name": name, "content": rules}}},
			"Links": []object{{"path": "A@/href", "url": "u", "rel": rel, "text": text}},
		})
		if got := contentOf(t, string(html), entitiesDecodedSince); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v and %v, want %+v", got, err, want)
		}
	})
}

func TestEntitiesAreDecodedOnce(t *testing.T) {
	const html = `{"Links":[{"path":"A@/href","url":"?a&amp;b&copy=1"}]}`
	for date, want := range map[int64]string{entitiesDecodedSince - 1: "?a&b&copy=1", entitiesDecodedSince: "?a&amp;b&copy=1"} {
		if got := contentOf(t, html, date).Links[0].Href; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestManyValuesAreNotBuilt(t *testing.T) {
	for values, want := range map[int]error{1 << 15: response.ErrMemory, 1 << 21: response.ErrTooLarge} {
		if _, err := Parse(describing(`{"Links":[`+strings.Repeat("{},", values)+`{}]}`), 1<<20); !errors.Is(err, want) {
			t.Error(values, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(describing(`{"Head":{"Title":["&eacute;","b"],"Base":"/"},"Links":[{"path":"A@/href","url":"u","text":"t"}]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		d, err := Parse(text, 1<<20)
		if title := d.HTML.Content(0).Title; err == nil && !json.Valid(text) || !utf8.ValidString(title) || strings.ContainsAny(title, "\t\n") {
			t.Fatal(title, err)
		}
	})
}
