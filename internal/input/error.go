package input

import (
	"fmt"
	"strconv"
	"unicode/utf8"
)

// Error is a fault in an input. It reads
//
//	FILE:LINE: problem
//	  read as: what was guessed
//	  to mend: the flag to give
//
// with any empty part left out.
type Error struct {
	File    string
	Line    int64 // counted from 1; 0 for the file as a whole
	Err     error
	Guessed string
	Fix     string
}

func (e *Error) Error() string {
	text := e.File
	if e.Line > 0 {
		text += fmt.Sprintf(":%d", e.Line)
	}
	text += fmt.Sprintf(": %v", e.Err)
	if e.Guessed != "" {
		text += "\n  read as: " + e.Guessed
	}
	if e.Fix != "" {
		text += "\n  to mend: " + e.Fix
	}
	return text
}

func (e *Error) Unwrap() error { return e.Err }

// Quote makes a user's text safe and short enough for a message.
func Quote[T string | []byte](text T) string {
	const limit = 80
	if len(text) <= limit {
		return strconv.Quote(string(text))
	}
	end := limit
	for end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return strconv.Quote(string(text[:end])) + "..."
}
