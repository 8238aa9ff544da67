package app

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/rondo/rondo/datasets"
	"github.com/rondo/rondo/internal/printable"
	"github.com/rondo/rondo/runtime"
)

// A display is one progress bar on standard error, which each step takes over.
type display struct {
	enabled bool
	// remote, unless nil, takes the bar's place.
	remote   func(step string, done float64, note string)
	progress *mpb.Progress
	bar      *mpb.Bar
	labels   atomic.Pointer[[2]string] // left and right of the bar
}

const barSteps, barWidth = 1000, 20

func (d *display) show(step string, done float64, note string) {
	if !d.enabled {
		return
	}
	if d.remote != nil {
		d.remote(step, done, note)
		return
	}
	d.labels.Store(&[2]string{printable.Line(step), printable.Line(note)})
	if d.bar == nil {
		label := func(side int) decor.Decorator {
			return decor.Any(func(decor.Statistics) string { return d.labels.Load()[side] }, decor.WC{W: 10, C: decor.DindentRight})
		}
		d.progress = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(barWidth))
		d.bar = d.progress.AddBar(barSteps, mpb.PrependDecorators(label(0)), mpb.AppendDecorators(label(1)))
	}
	d.bar.SetCurrent(min(int64(done*barSteps), barSteps-1)) // a full bar would end
}

func (d *display) showLoad(p datasets.Progress) {
	switch {
	case !d.enabled:
	case p.Total > 0:
		d.show(p.Step, float64(p.Bytes)/float64(p.Total), fmt.Sprintf("%.1f of %.1f MB", float64(p.Bytes)/1e6, float64(p.Total)/1e6))
	case p.Bytes > 0:
		d.show(p.Step, 0, fmt.Sprintf("%d MB", p.Bytes/1e6))
	default:
		d.show(p.Step, 0, "")
	}
}

func (d *display) showEvent(e runtime.Event) {
	if !d.enabled {
		return
	}
	step := e.Stage
	if e.Round > 0 {
		step = fmt.Sprint("round ", e.Round)
	}
	d.show(e.Job, e.Done, strings.Join(slices.DeleteFunc([]string{step, e.Note, describeCounters(e.Counters)}, isEmpty), "  "))
}

func isEmpty(text string) bool { return text == "" }

// meter shows how much has been written.
func (d *display) meter(w io.Writer) io.Writer {
	if !d.enabled {
		return w
	}
	return io.MultiWriter(w, &writeMeter{display: d})
}

type writeMeter struct {
	display *display
	bytes   int64
}

func (m *writeMeter) Write(p []byte) (int, error) {
	m.bytes += int64(len(p))
	m.display.show("writing", 0, short(m.bytes)+"B")
	return len(p), nil
}

// clear removes the bar, so that something else can be printed.
func (d *display) clear() {
	if d.bar != nil {
		d.bar.Abort(true)
		d.progress.Wait()
		d.bar = nil
	}
}
