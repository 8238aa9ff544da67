package iterate

import (
	"context"
	"errors"
	"fmt"
	"reflect"
)

// A Matrix is rows of numbers that never change. A [DenseLoop] asks for them
// from many goroutines, in runs whose length is a power of two up to 1,024, and
// which start at a multiple of that length. The last run may be shorter.
type Matrix interface {
	Dims() (rows, columns int)
	// ReadRows returns the rows from first up to end, one after another: as a view,
	// or copied into room, which is long enough.
	ReadRows(first, end int, room []float64) ([]float64, error)
}

// MatrixOf returns a view of numbers as rows, which follow one another. Numbers
// after the last whole row are left out.
func MatrixOf(columns int, numbers []float64) Matrix { return flatMatrix{columns, numbers} }

type flatMatrix struct {
	columns int
	numbers []float64
}

func (m flatMatrix) Dims() (rows, columns int) { return len(m.numbers) / max(m.columns, 1), m.columns }

func (m flatMatrix) ReadRows(first, end int, _ []float64) ([]float64, error) {
	return m.numbers[first*m.columns : end*m.columns : end*m.columns], nil
}

// A DenseLoop passes over the rows of a [Matrix] until its driver stops it. In
// each round, Map reads the model and adds to sums, and Drive reads the sums and
// changes the model.
//
// It also keeps a Value for each row, one Global value, and a Tally for each
// partition. As in a [VertexProgram], these may hold only numbers, booleans, and
// arrays and structs of them; use struct{} for one that is not needed. Whatever
// changes must be in those or in the model, since executors save and move nothing else.
type DenseLoop[Value, Global, Tally any] struct {
	// Name appears in progress reports and errors.
	Name string
	// Global and Model are the first of each. The model's length never changes.
	Global Global
	Model  []float64
	// Settings are compared before a checkpoint is resumed.
	Settings Settings
	// Sums is how many sums each partition has, and Scratch how much working room Map needs.
	Sums, Scratch int
	// UsualSums, unless 0, is how many of the sums most rounds touch. It only helps to choose a plan over sites.
	UsualSums int

	// Map runs on many goroutines at once, but sees each partition's rows in order.
	Map func(*Rows[Value, Global, Tally])
	// Drive runs alone, after each pass.
	Drive func(*Totals[Global, Tally]) (stop bool, err error)
	// Progress, if set, tells displays how far the loop has come.
	Progress func(*Global) Progress
}

// Rows is some consecutive rows, as a [DenseLoop] sees them during one call of Map.
type Rows[Value, Global, Tally any] struct {
	// Round counts from 1.
	Round int
	// Global and Model are as the driver left them. They must not be changed here.
	Global *Global
	Model  []float64
	// Tally and Sums are the partition's. They start each round as zero.
	Tally *Tally
	Sums  []float64
	// Scratch holds anything at the start.
	Scratch []float64

	// First is the number of the first row in the matrix.
	First int
	// Numbers has the rows, one after another. It must not be changed.
	Numbers []float64
	// Values has one element for each row, to read and to change. They start as zero.
	Values []Value

	columns int
}

// Row returns row i of these, which is row First+i of the matrix.
func (r *Rows[V, G, T]) Row(i int) []float64 {
	return r.Numbers[i*r.columns : (i+1)*r.columns : (i+1)*r.columns]
}

// Totals is what the driver of a [DenseLoop] sees during one call.
type Totals[Global, Tally any] struct {
	// Context is for a long Drive to watch. With checkpoints, it lasts until the round has ended.
	Context context.Context
	// Round counts from 1.
	Round int
	// Global and Model are for the driver to change.
	Global *Global
	Model  []float64
	// Tallies and Sums have an element for each partition, in the order of the rows.
	// The partitions depend only on the matrix's shape and the loop's sizes.
	Tallies []Tally
	Sums    [][]float64
}

// Sum adds up sum i of all the partitions.
func (t *Totals[G, T]) Sum(i int) (total float64) {
	for _, sums := range t.Sums {
		total += sums[i]
	}
	return total
}

// A DenseResult is what a [DenseLoop] ended with.
type DenseResult[Value, Global any] struct {
	Values []Value // by row
	Global Global
	Model  []float64
	Rounds int
}

// Run runs the loop on a matrix. A panic in its functions becomes an error.
func (l DenseLoop[V, G, T]) Run(ctx context.Context, m Matrix, on Executor) (DenseResult[V, G], error) {
	if err := l.validate(m); err != nil {
		return DenseResult[V, G]{}, fmt.Errorf("dense loop %s: %w", l.Name, err)
	}
	job := newDenseJob(l, m)
	outcome, err := orLocal(on).Execute(ctx, job.describe())
	if err != nil {
		return DenseResult[V, G]{}, err
	}
	global, model := splitHead[G](outcome.Global, len(l.Model))
	return DenseResult[V, G]{Values: job.results(), Global: *global, Model: model, Rounds: outcome.Rounds}, nil
}

func (l DenseLoop[V, G, T]) validate(m Matrix) error {
	switch {
	case m == nil:
		return errors.New("the matrix is nil")
	case l.Map == nil || l.Drive == nil:
		return errors.New("both Map and Drive are needed")
	}
	if rows, columns := m.Dims(); min(rows, columns, l.Sums, l.Scratch) < 0 {
		return errors.New("a size is negative")
	}
	return errors.Join(checkFlat(reflect.TypeFor[V]()), checkFlat(reflect.TypeFor[G]()), checkFlat(reflect.TypeFor[T]()))
}
