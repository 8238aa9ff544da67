package adjacency

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rondo/rondo/datasets/internal/rows"
)

// A guess rests on the start of each of the first lines.
const sampleLines, sampleLineBytes = 1000, 4 << 10

// takeSample returns the first lines that hold names. The head may end inside
// the first of them, since it can be longer than any row.
func takeSample(head []byte, final bool) (sample [][]byte) {
	if !final {
		head = head[:max(0, bytes.LastIndexAny(head, "\r\n\t ,;"))]
	}
	for line := range bytes.FieldsFuncSeq(head, func(c rune) bool { return c == '\n' || c == '\r' }) {
		if len(line) > sampleLineBytes {
			line = line[:max(0, bytes.LastIndexAny(line[:sampleLineBytes], "\t ,;"))]
		}
		if line = trim(line); len(bytes.Trim(line, "\t ,;")) > 0 && !rows.IsComment(line) {
			if sample = append(sample, line); len(sample) == sampleLines {
				break
			}
		}
	}
	return sample
}

// A reading is what one form makes of the sample.
type reading struct {
	form
	lists    [][]string // each node, and then its targets
	integers bool       // most nodes are integers
	repeats  bool       // a node that is not an integer has two lines
	marked   int        // lines that have the mark
	linked   int        // lines that have a target
	targets  int
	sound    int // targets that are like the nodes, less names that end in another gap
}

// guessForm returns the best reading, and any other that is as likely. Given is
// the gap that the user chose, or 0.
func guessForm(sample [][]byte, given byte) (best reading, rival *reading) {
	var readings []reading
	for _, f := range candidates(sample, given) {
		if r := readSample(f, sample); len(readings) == 0 || r.isConsistent() {
			readings = append(readings, r)
		}
	}
	likelier := func(a, b reading) int { return cmp.Or(b.sound-a.sound, b.linked-a.linked) }
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Or(likelier(a, b), b.targets-a.targets) })
	best = readings[0]
	for _, other := range readings[1:] {
		if likelier(best, other) == 0 && !slices.EqualFunc(best.lists, other.lists, slices.Equal) {
			return best, &other
		}
	}
	return best, nil
}

// candidates lists the forms that the sample allows, the plainest first.
func candidates(sample [][]byte, given byte) (forms []form) {
	count := func(chars string) int {
		return countFunc(sample, func(line []byte) bool { return bytes.ContainsAny(line, chars) })
	}
	gaps := []byte{given}
	if given == 0 {
		gaps = slices.DeleteFunc([]byte(" \t,;"), func(gap byte) bool { return gap != rows.Blanks && count(string(gap)) == 0 })
	}
	with := func(mark string, gaps ...byte) {
		for _, gap := range gaps {
			if mark != string(gap) {
				forms = append(forms, form{mark, gap})
			}
		}
	}
	oneTab := count("\t") > 0 && !slices.ContainsFunc(sample, func(line []byte) bool { return bytes.Count(line, []byte("\t")) > 1 })
	switch mark := findSign(sample); {
	case mark != "" && mark != string(given):
		with(mark, gaps...)
	case given == 0 && count("\t") > 0 && 2*count("\t") >= count("\t ,;") && !areIntegers(sample):
		// Names are likelier to hold spaces than tabs.
		if with("", '\t'); oneTab {
			with("\t", gaps...)
		}
	default:
		if with("", gaps...); oneTab {
			with("\t", bytes.TrimLeft(gaps, " ")...)
		}
		with(" ", bytes.TrimLeft(gaps, " \t")...)
	}
	return forms
}

