package frog

import "regexp"

// A reworded error has remedies for whoever holds an export, where the package
// records has them for whoever wrote the struct.
type reworded struct{ error }

func reword(err error) error { return reworded{err} }

func (r reworded) Unwrap() error { return r.error }

func (r reworded) Error() string {
	text := r.error.Error()
	for _, change := range [][2]string{
		{"give the field a tag [^`]*`[^`]*`", "keep one each of the columns Type, Source and Destination, as in Bulk Export > Links > All Inlinks"},
		{`(if it is a title, )?give (the header's line as )?Options\.Header(: \d+)?`, "remove the lines above the header"},
		{`Options\.Delimiter`, "--delimiter"},
		{`Options\.Encoding`, "--encoding"},
	} {
		text = regexp.MustCompile(change[0]).ReplaceAllLiteralString(text, change[1])
	}
	return text
}
