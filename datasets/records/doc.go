// Package records reads the rows of tables into structs, from delimited text,
// Parquet and Arrow. For the input of a job, see the package jobs/rows.
//
//	type sale struct {
//		City   string
//		Amount float64 `column:"amount in EUR"`
//		Note   *string
//	}
//
// An exported field takes the column of its name or of its tag. A tag that is
// a number from 1 takes a column by position, and "-" takes none. A field is a
// string, a []byte, an integer, a float or a bool, or a pointer to one of
// those, which is nil for a null or an empty cell. Records are safe to keep.
//
// The tag also:"URL|Address" has further names to try in turn. With the tag
// optional:"true", a table may lack the column, and the field is then zero.
//
// In text, the wanted names find the header and the delimiter. What could be
// read in two ways is an error that names the option that settles it.
// docs/table-rows.md has the rules in full.
package records
