package rows

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/rondo/rondo/internal/input"
)

// ParseDelimiter reads the value of --delimiter. It returns 0 if that is empty.
func ParseDelimiter(flag string) (byte, error) {
	switch strings.ToLower(flag) {
	case "":
		return 0, nil
	case "tab", `\t`:
		return '\t', nil
	case "space":
		return Blanks, nil
	case "comma":
		return ',', nil
	case "semicolon":
		return ';', nil
	}
	if len(flag) != 1 || !CanDelimit(flag[0]) {
		return 0, fmt.Errorf("--delimiter %s: give tab, space, comma, semicolon, or one ASCII character that is not a letter, a digit or a quote",
			input.Quote(flag))
	}
	return flag[0], nil
}

// DelimiterName follows "separated by" in a message.
func DelimiterName(delimiter byte) string {
	if name, ok := map[byte]string{'\t': "tabs", Blanks: "spaces", ',': "commas", ';': "semicolons"}[delimiter]; ok {
		return name
	}
	return input.Quote([]byte{delimiter})
}

// SeparatorHint reads the line, such as "sep=;", that tells Excel the delimiter.
func SeparatorHint(line []byte) (delimiter byte, ok bool) {
	line = bytes.Trim(line, `"`)
	switch {
	case len(line) < 4 || len(line) > 5 || !bytes.EqualFold(line[:4], []byte("sep=")):
		return 0, false
	case len(line) == 4: // a tab or a space was trimmed, and a guess will find which
		return 0, true
	}
	return line[4], CanDelimit(line[4])
}

// CanDelimit says whether c can be a delimiter: a tab, or ASCII that is not a
// letter, a digit, a quote or part of a line end.
func CanDelimit(c byte) bool {
	return c != 0 && c < 0x80 && c-'0' > 9 && (c|0x20)-'a' > 25 && c != '"' && c != '\n' && c != '\r'
}
