package main

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"os"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A measure is one column of the plot.
type measure struct {
	name  string
	value func(*entrant) float64
	text  func(*entrant) string
	step  int // between ticks, in powers of ten
}

func (r *peerResults) measures() []measure {
	seconds := func(e *entrant) float64 { return wallTime(e.Runs).median }
	peak := func(e *entrant) float64 { return max(1, peakMemory(e.Runs).median) }
	return []measure{
		{"whole process, s", seconds, func(e *entrant) string { return threeDigits(seconds(e)) }, 1},
		{"peak memory, MiB", peak, func(e *entrant) string {
			return fmt.Sprintf("%s%.0f", map[bool]string{true: "at most "}[r.underFloor(e)], peak(e))
		}, 1},
		{"true error, L1", func(e *entrant) float64 { return max(leastError, e.Error) }, func(e *entrant) string { return errorText(e.Error) }, 3},
	}
}

// draw has a row of panels for each graph. A column shares its logarithmic scale.
func (r *peerResults) draw(path string) error {
	panels := make([][]*plot.Plot, len(r.Fields))
	for _, m := range r.measures() {
		least, most := math.Inf(1), 0.0
		for row, f := range r.Fields {
			p, err := m.panel(f, len(panels[row]) == 0)
			if err != nil {
				return err
			}
			panels[row], least, most = append(panels[row], p), min(least, p.X.Min), max(most, p.X.Max)
		}
		for _, row := range panels {
			axis := &row[len(row)-1].X
			axis.Min, axis.Max = least/2, most*math.Pow(2*most/least, 0.3) // with room for the labels
		}
	}

	canvas := vgsvg.New(720, vg.Length(150*len(panels)))
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	tiles := draw.Tiles{Rows: len(panels), Cols: len(panels[0]), PadX: 14, PadY: 14, PadTop: 6, PadBottom: 6, PadLeft: 12, PadRight: 6}
	for row, places := range plot.Align(panels, tiles, page) {
		for column, place := range places {
			panels[row][column].Draw(place)
		}
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = canvas.WriteTo(file)
	return errors.Join(err, file.Close())
}

func (m measure) panel(f *field, first bool) (*plot.Plot, error) {
	var names []string
	var dots plotter.XYs
	var notes plotter.XYLabels
	for _, e := range slices.Backward(f.entrants()) {
		at, text := plotter.XY{X: m.value(f.Rondo), Y: float64(len(names))}, "over the cap"
		if e.Over == "" {
			at.X, text = m.value(e), m.text(e)
			dots = append(dots, at)
		}
		notes.XYs, notes.Labels = append(notes.XYs, at), append(notes.Labels, text)
		names = append(names, map[bool]string{true: e.Program}[first])
	}
	marks, err := plotter.NewScatter(dots)
	if err != nil {
		return nil, err
	}
	marks.GlyphStyleFunc = func(i int) draw.GlyphStyle {
		if i == dots.Len()-1 { // Rondo, at the top
			return draw.GlyphStyle{Color: color.RGBA{R: 200, G: 40, B: 40, A: 255}, Radius: 3.5, Shape: draw.CircleGlyph{}}
		}
		return draw.GlyphStyle{Color: color.Gray{Y: 80}, Radius: 3, Shape: draw.CircleGlyph{}}
	}
	labels, err := plotter.NewLabels(notes)
	if err != nil {
		return nil, err
	}
	labels.Offset = vg.Point{X: 6, Y: -3}

	p, grid := plot.New(), plotter.NewGrid()
	grid.Vertical.Width, grid.Vertical.Color, grid.Horizontal.Color = 0.5, color.Gray{Y: 225}, nil
	p.Add(grid, plainPlotter{marks}, plainPlotter{labels})
	p.NominalY(names...)
	p.X.Min, p.X.Max, _, _ = marks.DataRange()
	p.Y.Min, p.Y.Max = -0.5, float64(len(names))-0.5
	p.Title.Text, p.X.Scale, p.X.Tick.Marker = f.Graph+": "+m.name, plot.LogScale{}, plot.TickerFunc(m.ticks)
	return p, nil
}

// A plainPlotter asks for no margins of its own, which would shift a panel's scale against those above it.
type plainPlotter struct{ plot.Plotter }

func (m measure) ticks(least, most float64) (ticks []plot.Tick) {
	for power := int(math.Ceil(math.Log10(least))); math.Pow10(power) <= most; power++ {
		if power%m.step == 0 {
			ticks = append(ticks, plot.Tick{Value: math.Pow10(power), Label: fmt.Sprint(math.Pow10(power))})
		}
	}
	return ticks
}
