package sites

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rondo/rondo/internal/input"
	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/internal/seam"
)

// ErrFile is matched by every mistake in a file of sites, but not by a failure to read it.
var ErrFile = errors.New("bad file of sites")

const (
	mostFileBytes = 1 << 20
	mostSites     = 256
	mostInputs    = 4096
)

// A File is a file of sites that has no mistake.
type File struct{ hidden }

type (
	hidden = seam.Hidden[forApp]
	forApp struct{ Layout *layout.Layout }
)

// Sites returns their names, in byte order.
func (f *File) Sites() []string { return seam.Of(f).Layout.SiteNames() }

// Read reads a file of sites, which is TOML of up to 1 MiB, with up to 256 sites
// and 4,096 inputs. Keys, and references to sites, may be in any letter case.
func Read(ctx context.Context, path string) (*File, error) {
	file, err := input.Open(ctx, path, nil)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(encoding.Nop.NewDecoder())), mostFileBytes+1))
	if err != nil {
		return nil, &input.Error{File: file.Name, Err: err}
	}
	if len(text) > mostFileBytes {
		return nil, &input.Error{
			File: file.Name, Err: mistake("a file of sites may have at most 1 MiB"),
			Fix: "give the file that lists the sites, and in it folders in place of many files",
		}
	}
	root, err := parseSettings(file.Name, text)
	if err != nil {
		return nil, err
	}
	l, err := layoutIn(root)
	if err != nil {
		return nil, err
	}
	return &File{seam.Hide(forApp{l})}, nil
}

func layoutIn(root *setting) (l *layout.Layout, err error) {
	if err := root.checkKeys("", "output", "sites", "links"); err != nil {
		return nil, err
	}
	l = new(layout.Layout)
	if l.Sites, err = sitesIn(root.child("sites")); err != nil {
		return nil, err
	}
	if l.Rates, err = ratesIn(root.child("links"), l.Sites); err != nil {
		return nil, err
	}
	if output := root.child("output"); output.given() {
		l.Output, err = output.siteAmong(l.Sites)
	} else if len(l.Sites) > 1 {
		err = output.fault(fmt.Sprintf("write output = %q, or another site, above the first [heading]", l.Sites[0].Name),
			"the site where the result is to end up is missing")
	}
	return l, err
}

const siteFix = "give each site a heading such as [sites.us], with its store and inputs below"

func sitesIn(all *setting) (list []layout.Site, err error) {
	switch {
	case all.given() && !all.isTable():
		return nil, all.wrongType(siteFix, "a table")
	case len(all.children) == 0:
		return nil, all.fault(siteFix, "there are no sites")
	case len(all.children) > mostSites:
		return nil, all.children[mostSites].fault("join some sites into one", "there are more than the limit of %d sites", mostSites)
	}
	room := mostInputs
	for _, s := range all.children {
		site, err := siteIn(s, room)
		if err != nil {
			return nil, err
		}
		list, room = append(list, site), room-len(site.Inputs)
	}
	if room == mostInputs {
		return nil, all.children[0].child("inputs").fault(`give at least one site inputs = ["/PATH"]`, "no site has any inputs")
	}
	slices.SortFunc(list, func(a, b layout.Site) int { return strings.Compare(a.Name, b.Name) })
	return list, nil
}

func siteIn(s *setting, roomForInputs int) (site layout.Site, err error) {
	if err := layout.CheckName(s.name); err != nil {
		return site, s.fault("rename the site, here and in its workers' --site", "%v", err)
	}
	if err := s.checkKeys(siteFix, "store", "inputs"); err != nil {
		return site, err
	}
	site.Name = s.name
	if site.Store, err = s.child("store").place(`write store = "file:///FOLDER" or "s3://BUCKET/PREFIX"`); err != nil {
		return site, err
	}
	for i, item := range s.child("inputs").list() {
		if i == roomForInputs {
			return site, item.fault("give folders in place of many files", "there are more than the limit of %d inputs", mostInputs)
		}
		const fix = `give a path, a file:// URL or an s3:// URL that the site's workers can read, as in inputs = ["/logs/us.txt"]`
		path, err := item.place(fix)
		if err != nil {
			return site, err
		}
		if path == "-" || strings.HasPrefix(path, input.SNAPPrefix) {
			return site, item.fault(fix, "standard input and %sNAME lie in no site", input.SNAPPrefix)
		}
		site.Inputs = append(site.Inputs, path)
	}
	return site, nil
}

func ratesIn(links *setting, all []layout.Site) ([][]float64, error) {
	rates := make([][]float64, len(all))
	for i := range rates {
		rates[i] = make([]float64, len(all))
	}
	seen := map[[2]int]*setting{}
	for _, link := range links.list() {
		if err := link.checkKeys("give each link the heading [[links]], with between below", "between", "bytes_per_second"); err != nil {
			return nil, err
		}
		between := link.child("between")
		ends, err := endsIn(between, all)
		if err != nil {
			return nil, err
		}
		a, b := ends[0], ends[1]
		if first := seen[ends]; first != nil {
			return nil, between.fault("give each link once; its rate holds both ways",
				"the link between %s and %s is also on line %d", all[a].Name, all[b].Name, first.line())
		}
		seen[ends] = between
		if rate := link.child("bytes_per_second"); rate.given() {
			if rates[a][b], err = rate.rate(); err != nil {
				return nil, err
			}
			rates[b][a] = rates[a][b]
		}
	}
	return rates, nil
}

// endsIn returns the lower site first.
func endsIn(between *setting, all []layout.Site) (ends [2]int, err error) {
	const fix = `name two sites, as in between = ["us", "eu"]`
	names := between.list()
	if len(names) != len(ends) {
		return ends, between.fault(fix, "a link has 2 ends, not %d", len(names))
	}
	for i, name := range names {
		if ends[i], err = name.siteAmong(all); err != nil {
			return ends, err
		}
	}
	if ends[0] == ends[1] {
		return ends, between.fault(fix, "the link goes from %s to itself", all[ends[0]].Name)
	}
	slices.Sort(ends[:])
	return ends, nil
}
