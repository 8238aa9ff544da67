package warc

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"github.com/rondo/rondo/crawl/internal/header"
	"github.com/rondo/rondo/internal/input"
)

// The W3C profile of ISO 8601 at each precision, then what some writers make of it.
var dateLayouts = [...]string{
	time.RFC3339, "2006-01-02T15:04Z07:00", time.DateOnly, "2006-01", "2006",
	"2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15Z07:00", time.DateTime, "20060102150405",
}

// dateOf returns microseconds since 1970, or 0 if there is no such field.
func dateOf(fields header.Fields, name string) (int64, error) {
	text := fields.Get(name)
	if text == "" {
		return 0, nil
	}
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, strings.ToUpper(text)); err == nil {
			return date.UnixMicro(), nil
		}
	}
	return 0, fmt.Errorf("the %s is %s, which is no date", name, input.Quote(text))
}

var digestBytes = map[string]int{"md5": 16, "sha1": 20, "sha224": 28, "sha256": 32, "sha384": 48, "sha512": 64}

// The alphabets overlap, so it is the size that tells them apart.
var digestDecoders = [...]func(string) ([]byte, error){
	hex.DecodeString,
	func(text string) ([]byte, error) { return unpaddedBase32.DecodeString(strings.ToUpper(text)) },
	base64.RawStdEncoding.DecodeString,
	base64.RawURLEncoding.DecodeString,
}

var unpaddedBase32 = base32.StdEncoding.WithPadding(base32.NoPadding)

// digestOf returns "algorithm:hex", or "" for what is no digest.
func digestOf(text string) string {
	algorithm, value, labelled := strings.Cut(text, ":")
	if !labelled {
		algorithm, value = "sha1", text
	}
	algorithm = strings.ReplaceAll(strings.ToLower(algorithm), "-", "")
	size, known := digestBytes[algorithm]
	for _, decode := range digestDecoders {
		if sum, err := decode(strings.TrimRight(value, "=")); err == nil && len(sum) > 0 && (len(sum) == size || !known) {
			return algorithm + ":" + hex.EncodeToString(sum)
		}
	}
	return ""
}
