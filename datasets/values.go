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

	"github.com/rondo/rondo/datasets/delimited"
	"github.com/rondo/rondo/datasets/internal/arrowfile"
	"github.com/rondo/rondo/datasets/internal/columns"
	"github.com/rondo/rondo/datasets/internal/inputs"
	"github.com/rondo/rondo/datasets/internal/parquetfile"
	"github.com/rondo/rondo/datasets/internal/rows"
	"github.com/rondo/rondo/internal/input"
)

// ReadValues is [delimited.ReadValues] for every format that a result is
// written in. The first bytes of r, which is not compressed, pick the format.
//
// In Parquet, Arrow and JSON Lines, the names are the column node, and the
// values are the column rank or else the only other one. Encoding and known
// serve text alone. A Parquet or Arrow file is held in memory. An error from
// each is returned with the file and the row.
func ReadValues(ctx context.Context, name string, r io.Reader, encoding string,
	known func(name string) bool, each func(name string, value float64, given bool) error,
) error {
	head, err := io.ReadAll(io.LimitReader(r, input.HeadBytes))
	r = io.MultiReader(bytes.NewReader(head), r)
	switch {
	case err != nil:
		return columns.Locate(name, err)
	case inputs.IsParquet(head):
		file, err := io.ReadAll(r)
		if err == nil {
			_, _, err = parquetfile.Read(ctx, bytes.NewReader(file), int64(len(file)), columns.Values(each))
		}
		return columns.Locate(name, err)
	case inputs.IsArrow(head):
		_, _, err = arrowfile.Read(ctx, r, columns.Values(each))
		return columns.Locate(name, err)
	case startsJSON(head, known):
		return columns.Locate(name, readJSONValues(ctx, r, each))
	}
	return delimited.ReadValues(ctx, name, r, delimited.Options{Encoding: encoding}, known, each)
}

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
