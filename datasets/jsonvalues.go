package datasets

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// trimJSON also drops a byte-order mark.
func trimJSON(text []byte) []byte { return bytes.Trim(text, "\uFEFF \t\r\n") }

// startsJSON leaves to text a name that only looks like an object.
func startsJSON(head []byte, known func(string) bool) bool {
	line, _, _ := bytes.Cut(trimJSON(head), []byte("\n"))
	rest, opens := bytes.CutPrefix(line, []byte("{"))
	return opens && bytes.HasPrefix(trimJSON(rest), []byte(`"`)) && !known(string(trimJSON(line)))
}

func readJSONValues(ctx context.Context, r io.Reader, each func(string, float64, bool) error) error {
	lines, line := bufio.NewScanner(r), int64(1)
	lines.Buffer(nil, 6*rows.MaxRowBytes) // a byte of a name may be spelled \u0001
	for ; lines.Scan() && lines.Err() == nil; line++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if text := trimJSON(lines.Bytes()); len(text) > 0 {
			if err := readJSONValue(text, each); err != nil {
				fault := &input.Error{Err: err}
				errors.As(err, &fault)
				fault.Line = line
				return fault
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &input.Error{Line: line, Err: fmt.Errorf("the line is longer than the limit of %d MiB", 6*rows.MaxRowBytes>>20)}
	}
	return lines.Err()
}

func readJSONValue(line []byte, each func(string, float64, bool) error) error {
	var object map[string]json.RawMessage
	if json.Unmarshal(line, &object) != nil || !utf8.Valid(line) {
		return rows.Fault("put one object on each line", "%s is not a JSON object in UTF-8", input.Quote(line))
	}
	var keys [][]byte
	for _, key := range slices.Sorted(maps.Keys(object)) {
		keys = append(keys, []byte(key))
	}
	nodeAt, valueAt, err := columns.OfValues(keys)
	if err != nil {
		return err
	}
	var name string
	if cell := object[string(keys[nodeAt])]; rows.IsInteger(cell) {
		name = string(cell)
	} else if json.Unmarshal(cell, &name) != nil || name == "" {
		return fmt.Errorf("the node %s is not a name", input.Quote([]byte(cell)))
	}
	if valueAt < 0 {
		return each(name, 0, false)
	}
	var value *float64
	if cell := object[string(keys[valueAt])]; json.Unmarshal(cell, &value) != nil || value == nil {
		return fmt.Errorf("the value %s is not a number", input.Quote([]byte(cell)))
	}
	if err := columns.CheckValue(*value); err != nil {
		return err
	}
	return each(name, *value, true)
}
