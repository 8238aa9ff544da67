package tile

import "github.com/rondo/rondo/internal/paged"

// A Column has a value for each node, in node order: text if Starts is set,
// and otherwise integers.
type Column struct {
	Name     string
	Integers []int64
	Text     []byte
	Starts   []int64 // node i has Text[Starts[i]:Starts[i+1]]
	// Outside is as in a table of names.
	Outside *paged.File
	// Fetch, unless nil, returns the column that this one stands in for.
	Fetch func() (Column, error)
}

// Fetched returns a column that has its arrays.
func (c Column) Fetched() (Column, error) {
	if c.Fetch == nil {
		return c, nil
	}
	return c.Fetch()
}

// Column returns the column with a name, or one with no arrays. It panics if that cannot be fetched.
func (s *Set) Column(name string) Column {
	for _, c := range s.Columns {
		if c.Name == name {
			return must(c.Fetched())
		}
	}
	return Column{}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
