package replica

import (
	"cmp"
	"slices"

	"github.com/rondo/rondo/internal/files"
	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/blobs"
)

// A piece is a split, a partition or an input of a step.
type piece struct {
	// site is nowhere for one that is empty, or of unknown origin.
	site  int
	bytes int64
	// input is its name, if it is one of a site's.
	input string
}

const nowhere = -1

func (r *Replica) pieceOf(origin runtime.Origin, bytes int64) piece {
	if out, ours := origin.Output.(*output); ours && out.tasks[origin.Task].Attempt != 0 {
		return piece{site: r.siteOf(out.tasks[origin.Task].Attempt), bytes: bytes}
	}
	number, found := r.inputs.find(origin.File)
	if !found {
		return piece{site: nowhere}
	}
	p := piece{r.inputs.all[number].site, bytes, r.inputs.all[number].name}
	if attempt := r.placement().Pushed[number]; attempt != 0 {
		p.site = r.siteOf(attempt)
	}
	return p
}

func (a *attempt) pieces() (kind layout.Kind, pieces []piece) {
	job := a.step.job
	switch {
	case job == nil:
		for _, name := range a.step.Reads {
			members, _ := blobs.Members(a.ctx, name) // whoever reads them meets the error again
			var bytes int64
			for _, member := range members {
				bytes += member.Info.Size()
			}
			pieces = append(pieces, a.pieceOf(runtime.Origin{File: name}, bytes))
		}
		return layout.Build, pieces
	case slices.ContainsFunc(job.Partitions, func(p runtime.Partition) bool { return p.File != "" }):
		for _, p := range job.Partitions {
			pieces = append(pieces, a.pieceOf(runtime.Origin{File: p.File}, p.FileBytes))
		}
		return layout.Sums, pieces
	case len(job.Setup) > 0:
		for split, bytes := range job.Setup[0].Splits {
			if pieces = append(pieces, piece{site: nowhere}); split < len(job.Setup[0].Origins) {
				pieces[split] = a.pieceOf(job.Setup[0].Origins[split], bytes)
			}
		}
	}
	if isStateless(job) {
		return layout.KeyValue, pieces
	}
	return layout.Rounds, pieces
}

func (a *attempt) survey() layout.Survey {
	sites, job := len(a.links), a.step.job
	s := layout.Survey{
		Layout: *a.Request.Layout, Step: "loading", Home: a.placement().Home,
		Slots: make([]int, sites), Holdings: make([]layout.Holding, sites),
	}
	s.Rates = slices.Clone(s.Rates)
	for site := range s.Rates {
		s.Rates[site] = slices.Clone(s.Rates[site])
	}
	for _, member := range a.Members {
		s.Slots[a.siteOf(member.Seat)] += member.Slots
	}
	var pieces []piece
	if s.Kind, pieces = a.pieces(); job != nil {
		s.Step = a.step.name()
		for _, stage := range job.Round {
			s.TallyBytes += stage.TallyBytes
			s.UsualTallyBytes += cmp.Or(stage.UsualTallyBytes, stage.TallyBytes)
		}
	}
	if s.Kind == layout.KeyValue {
		last := job.Setup[len(job.Setup)-1]
		s.Reduces = len(job.Setup) > 1
		s.Merges, s.Folds = !s.Reduces || last.Fold != nil, last.Fold != nil && !last.FoldKeepsAll
	}
	for _, p := range pieces {
		if p.site != nowhere {
			held := &s.Holdings[p.site]
			held.Bytes, held.Tasks = held.Bytes+p.bytes, held.Tasks+1
			s.Direct = s.Direct || p.input != "" && s.Kind != layout.Sums
		}
	}
	return s
}

// sitesOf gives a piece that lies nowhere the site of the one before it.
func sitesOf(pieces []piece, home int) []int {
	sites := make([]int, len(pieces))
	if first := slices.IndexFunc(pieces, func(p piece) bool { return p.site != nowhere }); first >= 0 {
		home = pieces[first].site
	}
	for i, p := range pieces {
		if p.site != nowhere {
			home = p.site
		}
		sites[i] = home
	}
	return sites
}

// largestHere returns the piece of this site that is to be sampled.
func (a *attempt) largestHere(pieces []piece) (at int) {
	for i, p := range pieces {
		if p.site == a.site() && (pieces[at].site != p.site || p.bytes > pieces[at].bytes) {
			at = i
		}
	}
	return at
}

// largestFile is the one that stands for an input.
func (a *attempt) largestFile(input string) (_ files.File, size int64, _ error) {
	members, err := blobs.Members(a.ctx, input)
	if err != nil {
		return nil, 0, err
	}
	largest := slices.MaxFunc(members, func(a, b blobs.Member) int { return cmp.Compare(a.Info.Size(), b.Info.Size()) })
	file, err := files.Open(a.ctx, largest.Name)
	return file, largest.Info.Size(), err
}
