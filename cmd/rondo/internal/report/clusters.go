package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/rondo/rondo/datasets/points"
	"github.com/rondo/rondo/jobs/kmeans"
)

// A Clustering is a run of k-means.
type Clustering struct {
	Inputs   []string
	Points   *points.Matrix
	Clusters *kmeans.Clusters
	// Shortfall is the error of a run that did not converge.
	Shortfall error
}

type clustersPage struct {
	frame
	Map, Inertia *chart
	Sizes        []size
}

type size struct {
	Cluster, Points, Hue int
	Share, Width         float64
}

// hueOf keeps clusters with close numbers far apart on the colour wheel.
func hueOf(cluster int) int { return (250 + cluster*137) % 360 }

// OfClusters draws a sample of the points.
func OfClusters(c Clustering) ([]byte, error) {
	const mostSizes = 500
	rows, columns := c.Points.Dims()
	p, k := clustersPage{frame: newFrame("k-means", c.Inputs, c.Shortfall)}, len(c.Clusters.Sizes)
	inertia := short(c.Clusters.Inertia)
	p.Figures = []fact{{"points", count(rows)}, {"dimensions", count(columns)}, {"clusters", count(k)}, {"rounds", count(c.Clusters.Rounds)}, {"inertia", inertia}}
	p.Model = []fact{
		{"Method", "Lloyd's algorithm: each point joins its nearest centre, and each centre moves to the mean of its points"},
		{"Inertia", "the sum of the squared distances from the points to their centres"},
	}
	p.Inertia = byRound("Inertia by round", c.Clusters.Convergence(), func(low, high float64) axis {
		return linearAxis(max(0, low-(high-low)/10), high, 0)
	})
	p.Inertia.YLabel, p.Inertia.Caption = "inertia", fmt.Sprintf("It is %s after %s.", inertia, counted(c.Clusters.Rounds, "round"))

	largest := slices.Max(c.Clusters.Sizes)
	for cluster, n := range c.Clusters.Sizes {
		p.Sizes = append(p.Sizes, size{cluster, n, hueOf(cluster), float64(n) / float64(rows), tenths(100 * float64(n) / float64(largest))})
	}
	if slices.SortStableFunc(p.Sizes, func(a, b size) int { return b.Points - a.Points }); k > mostSizes {
		p.Sizes = p.Sizes[:mostSizes]
		p.leaveOut("The sizes are those of the %d largest of %s clusters.", mostSizes, count(k))
	}
	if err := c.draw(&p); err != nil {
		return nil, err
	}
	return render("clusters.html", p)
}

// sample takes a row from each of some equal ranges, at places that follow no period of the data.
func (c Clustering) sample() (sample [][]float64, labels []int, _ error) {
	const mostPoints, mostValues = 5000, 1 << 21
	rows, columns := c.Points.Dims()
	n := min(rows, mostPoints, mostValues/columns)
	for i := range n {
		first, end := i*rows/n, (i+1)*rows/n
		_, place := math.Modf(float64(i) * math.Phi)
		row := first + int(place*float64(end-first))
		point, err := c.Points.ReadRows(row, row+1, nil)
		if err != nil {
			return nil, nil, err
		}
		sample, labels = append(sample, point), append(labels, c.Clusters.Labels[row])
	}
	return sample, labels, nil
}

func (c Clustering) draw(p *clustersPage) error {
	const mostMarks, height = 50, 390
	sample, labels, err := c.sample()
	if err != nil {
		return err
	}
	if rows, _ := c.Points.Dims(); len(sample) < rows {
		p.leaveOut("The picture has %s of the %s points, from all over the input.", count(len(sample)), count(rows))
	}
	view := newPlane(sample, c.Points.Names())
	low, high := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, point := range sample {
		for i, x := range view.project(point) {
			low[i], high[i] = min(low[i], x), max(high[i], x)
		}
	}
	// Both axes have one scale, as the distances that made the clusters do.
	reach := 0.53 * max(high[0]-low[0], high[1]-low[1])
	around := func(i int) axis { return linearAxis((low[i]+high[i])/2-reach, (low[i]+high[i])/2+reach, 0) }
	m := newChart("The clusters", around(0), around(1), height)
	m.XLabel, m.YLabel, m.Caption = view.labels[0], view.labels[1], view.caption
	radius := tenths(min(3, max(1.2, 70/math.Sqrt(float64(len(sample))))))
	for i, point := range sample {
		at := view.project(point)
		m.Dots = append(m.Dots, dot{m.X.place(at[0]), m.Y.place(at[1]), radius, 0.7, hueOf(labels[i])})
	}
	for _, s := range p.Sizes[:min(len(p.Sizes), mostMarks)] {
		if at := view.project(c.Clusters.Centres.RawRowView(s.Cluster)); s.Points > 0 {
			m.Marks = append(m.Marks, mark{m.X.place(at[0]), m.Y.place(at[1]), strconv.Itoa(s.Cluster)})
		}
	}
	if len(p.Sizes) > mostMarks {
		p.leaveOut("Only the centres of the %d largest clusters have their numbers, and colours repeat.", mostMarks)
	}
	m.Caption, p.Map = cmp.Or(m.Caption, "Each dot is a point.")+" Numbers mark the centres.", m
	return nil
}
