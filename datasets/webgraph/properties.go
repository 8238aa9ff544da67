package webgraph

import (
	"fmt"
	"strconv"
	"strings"
)

// blanks are the characters that Java's properties syntax treats as space.
const blanks = " \t\f"

// A property is a value and the line on which its key stands.
type property struct {
	value string
	line  int
}

// parseProperties reads text in the syntax of java.util.Properties. As there,
// the last of two values for a key wins. A byte-order mark, and blanks after a
// value, are dropped too, because editors add them.
func parseProperties(text string) (map[string]property, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	properties := make(map[string]property)
	for i := 0; i < len(lines); i++ {
		line, number := strings.TrimLeft(lines[i], blanks), i+1
		if line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		var entry strings.Builder
		for continues(line) && i+1 < len(lines) {
			entry.WriteString(line[:len(line)-1])
			i++
			line = strings.TrimLeft(lines[i], blanks)
		}
		entry.WriteString(line)

		rawKey, rawValue := splitEntry(entry.String())
		key, keyOK := unescape(rawKey)
		value, valueOK := unescape(rawValue)
		if !keyOK || !valueOK {
			return nil, fmt.Errorf(`line %d: %.60q has a \u without four hexadecimal digits; %s`,
				number, entry.String(), restoreProperties)
		}
		properties[key] = property{strings.TrimRight(value, blanks), number}
	}
	return properties, nil
}

// continues reports whether line ends in a backslash that is not itself escaped.
func continues(line string) bool {
	return (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1
}

// splitEntry cuts entry at the first blank, '=' or ':' that is not escaped.
func splitEntry(entry string) (key, value string) {
	for i := 0; i < len(entry); i++ {
		if entry[i] == '\\' {
			i++
		} else if strings.IndexByte(blanks+"=:", entry[i]) >= 0 {
			value = strings.TrimLeft(entry[i:], blanks)
			if value != "" && (value[0] == '=' || value[0] == ':') {
				value = strings.TrimLeft(value[1:], blanks)
			}
			return entry[:i], value
		}
	}
	return entry, ""
}

func unescape(text string) (plain string, ok bool) {
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(text, `\`)
		out.WriteString(before)
		if after == "" {
			return out.String(), true
		}
		letter := after[0]
		text = after[1:]
		if control := strings.IndexByte("tnrf", letter); control >= 0 {
			out.WriteByte("\t\n\r\f"[control])
			continue
		}
		if letter != 'u' {
			out.WriteByte(letter)
			continue
		}
		if len(text) < 4 {
			return "", false
		}
		character, err := strconv.ParseUint(text[:4], 16, 16)
		if err != nil {
			return "", false
		}
		out.WriteRune(rune(character))
		text = text[4:]
	}
}
