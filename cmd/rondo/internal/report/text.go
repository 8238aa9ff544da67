package report

import (
	"math"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rondo/rondo/internal/printable"
)

// A name is a node's, as it is shown. Only an http or https URL has a link.
type name struct {
	Text string `json:"text"`
	Link string `json:"link,omitempty"`
}

// nameOf leaves out the origin, such as https://example.org, that most names share.
func nameOf(whole, origin string) name {
	const mostLinkBytes = 2000
	n := name{Text: clip(whole)}
	if path, inside := strings.CutPrefix(whole, origin); inside && origin != "" && strings.HasPrefix(path, "/") {
		n.Text = clip(path)
	}
	if len(whole) <= mostLinkBytes && printable.Line(whole) == whole && hostOf(whole) != "" {
		n.Link = whole
	}
	return n
}

// hostOf is "" for all but http and https URLs.
func hostOf(text string) string {
	scheme, rest, _ := strings.Cut(text, "://")
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end] // net/url refuses paths that browsers take
	}
	if u, err := url.Parse(scheme + "://" + rest); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		return strings.ToLower(u.Hostname())
	}
	return ""
}

// clip shortens text, and spells out what does not print, such as a change of direction.
func clip(text string) string {
	const mostBytes = 300
	if len(text) <= mostBytes {
		return printable.Line(text)
	}
	end := mostBytes
	for end > mostBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return printable.Line(text[:end]) + "…"
}

func count(n int) string {
	text := strconv.Itoa(n)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

func counted(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return count(n) + " " + thing
}

// percent has three digits.
func percent(share float64) string {
	switch x := share * 100; {
	case x == 0:
		return "0%"
	case x < 1e-5:
		return strconv.FormatFloat(x, 'e', 1, 64) + "%"
	default:
		return strconv.FormatFloat(x, 'f', max(0, 2-int(math.Floor(math.Log10(x*1.0005)))), 64) + "%"
	}
}

// short has up to six digits.
func short(x float64) string {
	if size := math.Abs(x); size >= 1e4 && size < 1e12 {
		unit := int(math.Log10(size*1.0001)) / 3
		return short(x/math.Pow(1000, float64(unit))) + []string{"k", "M", "G"}[unit-1]
	}
	return strings.NewReplacer("e-0", "e-", "e+", "e").Replace(strconv.FormatFloat(x, 'g', 6, 64))
}
