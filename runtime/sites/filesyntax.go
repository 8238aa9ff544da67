package sites

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rondo/rondo/internal/input"
)

// A setting is a table, a list or a value in a file of sites. The library's own
// decoder keeps no lines, and tells keys apart by their letter case.
type setting struct {
	file   *settingsFile
	offset int
	parent *setting
	name   string        // as it was spelled; an item of a list has none
	kind   unstable.Kind // Invalid if it is not given, and Key for a table that only longer keys imply
	text   string

	children []*setting
	byName   map[string]*setting // in lower case
}

type settingsFile struct {
	name string
	text []byte
}

func parseSettings(name string, text []byte) (*setting, error) {
	root := &setting{file: &settingsFile{name, text}, kind: unstable.Table}
	var p unstable.Parser
	table, sound := root, 0 // the bytes up to the last key or value that was read
	for p.Reset(text); p.NextExpression(); {
		var err error
		if e := p.Expression(); e.Kind == unstable.KeyValue {
			err, sound = table.assign(e), int(e.Raw.Offset+e.Raw.Length)
		} else {
			table, err = root.open(e)
			sound = int(e.Child().Raw.Offset)
		}
		if err != nil {
			return nil, err
		}
	}
	if bad := new(unstable.ParserError); errors.As(p.Error(), &bad) {
		return nil, table.syntaxFault(bad.Message, sound, int(p.Range(bad.Highlight).Offset))
	}
	return root, p.Error()
}

func (s *setting) add(name string, offset int) *setting {
	child := &setting{file: s.file, offset: offset, parent: s, name: name}
	s.children = append(s.children, child)
	return child
}

// reach follows the dotted key of a node, and makes what is not there yet.
func (s *setting) reach(node *unstable.Node) (*setting, error) {
	for parts := node.Key(); parts.Next(); {
		if !s.given() {
			s.kind = unstable.Key
		} else if s.kind == unstable.ArrayTable {
			s = s.children[len(s.children)-1]
		}
		name, offset := string(parts.Node().Data), int(parts.Node().Raw.Offset)
		next := s.byName[strings.ToLower(name)]
		switch {
		case !s.isTable():
			return nil, s.again(offset)
		case next == nil:
			if next = s.add(name, offset); s.byName == nil {
				s.byName = map[string]*setting{}
			}
			s.byName[strings.ToLower(name)] = next
		case next.name != name && strings.EqualFold(s.key(), "sites"):
			return nil, s.add(name, offset).fault("give each site a name of its own, and spell it one way",
				"the name differs only in letter case from %s on line %d", input.Quote(next.name), next.line())
		}
		if s = next; parts.IsLast() && s.given() && !mayRepeat(s.kind, node.Kind) {
			return nil, s.again(offset)
		}
	}
	return s, nil
}

func mayRepeat(was, is unstable.Kind) bool {
	return was == unstable.Key && is == unstable.Table || was == unstable.ArrayTable && is == unstable.ArrayTable
}

func (s *setting) again(offset int) error {
	second := *s
	second.offset = offset
	return second.fault("give it once, or add the [heading] that is missing between the two", "it is also given on line %d", s.line())
}

// open returns the table that a heading starts.
func (s *setting) open(heading *unstable.Node) (*setting, error) {
	table, err := s.reach(heading)
	if err != nil {
		return nil, err
	}
	if table.kind = heading.Kind; heading.Kind == unstable.ArrayTable {
		table = table.add("", int(heading.Child().Raw.Offset))
		table.kind = unstable.Table
	}
	return table, nil
}

func (s *setting) assign(pair *unstable.Node) error {
	target, err := s.reach(pair)
	if err != nil {
		return err
	}
	return target.fill(pair.Value())
}

func (s *setting) fill(value *unstable.Node) (err error) {
	s.kind, s.text = value.Kind, string(value.Data)
	for children := value.Children(); err == nil && children.Next(); {
		if child := children.Node(); value.Kind == unstable.InlineTable {
			err = s.assign(child)
		} else {
			err = s.add("", max(s.offset, int(child.Raw.Offset))).fill(child) // a list has no offset
		}
	}
	return err
}

const lineKey = `(?m)^[ \t]*(\[*)[ \t]*([\w.-]+)`

// syntaxFault quotes no value, since one may hold a secret.
func (s *setting) syntaxFault(problem string, sound, offset int) error {
	text := s.file.text
	start := bytes.LastIndexByte(text[:offset], '\n') + 1
	end := offset + len(bytes.SplitN(text[offset:], []byte("\n"), 2)[0])
	if next := bytes.IndexByte(text[sound:], '\n'); sound > 0 && next >= 0 {
		start = min(start, sound+next) // a list may have begun on an earlier line
	} else if sound == 0 {
		start = 0
	}
	at := setting{file: s.file, offset: offset, parent: s}
	if found := regexp.MustCompile(lineKey).FindSubmatch(text[start:end]); found != nil {
		if at.name = string(found[2]); len(found[1]) > 0 {
			at.parent = nil
		}
	}
	fix := `write KEY = "TEXT", KEY = ["TEXT", "TEXT"] or KEY = 123 with straight quotes, a [heading], or a # comment`
	if strings.Contains(problem, "escape") {
		fix = backslashFix
	} else if strings.Contains(problem, "UTF-8") {
		fix = "save the file as UTF-8"
	}
	return at.fault(fix, "this is not TOML: %s", problem)
}

const backslashFix = `put a path with backslashes in single quotes, as in 'C:\data'`

func (s *setting) line() int64 { return 1 + int64(bytes.Count(s.file.text[:s.offset], []byte("\n"))) }

const bareKey = `^[\w.-]{1,64}$`

// key returns the whole dotted key, as far as that is of any use.
func (s *setting) key() (key string) {
	const mostBytes = 200
	for ; s != nil && len(key) < mostBytes; s = s.parent {
		if regexp.MustCompile(bareKey).MatchString(s.name) {
			key = "." + s.name + key
		} else if s.name != "" {
			key = "." + quoteName(s.name) + key
		}
	}
	return strings.TrimPrefix(key, ".")
}

// quoteName hides a URL that stands in the place of a name.
func quoteName(name string) string {
	if scheme, _, isURL := strings.Cut(name, "://"); isURL {
		name = scheme + "://..."
	}
	return input.Quote(name)
}

func (s *setting) fault(fix, format string, args ...any) error {
	problem := fmt.Sprintf(format, args...)
	if key := s.key(); key != "" {
		problem = key + ": " + problem
	}
	return &input.Error{File: s.file.name, Line: s.line(), Err: mistake(problem), Fix: fix}
}

// A mistake matches [ErrFile] without its words.
type mistake string

func (m mistake) Error() string { return string(m) }
func (mistake) Unwrap() error   { return ErrFile }
