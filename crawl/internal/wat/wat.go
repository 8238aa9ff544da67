// Package wat reads the JSON in which a WAT file describes another file's
// record. Its names are those that commoncrawl/ia-web-commons writes.
package wat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/rondo/rondo/crawl/internal/header"
	"github.com/rondo/rondo/crawl/internal/response"
	"github.com/rondo/rondo/internal/input"
)

// Recognise tells the start of a WAT's JSON from other metadata.
func Recognise(head []byte) bool {
	head = bytes.TrimSpace(head)
	has := func(name string) bool { return bytes.Contains(head, []byte(`"`+name+`"`)) }
	return bytes.HasPrefix(head, []byte("{")) && has("Envelope") &&
		(has("Container") || has("Format") || has("Payload-Metadata") || has("WARC-Header-Metadata"))
}

// A Description is of one WARC record.
type Description struct {
	Fields header.Fields
	Head   response.Head
	// HTML is nil unless the payload was parsed as such.
	HTML *HTML
}

type document struct {
	Envelope struct {
		Fields  fields `json:"WARC-Header-Metadata"`
		Payload struct {
			Response struct {
				Message struct{ Status json.Number } `json:"Response-Message"`
				Headers fields
				HTML    *HTML `json:"HTML-Metadata"`
			} `json:"HTTP-Response-Metadata"`
		} `json:"Payload-Metadata"`
	}
}

// Parse takes about room bytes at most. Its errors include those of package response.
func Parse(text []byte, room int) (Description, error) {
	// A value can take far more memory than text, and all but the first follow a comma.
	const mostValues, valueBytes = 1 << 21, 64
	if values := bytes.Count(text, []byte(",")); values > mostValues {
		return Description{}, response.ErrTooLarge
	} else if values*valueBytes > room {
		return Description{}, response.ErrMemory
	}
	var doc document
	if err := json.Unmarshal(text, &doc); err != nil {
		return Description{}, fmt.Errorf("the WAT record's JSON cannot be read: %w", err)
	}
	r := doc.Envelope.Payload.Response
	d := Description{Fields: doc.Envelope.Fields.list(), Head: response.Head{Fields: r.Headers.list()}, HTML: r.HTML}
	if r.Message.Status == "" {
		return d, nil
	}
	if len(d.Fields) == 0 {
		return Description{}, errors.New("the WAT record describes a response that is not from a WARC file")
	}
	var err error
	if d.Head.Status, err = strconv.Atoi(string(r.Message.Status)); err != nil {
		return Description{}, fmt.Errorf("the WAT record has the status %s", input.Quote(string(r.Message.Status)))
	}
	return d, nil
}

type fields map[string]values

// list has a fixed order, which matters if a name is spelled in two ways.
func (f fields) list() (list header.Fields) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		for _, value := range f[name] {
			list = append(list, header.Field{Name: name, Value: value})
		}
	}
	return list
}

// values are a string or, for a name that is repeated, a list of them.
type values []string

func (v *values) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, (*[]string)(v))
	}
	*v = values{""}
	return json.Unmarshal(text, &(*v)[0])
}

func (v values) first() string {
	if len(v) == 0 {
		return ""
	}
	return v[0]
}
