package rows

import (
	"bytes"
	"math"
	"strconv"

	"github.com/rondo/rondo/internal/input"
)

// Notation records which decimal marks a column has been seen to use. It
// settles whether the mark in 1,234 or 1.234 is decimal or groups thousands.
type Notation struct{ comma, point bool }

// NotationOf trusts one decimal mark. For any other byte it trusts neither.
func NotationOf(mark byte) Notation { return Notation{comma: mark != '.', point: mark != ','} }

// Observe learns from a field whose mark can only be decimal.
func (n *Notation) Observe(field []byte) {
	if _, ok := parseDecimal(field); ok && !mayGroupThousands(field) {
		n.comma = n.comma || bytes.IndexByte(field, ',') >= 0
		n.point = n.point || bytes.IndexByte(field, '.') >= 0
	}
}

// Parse reads a decimal number, or NaN or an infinity for the caller to refuse.
func (n Notation) Parse(field []byte) (float64, error) {
	value, ok := parseDecimal(field)
	switch {
	case len(field) == 0:
		return 0, Fault("", "a number is missing")
	case !ok:
		return 0, Fault("write it like 1234.5 or 1.2e3, with no thousands marks", "%s is not a number", input.Quote(field))
	case outOfRange(field, value):
		return 0, Fault("", "%s is too large or too small for a 64-bit float", input.Quote(field))
	case mayGroupThousands(field) && !n.IsDecimal(field[len(field)-4]):
		whole, rest := field[:len(field)-4], field[len(field)-3:]
		return 0, Fault("write the column with decimal points and no thousands marks",
			"%s is ambiguous: it could be %s%s or %[2]s.%s", input.Quote(field), whole, rest)
	}
	return value, nil
}

// IsDecimal says whether a point or a comma before three digits is a decimal mark.
func (n Notation) IsDecimal(mark byte) bool {
	if mark == ',' {
		return n.comma && !n.point
	}
	return !n.comma
}

// IsNumber says whether field is a number in any notation.
func IsNumber(field []byte) bool {
	_, ok := parseDecimal(field)
	return ok
}

// IsInteger says whether field is digits, after an optional minus sign.
func IsInteger(field []byte) bool {
	field = bytes.TrimPrefix(field, []byte("-"))
	for _, c := range field {
		if c-'0' > 9 {
			return false
		}
	}
	return len(field) > 0
}

// MaxIDDigits keeps an id inside an int64.
const MaxIDDigits = 18

// ParseID returns the id that is spelled exactly as name, or -1.
func ParseID(name []byte) int64 {
	if len(name) == 0 || len(name) > MaxIDDigits || name[0] == '0' && len(name) > 1 {
		return -1
	}
	var id int64
	for _, c := range name {
		if c-'0' > 9 {
			return -1
		}
		id = id*10 + int64(c-'0')
	}
	return id
}

// LeadingID returns the id that the digits at the start of text spell exactly,
// and their number, which is 0 if there is no such id.
func LeadingID(text []byte) (id int64, size int) {
	for ; size < len(text) && text[size]-'0' <= 9; size++ {
		id = id*10 + int64(text[size]-'0')
	}
	if size > MaxIDDigits || size > 1 && text[0] == '0' {
		return 0, 0
	}
	return id, size
}

// ParseInteger reads an integer in any spelling, such as 007 or -7.
func ParseInteger(field []byte) (int64, bool) {
	if id := ParseID(field); id >= 0 {
		return id, true
	}
	value, err := strconv.ParseInt(string(field), 10, 64)
	return value, err == nil
}

func parseDecimal(field []byte) (float64, bool) {
	if value, ok := parseShort(field); ok {
		return value, true
	}
	var space [32]byte
	text := append(space[:0], field...)
	for i, c := range text {
		switch c {
		case ',':
			text[i] = '.'
		case '_', 'x', 'X': // Go's own syntax, which ParseFloat would take
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(string(text), 64)
	return value, err == nil || math.IsInf(value, 0)
}

// ExactDigits is the most digits that are exact as a float, as is their power of
// ten. The quotient of the two is then rounded correctly.
const ExactDigits = 15

// parseShort reads a few digits and a decimal mark.
func parseShort(field []byte) (float64, bool) {
	if len(field) > ExactDigits {
		return 0, false
	}
	var digits, scale int64
	for _, c := range field {
		switch {
		case c-'0' <= 9:
			digits, scale = digits*10+int64(c-'0'), scale*10
		case (c == '.' || c == ',') && scale == 0 && len(field) > 1:
			scale = 1
		default:
			return 0, false
		}
	}
	return float64(digits) / float64(max(scale, 1)), len(field) > 0
}

// outOfRange says whether digits were rounded to zero or to infinity.
func outOfRange(field []byte, value float64) bool {
	if value != 0 && !math.IsInf(value, 0) {
		return false
	}
	for _, c := range field {
		if c == 'e' || c == 'E' {
			break
		}
		if '1' <= c && c <= '9' {
			return true
		}
	}
	return false
}

// mayGroupThousands matches one to three digits, a mark, and three digits.
func mayGroupThousands(field []byte) bool {
	mark := len(field) - 4
	if mark < 1 || field[mark] != ',' && field[mark] != '.' || !IsInteger(field[mark+1:]) {
		return false
	}
	whole := bytes.TrimLeft(field[:mark], "+-")
	return len(whole) <= 3 && IsInteger(whole) && whole[0] != '0'
}
