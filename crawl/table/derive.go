package table

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/fetch"
)

// A row's cells, and the anchors that it gives to other rows, follow from its versions alone,
// and those from the set of all captures. So neither the order of crawls nor a repeat can show.

type keyValue struct{ key, value []byte }

// derive brings the cells up to date, drops the captures before a time, and counts the revisits that wait.
func (f *facts) derive(row string, keptFrom stamp, out *changes) (waiting int) {
	all := f.capturesOf(row)
	var changed []keyValue
	change := func(key, value []byte) { changed = append(changed, keyValue{key, value}) }
	for len(all) > 0 && stamp(all[len(all)-1].Date) < keptFrom {
		k := all[len(all)-1]
		change(k.keyIn(captures), nil)
		change(k.keyIn(bodies), nil)
		k.index(func(key, _ []byte) { out.setAlone(key, nil) })
		all = all[:len(all)-1]
	}
	stale := f.storedVersions(row)
	fresh, waiting := f.versionsOf(all)
	for len(stale)+len(fresh) > 0 && f.err == nil {
		at := always
		for _, versions := range [...][]*version{stale, fresh} {
			if len(versions) > 0 {
				at = max(at, versions[0].at())
			}
		}
		was, is := takeStep(&stale, at), takeStep(&fresh, at)
		if !was.now.equals(is.now) {
			f.changeVersion(row, at, is.now, change)
		}
		if !was.now.equals(is.now) || !was.before.equals(is.before) {
			f.changeCells(row, at, f.cellsOf(row, was), f.cellsOf(row, is), change, out)
		}
	}
	slices.SortFunc(changed, func(a, b keyValue) int { return bytes.Compare(a.key, b.key) })
	for _, c := range changed {
		out.set(c.key, c.value)
	}
	return waiting
}

// A step is a version and the one before it, which together settle the cells at its time. Either may be nil.
type step struct{ now, before *version }

func takeStep(versions *[]*version, at stamp) (s step) {
	if len(*versions) == 0 || (*versions)[0].at() != at {
		return s
	}
	if s.now, *versions = (*versions)[0], (*versions)[1:]; len(*versions) > 0 {
		s.before = (*versions)[0]
	}
	return s
}

func (f *facts) changeVersion(row string, at stamp, v *version, change func(key, value []byte)) {
	var head, list []byte
	if v != nil {
		head = v.head
	}
	if v != nil && v.Kind == fetch.Page {
		f.load(row, v)
		list = []byte{plainCell}
		for _, l := range v.links {
			list = captured.AppendLink(list, l)
		}
	}
	change(at.appendTo(heads.key(row)), head)
	change(at.appendTo(resolved.key(row)), list)
}

// cellsOf adds to a version's columns those that it no longer has.
func (f *facts) cellsOf(row string, s step) (cells []entry) {
	if s.before == nil {
		return f.entries(row, s.now)
	}
	join(f.entries(row, s.before), f.entries(row, s.now), func(before, now entry) {
		cells = append(cells, cmp.Or(now, entry{column: before.column, value: string(goneCell)}))
	})
	return cells
}

func (f *facts) changeCells(row string, at stamp, was, is []entry, change func(key, value []byte), out *changes) {
	anchor := anchorFamily + strings.ReplaceAll(URL(row), "\x00", "%00")
	join(was, is, func(was, is entry) {
		if was == is {
			return
		}
		column := cmp.Or(is.column, was.column)
		change(cellKey(row, column, at), []byte(is.value))
		if target, isLink := strings.CutPrefix(column, linkFamily); isLink {
			out.setAlone(cellKey(Key(target), anchor, at), []byte(is.value[:min(1, len(is.value))]+is.anchor))
		}
	})
}

// join gives the zero entry for a column that one side lacks.
func join(left, right []entry, each func(left, right entry)) {
	for len(left)+len(right) > 0 {
		switch {
		case len(right) == 0 || len(left) > 0 && left[0].column < right[0].column:
			each(left[0], entry{})
			left = left[1:]
		case len(left) == 0 || right[0].column < left[0].column:
			each(entry{}, right[0])
			right = right[1:]
		default:
			each(left[0], right[0])
			left, right = left[1:], right[1:]
		}
	}
}
