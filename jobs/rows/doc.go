// Package rows makes the rows of tables the input of a key/value job, with one
// struct for each row.
//
//	type sale struct {
//		City   string
//		Amount float64 `column:"amount in EUR"`
//		Note   *string
//	}
//	source := rows.Of[sale](rows.Options{}, "sales.csv", "more.parquet")
//
// The package [records] says which column a field takes, and
// docs/table-rows.md has the rules in full.
package rows
