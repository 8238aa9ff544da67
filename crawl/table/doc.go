// Package table keeps crawls over time, as the web table of the Bigtable paper does: a sparse,
// sorted, persistent map from a row, a column and a time to a value.
//
// A row is the [Key] of a URL. A column is a family, and perhaps a colon and a qualifier:
//
//	anchor:SOURCE   the text of a link to the page
//	contents        its HTML, if that was wanted
//	links:TARGET    "follow" or "nofollow"
//	meta:status, meta:title, meta:digest, meta:location, meta:canonical
//	rank
//
// [Table.Add] and [Table.Rank] fill those, and any other family is free for your own cells.
// A table lies in a folder on one machine, and one process at a time may open it.
// docs/page-table.md has the rules and the format.
package table
