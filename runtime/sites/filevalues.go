package sites

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/flagvalue"
	"github.com/rondo/rondo/internal/layout"
)

func (s *setting) given() bool { return s.kind != unstable.Invalid }

func (s *setting) isTable() bool {
	return s.kind == unstable.Table || s.kind == unstable.InlineTable || s.kind == unstable.Key
}

func (s *setting) isList() bool { return s.kind == unstable.Array || s.kind == unstable.ArrayTable }

// child puts one that is not given on the line of its table.
func (s *setting) child(name string) *setting {
	return cmp.Or(s.byName[name], &setting{file: s.file, offset: s.offset, parent: s, name: name})
}

// list takes a lone value as a list of one.
func (s *setting) list() []*setting {
	if s.isList() || !s.given() {
		return s.children
	}
	return []*setting{s}
}

func (s *setting) wrongType(fix, wanted string) error {
	is := "a date or a time"
	switch {
	case !s.given():
		return s.fault(fix, "it is missing")
	case s.isTable():
		is = "a table"
	case s.isList():
		is = "a list"
	case s.kind == unstable.String:
		is = "text"
	case s.kind == unstable.Integer || s.kind == unstable.Float:
		is = "a number"
	case s.kind == unstable.Bool:
		is = s.text
	}
	return s.fault(fix, "this is %s, not %s", is, wanted)
}

// checkKeys refuses all but a table with known keys. The fix is for what is no table.
func (s *setting) checkKeys(fix string, known ...string) error {
	if !s.isTable() {
		return s.wrongType(fix, "a table")
	}
	for _, child := range s.children {
		switch name := strings.ToLower(child.name); {
		case slices.Contains(known, name):
		case name == "output" || name == "sites" || name == "links":
			return child.fault("move it above the first [heading]", "this key belongs to the whole file")
		default:
			return child.fault(offerNearest(name, known), "there is no such key here")
		}
	}
	return nil
}

// offerNearest offers the name that shares the most pairs of letters, and at least two.
func offerNearest(typed string, known []string) string {
	const mostListed = 8
	offer := "give one of " + strings.Join(known[:min(len(known), mostListed)], ", ")
	if len(known) > mostListed {
		offer += ", ..."
	}
	typed, most := "^"+strings.ToLower(typed)+"$", 1
	for _, name := range known {
		shared, marked := 0, "^"+strings.ToLower(name)+"$"
		for i := range len(marked) - 1 {
			if strings.Contains(typed, marked[i:i+2]) {
				shared++
			}
		}
		if shared > most {
			offer, most = fmt.Sprintf("did you mean %s?", name), shared
		}
	}
	return offer
}

func (s *setting) siteAmong(all []layout.Site) (int, error) {
	// A site may be called 1, which needs no quotes in its heading.
	if s.kind != unstable.String && s.kind != unstable.Integer {
		return 0, s.wrongType(fmt.Sprintf("give a name in quotes, such as %q", all[0].Name), "a site's name")
	}
	if at := slices.IndexFunc(all, func(site layout.Site) bool { return strings.EqualFold(site.Name, strings.TrimSpace(s.text)) }); at >= 0 {
		return at, nil
	}
	var names []string
	for _, site := range all {
		names = append(names, site.Name)
	}
	return 0, s.fault(offerNearest(s.text, names), "there is no site %s", quoteName(s.text))
}

// credentials finds USER@ or USER:PASSWORD@ before a host or an endpoint, and a secret among the parameters.
const credentials = `(?i)^\w+://([^/?]*@|[^/?]*:[^?]*@)|[?&](endpoint=[^&]*(@|%40)|[^=&]*(secret|access[_-]?key|password|token=))`

// place returns a path or a URL. Its errors quote neither, which may hold a secret.
func (s *setting) place(fix string) (string, error) {
	scheme, rest, _ := strings.Cut(s.text, "://")
	_, local := files.PathOf(s.text)
	switch trimmed := strings.TrimSpace(s.text); {
	case s.kind != unstable.String:
		return "", s.wrongType(fix, "a path or a URL")
	case trimmed == "":
		return "", s.fault(fix, "it is empty")
	case strings.ContainsFunc(s.text, unicode.IsControl):
		return "", s.fault(backslashFix, "it holds a control character, such as a tab or a line end")
	case trimmed != s.text:
		return "", s.fault("remove the space", "it starts or ends with a space")
	case local && (files.IsURL(s.text) || rest == "" || strings.Contains(scheme, "/")):
	case !files.IsStoreURL(s.text):
		return "", s.fault(fix, "the scheme %s is not supported", quoteName(scheme))
	case regexp.MustCompile(credentials).MatchString(s.text):
		return "", s.fault("remove them, and set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY for the site's workers",
			"the URL holds credentials, which would be recorded with the job")
	case strings.EqualFold(scheme, "file"):
		return "", s.fault("add a third slash, as in file:///data/us", "file:// takes an absolute path")
	case rest == "" || rest[0] == '/' || rest[0] == '?':
		return "", s.fault(fix, "the URL has no bucket")
	}
	return s.text, nil
}

const bitsUnit = `(?i:[kmgt]i?)b$`

func (s *setting) rate() (rate float64, err error) {
	const fix = `give bytes a second, such as 500_000 or "500KB", or leave it out to have it measured`
	switch s.kind {
	case unstable.Integer:
		var whole int64
		whole, err = strconv.ParseInt(s.text, 0, 64)
		rate = float64(whole)
	case unstable.Float:
		rate, err = strconv.ParseFloat(strings.ReplaceAll(s.text, "_", ""), 64)
	case unstable.String:
		var bytes int64
		size := strings.TrimSuffix(strings.TrimSpace(strings.ReplaceAll(s.text, "_", "")), "/s")
		if regexp.MustCompile(bitsUnit).MatchString(size) {
			return 0, s.fault("write a capital B for bytes; divide bits by 8", "%s could be bits or bytes", quoteName(s.text))
		}
		err = flagvalue.Size(&bytes).Set(size)
		rate = float64(bytes)
	default:
		return 0, s.wrongType(fix, "a number")
	}
	if err != nil || rate <= 0 || math.IsNaN(rate) || math.IsInf(rate, 0) {
		return 0, s.fault(fix, "%s is not a finite number of bytes above 0", quoteName(s.text))
	}
	return rate, nil
}