// findSign returns the colon or arrow that follows the node on most lines.
func findSign(sample [][]byte) string {
	for _, sign := range []string{"->", ":"} {
		r := readSample(form{sign, rows.Blanks}, sample)
		has := func(line []byte) bool { return r.findMark(line) >= 0 }
		lacking := countFunc(sample, func(line []byte) bool { return !has(line) && bytes.ContainsAny(line, "\t ,;") })
		spaced := countFunc(sample, func(line []byte) bool {
			at := r.findMark(line)
			return at >= 0 && (at+len(sign) == len(line) || isBlank(line[at+len(sign)]))
		})
		// A colon after several names, as in "a b Category:c", is inside a target.
		late := countFunc(sample, func(line []byte) bool { return has(line) && bytes.ContainsAny(trim(line[:r.findMark(line)]), "\t ,;") })
		tabbed := slices.ContainsFunc(sample, func(line []byte) bool {
			return has(line) && bytes.Contains(trim(line[:r.findMark(line)]), []byte("\t"))
		})
		// "user:1 a b" has a colon too, but the same word before it on each line.
		if r.marked > lacking && !tabbed && (2*spaced > r.marked || !r.repeats && late == 0) {
			return sign
		}
	}
	return ""
}

func readSample(f form, sample [][]byte) reading {
	r := reading{form: f}
	nodes, integers := map[string]bool{}, 0
	for _, line := range sample {
		node, rest, marked, _ := f.cutNode(line) // any fault comes again when the line is read
		list := []string{string(node)}
		for len(rest) > 0 {
			var target []byte
			if target, rest, _ = f.cutName(rest); len(target) > 0 {
				list = append(list, string(target))
			}
		}
		if marked {
			r.marked++
		}
		if rows.IsInteger(node) {
			integers++
		} else if nodes[list[0]] {
			r.repeats = true
		}
		nodes[list[0]] = true
		r.lists = append(r.lists, list)
		r.linked += min(len(list)-1, 1)
		r.targets += len(list) - 1
	}
	r.integers = 2*integers > len(sample)
	for _, list := range r.lists {
		for i, name := range list {
			if strings.HasSuffix(name, ",") || strings.HasSuffix(name, ";") {
				r.sound--
			} else if i > 0 && (nodes[name] || r.integers && rows.IsInteger([]byte(name))) {
				r.sound++
			}
		}
	}
	return r
}

// isConsistent says that the mark is the rule, and that what parts some names
// is not inside others.
func (r reading) isConsistent() bool {
	return r.mark == "" || 2*r.marked > r.linked && !slices.ContainsFunc(r.lists, func(list []string) bool {
		return strings.IndexByte(list[0], r.gap) >= 0 ||
			r.mark == " " && slices.ContainsFunc(list[1:], func(target string) bool { return strings.Contains(target, " ") })
	})
}

// hasTitle says whether the first line could be one: no name on it comes again, and it has
// no target, or nearly all other lines do share a name.
func (r reading) hasTitle() bool {
	if len(r.lists) < 2 || r.integers || r.linked == 0 {
		return false
	}
	linesWith := map[string]int{}
	for _, list := range r.lists {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(list))) {
			linesWith[name]++
		}
	}
	apart := 0
	for i, list := range r.lists {
		if !slices.ContainsFunc(list, func(name string) bool { return linesWith[name] > 1 }) {
			apart++
		} else if i == 0 {
			return false
		}
	}
	return len(r.lists[0]) == 1 || 10*(apart-1) < len(r.lists)-1
}

// restarts counts the lines whose node an earlier line had, if so many do that
// the first name on a line may be no node. A list of edges does so by nature.
func (r reading) restarts() int {
	nodes := map[string]bool{}
	for _, list := range r.lists {
		nodes[list[0]] = true
	}
	n := len(r.lists) - len(nodes)
	if n < 3 || 10*n < len(r.lists) || r.targets == r.linked {
		return 0
	}
	return n
}

func areIntegers(sample [][]byte) bool {
	return !slices.ContainsFunc(sample, func(line []byte) bool { return len(bytes.Trim(line, "0123456789 \t")) > 0 })
}

func countFunc(lines [][]byte, counts func(line []byte) bool) (n int) {
	for _, line := range lines {
		if counts(line) {
			n++
		}
	}
	return n
}
