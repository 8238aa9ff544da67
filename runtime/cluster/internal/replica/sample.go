package replica

import (
	"context"
	"io"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rondo/rondo/internal/checkpoint"
	"github.com/rondo/rondo/internal/layout"
	"github.com/rondo/rondo/runtime"
	"github.com/rondo/rondo/runtime/cluster/internal/gateway"
)

// An errand is a part of a survey: a site's sample, or else the rate from another site.
type errand struct {
	Site, From int
	Stake      int64
	Sample     *layout.Sample
	Rate       float64
}

func errandsFor(s layout.Survey) (errands []errand) {
	for site, slots := range s.Slots {
		if slots > 0 && s.Holdings[site].Bytes > 0 {
			errands = append(errands, errand{Site: site, From: site})
		}
		for from, rate := range s.Rates[site] {
			if slots > 0 && rate == 0 && (from > site || s.Slots[from] == 0) {
				errands = append(errands, errand{Site: site, From: from, Stake: s.Holdings[site].Bytes + s.Holdings[from].Bytes})
			}
		}
	}
	return errands
}

func (e errand) addTo(s *layout.Survey) {
	if e.From == e.Site {
		s.Holdings[e.Site].Sample = e.Sample
	} else {
		s.Rates[e.Site][e.From], s.Rates[e.From][e.Site] = e.Rate, e.Rate
	}
}

// runErrands does those of this site, all at once.
func (a *attempt) runErrands(all []errand) ([]errand, error) {
	a.Show("sampling", 0, "")
	own := slices.DeleteFunc(all, func(e errand) bool { return e.Site != a.site() })
	var group errgroup.Group
	for i := range own {
		group.Go(func() (err error) {
			if e := &own[i]; e.From != e.Site {
				e.Rate, err = a.links[e.From].Rate(a.ctx, e.Stake)
			} else if sample, err := a.sample(); err == nil { // the job itself will meet any error, and say more
				e.Sample = &sample
			}
			return err
		})
	}
	return own, group.Wait()
}

const sampleBytes = 2 << 20

func (a *attempt) sample() (sample layout.Sample, err error) {
	kind, pieces := a.pieces()
	at := a.largestHere(pieces)
	if kind == layout.KeyValue {
		// Two sizes show how fast new keys come.
		small, err := a.mapSample(at, sampleBytes/4)
		if err != nil {
			return sample, err
		}
		large, err := a.mapSample(at, sampleBytes)
		if err != nil {
			return sample, err
		}
		sample = large.Sample
		if sample.Growth = 1; small.output > 0 && 2*large.emitted > 3*small.emitted {
			sample.Growth = min(1, max(0, math.Log(large.output/small.output)/math.Log(large.emitted/small.emitted)))
		}
		sample.Packed = min(1, float64(sample.OutputPacked)/max(1, large.output))
	}
	switch {
	case kind == layout.Sums && a.step.job.Identity.Input != nil: // numbers as they lie in memory
		sample.Packed, err = packedShare(func(w io.Writer) error { return a.step.job.Identity.Input(at, w) })
	case pieces[at].input != "":
		sample.Packed, err = packedShare(func(w io.Writer) error { return a.copySpots(w, pieces[at].input) })
	}
	return sample, err
}

func packedShare(write func(io.Writer) error) (float64, error) {
	var plain, packed atomic.Int64
	err := write(io.MultiWriter(counter{&plain}, gateway.Pack(counter{&packed})))
	return float64(packed.Load()) / float64(max(1, plain.Load())), err
}

// copySpots writes some bytes from all over an input.
func (a *attempt) copySpots(w io.Writer, input string) error {
	const spots, spotBytes = 8, 128 << 10
	file, size, err := a.largestFile(input)
	if err != nil {
		return err
	}
	defer file.Close()
	room := make([]byte, spotBytes)
	for at := int64(0); at < size && err == nil; at += max(spotBytes, size/spots) {
		_, err = io.CopyBuffer(w, io.NewSectionReader(file, at, spotBytes), room)
	}
	return err
}

type mapped struct {
	layout.Sample
	// These are the map's bytes, before they are combined and after.
	emitted, output float64
}

// mapSample runs the map on the start of a split, and throws away all that it makes.
func (a *attempt) mapSample(split int, bytes int64) (m mapped, _ error) {
	job, stage, began := a.step.job, a.step.job.Setup[0], time.Now()
	local := a.step.unitSettings(new([]string), a.setup.Slots)
	local.Observe = nil
	outcome, err := local.Execute(a.ctx, &runtime.Job{Name: job.Name, Global: job.Global, ScratchBytes: job.ScratchBytes, Setup: []runtime.Stage{{
		Splits: stage.Splits[split : split+1], Lists: stage.Lists, TallyBytes: stage.TallyBytes,
		Run: func(ctx context.Context, task *runtime.Task) error {
			task.Partition, task.SampleBytes = split, bytes
			defer func() { task.Partition, task.SampleBytes = 0, 0 }()
			return stage.Run(ctx, task)
		},
	}}})
	if err != nil {
		return m, err
	}
	defer outcome.Output.Close()
	m.MapSeconds, began = time.Since(began).Seconds(), time.Now()

	var plain, packed atomic.Int64
	w := checkpoint.NewWriter(io.MultiWriter(counter{&plain}, gateway.Pack(counter{&packed})))
	cursor, err := outcome.Output.Read(a.ctx, 0, 1, runtime.Range{})
	if err == nil {
		err = w.Records(cursor)
	}
	if err == nil {
		err = w.Flush()
	}
	m.Input, m.OutputPacked, m.MergeSeconds = outcome.Counters["map_input_bytes"], packed.Load(), time.Since(began).Seconds()
	m.emitted, m.output = float64(outcome.Counters["map_output_bytes"]), float64(plain.Load())
	return m, err
}
