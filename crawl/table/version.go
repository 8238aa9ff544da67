package table

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"github.com/rondo/rondo/crawl/internal/captured"
	"github.com/rondo/rondo/crawl/internal/fetch"
	"github.com/rondo/rondo/crawl/internal/page"
)

// A version is the capture that counts for a row at one time.
type version struct {
	captured.Capture
	// body is a key in bodies, or "". head is the value in heads, and differs if anything does.
	body string
	head []byte

	isStored bool
	// links is nil until they are needed.
	links []page.Link
}

func (v *version) at() stamp { return stamp(v.Date) }

func (v *version) equals(other *version) bool {
	return v == other || v != nil && other != nil && bytes.Equal(v.head, other.head)
}

func decodeHead(head []byte) (v version, _ error) {
	in := captured.NewDecoder(head)
	v.body, v.Capture, v.isStored = in.Text(), in.Capture(), true
	return v, in.Err()
}

// storedVersions returns those that a row's cells now follow from, the latest first.
func (f *facts) storedVersions(row string) (all []*version) {
	f.each(heads.key(row), func(_, head []byte) bool {
		v, err := decodeHead(head)
		v.head, all = bytes.Clone(head), append(all, &v)
		f.fail(err)
		return true
	})
	return all
}

// versionsOf settles some captures of a row, which come the latest first, and counts the revisits that still wait.
func (f *facts) versionsOf(all []kept) (versions []*version, waiting int) {
	find, lastIsOwn := finder{facts: f}, false
	for _, k := range withoutRescued(all) {
		v, source, found := &version{Capture: k.Capture}, k, true
		if k.IsRevisit() {
			if source, found = find.originalOf(k); found {
				v.Capture = k.FilledFrom(source.Capture)
			}
		}
		if !found {
			waiting++
		}
		if !found || v.IsTooLarge() {
			continue
		}
		if v.Kind == fetch.Page && f.has(source.keyIn(bodies)) {
			v.body = string(source.keyIn(bodies))
		}
		if n := len(versions); n > 0 && versions[n-1].Date == v.Date {
			rival := versions[n-1]
			if cmp.Or(captured.Compare(v.Capture, rival.Capture), captured.CompareBools(v.body != "", rival.body != ""), captured.CompareBools(!k.IsRevisit(), lastIsOwn)) <= 0 {
				continue
			}
			versions = versions[:n-1]
		}
		v.head = v.AppendHead(captured.AppendText(nil, v.body))
		versions, lastIsOwn = append(versions, v), !k.IsRevisit()
	}
	return withoutBareStatuses(versions), waiting
}

// withoutBareStatuses lets a page stand when a later export says only that a link to it works.
func withoutBareStatuses(versions []*version) []*version {
	for i := len(versions) - 2; i >= 0; i-- {
		if v := versions[i]; v.Verbatim && v.Kind == fetch.Other && v.Response.IsOK() && v.Response.Canonical == "" && versions[i+1].Kind == fetch.Page {
			versions = slices.Delete(versions, i, i+1)
		}
	}
	return versions
}

func (f *facts) load(row string, v *version) {
	if v.links != nil || v.Kind != fetch.Page {
		return
	}
	if v.links = make([]page.Link, 0, v.LinkCount); v.isStored {
		f.linksOf(row, v.at(), func(l page.Link) { v.links = append(v.links, l) })
		return
	}
	f.fail(v.Resolve(&f.resolver, func(l page.Link, fault error) {
		if fault == nil {
			v.links = append(v.links, l)
		}
	}))
}

// An entry is a column of a version. Its value starts as a cell's does.
type entry struct {
	column, value string
	// anchor is for a link.
	anchor string
}

const linkFamily, anchorFamily = "links:", "anchor:"

// entries are in the order of their columns. Of repeated links, one that is followed and has an anchor stands for all.
func (f *facts) entries(row string, v *version) (all []entry) {
	if v == nil {
		return nil
	}
	if f.load(row, v); v.body != "" {
		all = append(all, entry{column: "contents", value: string(bodyCell) + v.body})
	}
	sorted := slices.Clone(v.links)
	slices.SortStableFunc(sorted, func(a, b page.Link) int {
		if order := cmp.Compare(a.Href, b.Href); order != 0 {
			return order
		}
		return cmp.Or(captured.CompareBools(a.NoFollow, b.NoFollow), captured.CompareBools(a.Anchor == "", b.Anchor == ""))
	})
	for _, l := range slices.CompactFunc(sorted, func(a, b page.Link) bool { return a.Href == b.Href }) {
		e := entry{linkFamily + l.Href, string(plainCell) + "follow", l.Anchor}
		if l.NoFollow || v.NoFollow() {
			e.value = string(plainCell) + "nofollow"
		}
		if bytes.IndexByte([]byte(l.Href), 0) < 0 { // only an export can have one
			all = append(all, e)
		}
	}
	canonical, title, status := v.Response.Canonical, "", ""
	if v.Kind == fetch.Page {
		canonical, title = cmp.Or(v.Content.Canonical, canonical), v.Content.Title
	}
	if v.Response.Status != 0 {
		status = strconv.Itoa(v.Response.Status)
	}
	for _, meta := range [...][2]string{
		{"meta:canonical", canonical}, {"meta:digest", v.Digest}, {"meta:location", v.Response.Location}, {"meta:status", status}, {"meta:title", title},
	} {
		if meta[1] != "" {
			all = append(all, entry{column: meta[0], value: string(plainCell) + meta[1]})
		}
	}
	return all
}
